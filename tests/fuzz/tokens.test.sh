source "$HERE/fuzz.sh"
for case in "$SOURCE"/tests/conformance/dialect/*.cu; do
    { printf '1x# 1 "a.cu" 1\n' && grep -v / "$case"; } >"seeds/${case##*/}"
done
grep -oP 'SPELLING\(\K"[^"]+"' "$SOURCE/frontend/tokens/lexer.c" >>words
printf '"%s"\n' '[[clang::loop_unroll' 'texture<' '\x0a#pragma unroll' '\x0a# 1 \"b\" 3\x0a' 'R\"x(' >>words
fuzz 8000 1024 "$SOURCE"/frontend/{tokens/*,clang/repair,clang/mend_*}.c "$SOURCE/support/table.c"
