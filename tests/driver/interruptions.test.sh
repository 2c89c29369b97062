# A signal to nvcc, or to any program below it, ends a CUDA compilation and leaves nothing behind.
source "$HERE/plan.sh"
mkdir out
echo older >out/a.o
mkfifo never.h # Clang waits at it
echo '#include "never.h"' >a.cu
set -m # or Bash makes background jobs ignore SIGINT

# child_of PROCESS TEXT: waits for a child with that text in its command line.
child_of() {
    local file
    for _ in {1..3000}; do
        for file in $(grep -lsx "PPid:.$1" /proc/[0-9]*/status); do
            if grep -qsF -- "$2" "${file%/*}/cmdline"; then echo "${file//[^0-9]/}" && return; fi
        done
        sleep 0.02
    done
    false
}

# ends_with STATUS SIGNAL VARIABLE: sends the signal to the process that the variable names.
ends_with() {
    local status=0 driver frontend clang
    nvcc --threads=1 -MD -c a.cu -o out/a.o 2>plan &
    driver=$!
    frontend=$(child_of $driver carmine-frontend)
    clang=$(child_of "$frontend" cuda_runtime.h)
    kill -s "$2" "${!3}"
    wait $driver || status=$?
    same $status "$1"
    not kill -0 "$frontend"
    not kill -0 "$clang"
    same "$(ls -A out) $(<out/a.o) [$(ls -A "$TMPDIR")]" "a.o older []"
}
ends_with 130 INT driver
ends_with 143 TERM driver
ends_with 1 KILL frontend
has "carmine-frontend' died of signal 9"
ends_with 1 KILL clang
has "Clang died of signal 9 .* on 'a.cu'"
