# The files that a build writes beside its output.
mkdir folder
echo 'int main() {}' >a.c

# Those that the host compiler names after the object stay beside it.
nvcc -c a.c -Xcompiler --coverage -o folder/covered.o
[[ -s folder/covered.gcno ]]

nvcc --keep --keep-dir folder a.c -o kept --time times
[[ -s folder/a.host.o ]]
grep -q '^gcc, a.host.o, [0-9.]*$' times
nvcc --keep --keep-dir folder a.c -o kept --clean-targets
[[ ! -e folder/a.host.o && ! -e kept ]]
