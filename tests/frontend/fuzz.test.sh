# A short seeded run of fuzz.c under ASan and UBSan. FUZZ_SECONDS=600 makes it a long one.
"$LLVM_BIN/clang" -g -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all -D_GNU_SOURCE \
    -I"$SOURCE" "$HERE/fuzz.c" "$SOURCE"/frontend/{tokens/*,clang/repair}.c \
    "$SOURCE"/support/{arena,diag,file,table}.c -o fuzz

mkdir seeds
for case in "$SOURCE"/tests/conformance/dialect/*.cu; do
    { printf '1x# 1 "a.cu" 1\n' && grep -v / "$case"; } >"seeds/${case##*/}"
done
grep -oP 'SPELLING\(\K"[^"]+"' "$SOURCE/frontend/tokens/lexer.c" >words
printf '"%s"\n' '[[clang::loop_unroll' 'texture<' '\x0a#pragma unroll' '\x0a# 1 \"b\" 3\x0a' 'R\"x(' >>words

limit=-runs=8000
[[ -z ${FUZZ_SECONDS-} ]] || limit=-max_total_time=$FUZZ_SECONDS
./fuzz -seed=1 "$limit" -max_len=1024 -timeout=20 -dict=words seeds 2>log || { tail -n 40 log; false; }
tail -n 2 log
