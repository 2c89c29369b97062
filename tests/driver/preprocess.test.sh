# ccache keys an object by the output of -E, so that changes with whatever changes the object.
cat >sides.cu <<'END'
#ifndef __CUDA_ARCH__
#include "host.h"
#elif __CUDA_ARCH__ < 900
#include "older.h"
#endif
END
touch host.h older.h
key() { nvcc -E -gencode=arch=compute_{86\,code=sm_86,90\,code=compute_90} sides.cu | tee text | cksum; }

first=$(key)
[[ $(key) == "$first" ]]
grep '^# 1 ".*host.h"' text
[[ $(CARMINE_TARGETS=gfx900 key) != "$first" ]]
echo 'int host;' >host.h
second=$(key)
[[ $second != "$first" ]]
echo 'int older;' >older.h
[[ $(key) != "$second" ]]

# Standard input finds headers in the working folder.
echo '#include "host.h"' | nvcc -x cu -M - | grep -w host.h
