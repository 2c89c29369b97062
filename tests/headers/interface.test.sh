# Our device headers have the names, signatures, values and layouts of CUDA 13.0's, under nvcc and
# under plain g++, apart from what data/differences.tsv explains.
facts=$HERE/data/cuda-13.0.tsv

grep -v '^#' "$HERE/data/differences.tsv" | cut -f1 >patterns
while read -r pattern; do
    cut -f3,4 --output-delimiter=' ' "$facts" | grep -cE "^($pattern)\$" >/dev/null
done <patterns

# Writes a check for each row that the given kinds of source have, on the row's own line number.
checks() {
    awk -F'\t' -v sources="$1" '
        FILENAME == "patterns" { explained = explained "|" $0; next }
        /^#/ || $2 !~ sources || $3 " " $4 ~ "^(" substr(explained, 2) ")$" { next }
        { printf "#line %d \"%s\"\n", FNR, FILENAME }
        $3 == "name" { print "namespace row_" FNR " { using ::" $4 "; }"; next }
        $3 == "macro" { print "#ifndef " $4 "\n#error " $4 "\n#endif"; next }
        $3 == "field" || $3 == "method" { sub(/::[^:]*$/, "), &", $4); sub(/, ::/, ", ", $4) }
        $3 != "field" && $3 != "method" { $4 = $4 ")" }
        { print "check_" $3 "((" $4 ($5 == "-" ? "" : ", " $5) ")" }' patterns "$facts"
}

checks 'plain|cuda' >interface.cu
(($(grep -c '^#line' interface.cu) > 2800)) # so that no pattern explains away too much
nvcc -arch=sm_100 -std=c++17 -ptx -include "$HERE/interface.h" interface.cu
checks plain >interface.cpp
g++ -std=gnu++17 -fsyntax-only -I"$TOOLKIT/include" -include "$HERE/interface.h" interface.cpp

# Each function also becomes machine code, so its PTX is valid and the device library defines it.
# Two cannot be called through a pointer.
{
    echo '__device__ void *functions[] = {'
    sed -n '/printf\|barrier_sync_count/!s/^check_function/address_of/p' interface.cu
    echo '};'
} >functions.cu
nvcc -gencode arch=compute_100,code=gfx1030 -std=c++17 -cubin -include "$HERE/interface.h" functions.cu

"$HERE/math-coverage" | diff "$SOURCE/docs/math-coverage.md" -
