# Each of compute-sanitizer's tools finds its kind of bug at the right line, and nothing else.
CARMINE_TARGETS=${GPUS// /,} nvcc -w -g -lineinfo "$HERE/bugs.cu" -o bugs
export CUDA_CACHE_PATH=$PWD

at() { echo "bugs.cu:$(grep -n "// $1\$" "$HERE/bugs.cu" | cut -d: -f1):"; }

# finds TOOL BUG TEXT...: the report holds each text, in order.
finds() {
    local status=0
    compute-sanitizer --tool "$1" --leak-check "${leaks:-no}" --error-exitcode 9 ./bugs "$2" \
        >output 2>report || status=$?
    shift 2
    in_order report "$@" 'ERROR SUMMARY: {{[1-9]}}'
    [[ $status == 9 ]]
}

for gpu in $GPUS; do
    export CARMINE_EMULATE=$gpu
    for tool in memcheck racecheck initcheck; do
        compute-sanitizer --tool=$tool --leak-check=full --error-exitcode=9 ./bugs none >output 2>report
        grep -x '========= ERROR SUMMARY: 0 errors' report
        grep -x cudaSuccess output
    done

    finds memcheck overrun 'out-of-bounds global write of 4 bytes' 'overrun(int*)' \
        '(128,0,0) of block (0,0,0)' '#0 put' "$(at 'the innermost frame')" '#1 overrun' \
        "$(at 'its caller')" '0 bytes after the 512-byte device allocation' "$(at 'the allocation')"
    grep -x cudaErrorIllegalAddress output
    finds memcheck byte 'out-of-bounds global write of 1 byte' '(9,0,0)' 'the 9-byte device'
    leaks=full finds memcheck leak 'leak of 512 bytes' "$(at 'the allocation')"
    CARMINE_DEADLOCK_TIMEOUT=1 finds memcheck deadlock deadlock wait_for_ever spinning "$(at 'the spin')"
    CARMINE_DEADLOCK_TIMEOUT=1 finds memcheck barrier deadlock wait_in_two_barriers bugs.cu
    finds memcheck shared 'out-of-bounds shared write of 4 bytes' "$(at 'the shared overrun')"
    finds memcheck local 'out-of-bounds local write of 4 bytes' "$(at 'the local overrun')"
    finds memcheck word 'misaligned global read of 4 bytes' 'load_word(int*, int)' '(0,0,0)' \
        "$(at 'the odd word')" 'inside the 512-byte device allocation'
    finds memcheck vector 'misaligned global write of 16 bytes' "$(at 'the odd vector')"
    finds memcheck pair 'misaligned shared read of 8 bytes at 0x4' "$(at 'the odd pair')"

    finds racecheck race 'race on shared memory' 'reverse(int*, bool)'
    grep "$(at 'the racing write')" report
    grep "$(at 'the racing read')" report
    finds racecheck writes 'write after write' 'elect(int*, int)'
    finds racecheck atomic '{{atomic after read|read after atomic}}' 'count(int*, bool)'

    finds initcheck unset 'uninitialized global read of 4 bytes' '(100,0,0)' '400 bytes inside'
done

# Without --error-exitcode the status is the program's, and reports can go to a file.
unset CARMINE_EMULATE
compute-sanitizer --log-file log ./bugs byte 2>errors
[[ ! -s errors ]]
in_order log COMPUTE-SANITIZER out-of-bounds 'SUMMARY: 1 error'

# Alignment is checked in code that is compiled anew, which can be declined or be impossible.
CARMINE_CHECK_ALIGNMENT=0 compute-sanitizer --error-exitcode 9 ./bugs word
CUDA_DISABLE_PTX_JIT=1 compute-sanitizer ./bugs byte 2>errors
in_order errors 'alignment is not checked' 'SUMMARY: 1 error'

not compute-sanitizer --tool synccheck ./bugs none 2>errors
grep "takes memcheck|racecheck|initcheck, not 'synccheck'" errors
not compute-sanitizer --padding 32 ./bugs none 2>errors
grep "'--padding' is not supported" errors
