# carmine run starts a program on the emulator, AMD's own programs included.
carmine run --emulate gfx942,gfx1030 rocminfo >output 2>errors
[[ ! -s errors ]]
in_order output 'Device Type: CPU' 'Name: gfx942' 'Wavefront Size: 64' 'gfx942:sramecc+:xnack-' \
    'Name: gfx1030' 'Wavefront Size: 32' '*** Done'

status=0
carmine run --emulate=gfx900 -- sh -c 'echo "$CARMINE_EMULATE $1" >file; exit 7' sh 'a b' || status=$?
[[ $status == 7 && $(<file) == 'gfx900 a b' ]]

# With no GPU it says so, and picks one that the program has code for.
if [[ ! -e /dev/kfd ]]; then
    printf '#!/bin/sh\necho $CARMINE_EMULATE # hipv4-amdgcn-amd-amdhsa--gfx1100\n' >program
    chmod +x program
    [[ $(carmine run ./program 2>errors) == gfx1100 ]]
    grep 'no usable AMD GPU.*runs on the gfx1100 emulator' errors
fi

not carmine run --emulate gfx942,gfx1 true 2>errors
grep "'gfx1' is not emulated; choose from .*gfx1030" errors
not carmine run --emulate 2>errors
grep 'needs a GPU' errors
carmine run --emulate gfx942 ./absent 2>errors || status=$?
[[ $status == 127 ]]
grep 'cannot run ./absent' errors
