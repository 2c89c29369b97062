source "$HERE/fuzz.sh"
tests=$SOURCE/tests
for case in "$tests"/conformance/ptx/module_*.cu "$tests"/ptx/module-rules.test.cu; do
    sed -n '/^\.version/,/^)";/p' "$case" | sed '$d' >"seeds/$(basename "$case")"
done
awk -v head="$(cat "$tests/ptx/forms/prologue.ptx")" \
    'NR % 40 == 0 { file = "seeds/form" NR; print head "\n" $0 "}" > file; close(file) }' "$tests"/ptx/forms/sm_86.txt
sed -nE 's/^[^"]*"(\{ .*)".*/\1}/p' "$tests"/conformance/ptx/asm_*.cu |
    sed -E 's/%([0-9])/$\1/g; s/;/;\v/2' | split --lines=1 - seeds/asm
printf 'mov.u32 $0, 1%0700d;' 0 >seeds/long-number
ASAN_OPTIONS=detect_leaks=0 fuzz 10000 4000 "$SOURCE"/ptx/*.c "$SOURCE"/support/{gpu,ir,ir_build,ir_refusal,table}.c \
    -I"$LLVM_BIN/../include" -L"$LLVM_BIN/../lib" -lLLVM-22
