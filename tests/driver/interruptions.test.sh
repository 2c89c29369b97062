# A signal to nvcc, or to any program below it, ends a compilation and leaves nothing behind.
source "$HERE/plan.sh"
mkdir out
echo older >out/a.o
set -m # or Bash makes background jobs ignore SIGINT

# child_of PROCESS TEXT: waits for a child with that text in its command line.
child_of() {
    local file
    for _ in {1..3000}; do
        for file in $(grep -lsx "PPid:.$1" /proc/[0-9]*/status || true); do
            if grep -qsF -- "$2" "${file%/*}/cmdline"; then echo "${file//[^0-9]/}" && return; fi
        done
        sleep 0.02
    done
    false
}

# ends_with STATUS SIGNAL driver|child|grandchild: starts a compilation, and signals that process.
ends_with() {
    local status=0 driver child grandchild
    start
    kill -s "$2" "${!3}"
    wait $driver || status=$?
    same $status "$1"
    not kill -0 "$child"
    not kill -0 "$grandchild"
    untouched a.o
}

# A CUDA source, with a header at which Clang waits.
mkfifo never.h
echo '#include "never.h"' >a.cu
start() {
    nvcc --threads=1 -MD -c a.cu -o out/a.o 2>plan &
    driver=$!
    child=$(child_of $driver carmine-frontend)
    grandchild=$(child_of "$child" cuda_runtime.h)
}
ends_with 130 INT driver
ends_with 143 TERM driver
ends_with 1 KILL child
has "carmine-frontend' died of signal 9"
ends_with 1 KILL grandchild
has "Clang died of signal 9 .* on 'a.cu'"

# A host compiler that writes half of its output and a temporary file, and then waits for a child.
echo 'int main() {}' >a.c
cat >slow <<'END'
#!/usr/bin/env bash
echo half >"${*: -1}"
mktemp >/dev/null
sleep 60 &
echo $$ $! >pids.new && mv pids.new pids
wait
END
chmod +x slow
start() {
    rm -f pids
    nvcc -ccbin ./slow -c a.c -o out/a.o 2>plan &
    driver=$!
    timeout 30 bash -c 'until [[ -e pids ]]; do sleep 0.02; done'
    read -r child grandchild <pids
}
ends_with 130 INT driver
ends_with 143 TERM driver
ends_with 129 HUP driver
ends_with 1 KILL child
has "'./slow' died of signal 9"
