# A build that fails, or races with others, leaves no partial output or stray file.
source "$HERE/plan.sh"
mkdir out
echo 'int main() {}' >a.c
echo older >out/a.o

# One failing source stops the jobs after it, and keeps the outputs before it from appearing.
echo 'bad' >bad.c
not nvcc -c a.c bad.c -odir out
untouched a.o

TMPDIR=$PWD/missing rejects "Cannot make temporary files in '$PWD/missing'" -c a.c -o out/a.o
rejects "Cannot write 'missing/a.o'" -c a.c -o missing/a.o
rejects "Cannot write '/dev/full': No space" -c a.c -o /dev/full
rejects "Cannot run './absent'" -ccbin ./absent -c a.c -o out/a.o
mkdir twin
cp a.c twin
rejects "Two outputs are both named" -c a.c twin/a.c -odir out
echo 'char big[1 << 20] = {1};' >big.c
(ulimit -f 64 && not nvcc -c big.c -o out/a.o 2>plan)
has 'File too large'
untouched a.o

seq 50 | xargs -P 50 -I @ nvcc -c a.c -o out/a.o
nvcc -c a.c
cmp a.o out/a.o
same "$(ls -A out) [$(ls -A "$TMPDIR")]" "a.o []"
