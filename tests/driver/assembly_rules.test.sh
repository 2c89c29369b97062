# Host assembly and preprocessed text have dependency rules too, and can be preprocessed.
echo '#define VALUE 7' >value.h
printf '#include "value.h"\n.byte VALUE\n' >with.S
echo '.byte 8' >plain.s
echo 'int nine = 9;' | tee c.i >cxx.ii

nvcc -MD -c with.S plain.s c.i cxx.ii
test -s with.o -a -s plain.o -a -s c.o -a -s cxx.o
grep -qw value.h with.d
for source in with.S plain.s c.i cxx.ii; do
    grep -q "^${source%.*}.o *: *$source" "${source%.*}.d"
    nvcc -MM $source >rule
    grep -q "^${source%.*}.o *: *$source" rule
done
nvcc -E with.S plain.s cxx.ii >text
grep -cE '^(.byte [78]|int nine = 9;)$' text | grep -x 3
