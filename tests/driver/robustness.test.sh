# However a build ends, it leaves no partial output, stray file or stray process.
source "$HERE/plan.sh"
mkdir out
echo 'int main() {}' >a.c
echo older >out/a.o
untouched() { same "$(ls -A out) $(<out/a.o) [$(ls -A "$TMPDIR")]" "a.o older []"; }

# A compiler that writes half of its output and a temporary file, and then waits for a child.
cat >slow <<'END'
#!/usr/bin/env bash
echo half >"${*: -1}"
mktemp >/dev/null
sleep 60 &
echo $$ $! >pids.new && mv pids.new pids
wait
END
chmod +x slow
set -m # or Bash makes background jobs ignore SIGINT

# ends_with STATUS SIGNAL VARIABLE: sends the signal to the process that the variable names.
ends_with() {
    local status=0 driver compiler grandchild
    rm -f pids
    nvcc -ccbin ./slow -c a.c -o out/a.o 2>plan &
    driver=$!
    timeout 30 bash -c 'until [[ -e pids ]]; do sleep 0.02; done'
    read -r compiler grandchild <pids
    kill -s "$2" "${!3}"
    wait $driver || status=$?
    same $status "$1"
    not kill -0 "$compiler"
    not kill -0 "$grandchild"
    untouched
}
ends_with 130 INT driver
ends_with 143 TERM driver
ends_with 129 HUP driver
ends_with 1 KILL compiler
has "'./slow' died of signal 9"

# One failing source stops the jobs after it, and keeps the outputs before it from appearing.
echo 'bad' >bad.c
not nvcc -c a.c bad.c -odir out
untouched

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
untouched

seq 50 | xargs -P 50 -I @ nvcc -c a.c -o out/a.o
nvcc -c a.c
cmp a.o out/a.o
same "$(ls -A out) [$(ls -A "$TMPDIR")]" "a.o []"

# No shell runs: names and macro values stay text.
name='it'\''s "$(touch ran)"; x'
printf '#include <stdio.h>\nint main() { puts(TEXT); }\n' >"$name.c"
same "$(nvcc -run -MD "$name.c" -o "$name" '-DTEXT="$(touch ran); `a`, \"b\""')" '$(touch ran); `a`, "b"'
[[ -x $name && -s $name.d && ! -e ran ]]

# Outputs that the host compiler names after the object stay beside it.
nvcc -c a.c -Xcompiler --coverage -o twin/covered.o
[[ -s twin/covered.gcno ]]

nvcc --keep --keep-dir twin a.c -o kept --time times
[[ -s twin/a.host.o ]]
grep -q '^gcc, a.host.o, [0-9.]*$' times
nvcc --keep --keep-dir twin a.c -o kept --clean-targets
[[ ! -e twin/a.host.o && ! -e kept ]]
