# Thousands of sources are planned in a moment, and those of one name get files of their own.
mkdir first second
echo 'int first(void) { return 1; }' >first/same.c
echo 'int second(void) { return 2; }' >second/same.c
echo 'int first(void), second(void); int main(void) { return first() + second() - 3; }' >same-2.c
nvcc first/same.c second/same.c same-2.c -o program
./program

seq -f source%g.c 5000 >sources
xargs touch <sources
(ulimit -t 10 && nvcc --dryrun -c -optf sources 2>plan)
[[ $(grep -c ' -x c source' plan) == 5000 ]]
