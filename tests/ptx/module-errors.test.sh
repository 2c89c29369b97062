# A bad module gives one error at its place, and the limits refuse quickly.
head='.version 8.0\n.target sm_86\n.address_size 64\n'

# refuses MESSAGE TEXT: the text follows a header of three lines.
refuses() {
    printf "$head%s\n" "$2" >bad.ptx
    not timeout 20 carmine-codegen compile bad.ptx --gpu=gfx942 -o bad.co 2>errors
    grep -qF -- "bad.ptx:$1" errors
    test "$(grep -c error: errors)" = 1
    test ! -e bad.co
}
repeat() { awk -v text="$1" 'BEGIN { while (n++ < 20000) printf "%s", text }'; }

refuses "4:14: error: unknown PTX instruction 'frob'" '.entry k() { frob; frob; }'
refuses "4:18: error: expected '}' after ';'" '.entry k() { exit;'
refuses "4:1: error: this PTX comment never ends" '/* .entry k() {}'
refuses "4:22: error: 'k' is already defined" '.entry k() {} .entry k() {}'
refuses "4:27: error: 'a' is already declared" '.entry k() { .reg .u32 a, a; }'
refuses "4:17: error: the PTX label 'a' is defined twice" '.entry k() { a: a: }'
refuses "4:25: error: too many initialisers for 'a'" '.global .u32 a[1] = {1, 2};'
refuses "4:18: error: '99999999999999999999' is not a PTX number" '.global .u64 a = 99999999999999999999;'
refuses "4:20: error: division by zero" '.global .u32 a = 1 / 0;'
refuses "4:15: error: only PTX with 64-bit addresses" '.address_size 32'
refuses "4:12: error: the PTX directive '.explicitcluster' is not supported" '.entry k() .explicitcluster {}'
refuses "4:43: error: in the PTX instruction 'call': expected 0 results and 1 arguments" \
    '.func f(.reg .u32 a) {} .entry k() { call f; }'
refuses "4:45: error: in the PTX instruction 'st.global.u32': 's' is in another state space" \
    '.shared .u32 s; .entry k() { st.global.u32 [s], 1; }'
refuses "4:13: error: 'a' is larger than the limit" '.global .b8 a[1 << 32][1 << 32];'

set +x
for deep in ".entry k() { $(repeat '{')" ".global .u32 a = $(repeat '(')" ".global .u32 a = $(repeat '- ')" \
    ".global .u32 a[] = $(repeat '{')" ".entry k() { ld.u32 a, $(repeat '[')" ".global .u32 a = $(repeat '1 ? ')"; do
    refuses 4: "$deep"
    grep -qF 'nested deeper than the limit of 256' errors
done

echo 'hello' >text.ptx
not carmine-codegen compile text.ptx --gpu=gfx942 -o text.co 2>errors
grep -F "text.ptx:1:1: error: expected a directive, variable or function" errors
