# The recorded case of overflowing shared memory on the other GPUs, and in other builds.
export CUDA_CACHE_PATH=$PWD/cache
source=$HERE/shared_overflow.cu expected=$HERE/shared_overflow.expected

CARMINE_TARGETS=gfx900,gfx1100 nvcc -arch=sm_86 "$source" -o plain
for gpu in gfx900 gfx1100; do
    CARMINE_EMULATE=$gpu ./plain | diff "$expected" -
    CARMINE_EMULATE=$gpu CARMINE_SCHEDULE=1 ./plain | diff "$expected" -
done
compute-sanitizer --emulate gfx1100 --error-exitcode 1 ./plain | diff "$expected" -

CARMINE_TARGETS=gfx942 nvcc -arch=sm_86 -G -rdc=true "$source" -o debug
CARMINE_EMULATE=gfx942 ./debug | diff "$expected" -
