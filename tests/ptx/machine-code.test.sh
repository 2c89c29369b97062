# The forms of memory, warps and barriers reach machine code on every GPU. Each is a
# kernel whose registers come from memory and go back there. EVERY=1 takes all of them.
grep -E '^(ld|ldu|st|atom|red|cp|mbarrier|bar|barrier|shfl|vote|match|redux|elect|fence|membar|cvta|isspacep|stack[a-z]+)\.' \
    "$HERE"/forms/{sm_86,other-targets}.txt --no-filename |
    awk -v every="${EVERY:-13}" -v prologue="$(cat "$HERE/forms/prologue.ptx")" '
    function each(format, rest, name) {
        for (rest = $0; match(rest, /%[hrlq][0-9]+/); rest = substr(rest, RSTART + RLENGTH)) {
            name = substr(rest, RSTART, RLENGTH)
            printf format, 2 ^ (3 + index("hrlq", substr(name, 2, 1))), name
        }
    }
    BEGIN { split(prologue, part, /\.entry forms\(\) \{/); print part[1] }
    NR % every == 0 {
        print ".entry k" NR "(.param .u64 p) {" part[2] "\n.reg .u64 a; ld.param.u64 a, [p];"
        each("ld.volatile.global.b%d %s, [a];\n")
        print "setp.eq.u64 %p0, a, 0; mov.pred %p1, %p0;\n" $0 "\n@%p0 st.global.u8 [a], 0;"
        each("st.volatile.global.b%d [a], %s;\n")
        print "}"
    }' >forms.ptx
test "$(grep -c '^\.entry' forms.ptx)" -gt 200
for gpu in $GPUS; do carmine-codegen compile forms.ptx --gpu="$gpu" -o "$gpu.co"; done
