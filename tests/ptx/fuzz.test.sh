# A short, seeded run of libFuzzer under ASan and UBSan. FUZZ_RUNS=N makes it longer.
"$LLVM_BIN/clang" -std=gnu11 -D_GNU_SOURCE -g1 -I"$SOURCE" -I"$LLVM_BIN/../include" \
    -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all "$HERE/fuzz.c" "$SOURCE"/ptx/*.c \
    "$SOURCE"/support/{arena,diag,file,gpu,ir,ir_build,ir_refusal}.c -L"$LLVM_BIN/../lib" -lLLVM-22 -o fuzz

mkdir seeds
for case in "$SOURCE"/tests/conformance/ptx/module_*.cu "$HERE"/module-rules.test.cu; do
    sed -n '/^\.version/,/^)";/p' "$case" | sed '$d' >"seeds/$(basename "$case")"
done
awk -v head="$(cat "$HERE/forms/prologue.ptx")" \
    'NR % 40 == 0 { file = "seeds/form" NR; print head "\n" $0 "}" > file; close(file) }' "$HERE"/forms/sm_86.txt
sed -nE 's/^[^"]*"(\{ .*)".*/\1}/p' "$SOURCE"/tests/conformance/ptx/asm_*.cu |
    sed -E 's/%([0-9])/$\1/g; s/;/;\v/2' | split --lines=1 - seeds/asm

ASAN_OPTIONS=detect_leaks=0 ./fuzz -seed=1 -runs="${FUZZ_RUNS:-10000}" -max_len=4000 -timeout=20 -verbosity=0 seeds
