# Which image runs, and the JIT's cache under every kind of mishap.
CARMINE_TARGETS=gfx1030 nvcc -w -arch=sm_86 -DFACTOR=7 "$HERE/parts/answer.cu" -o both
nvcc -w -gencode arch=compute_86,code=gfx1030 -DFACTOR=8 "$HERE/parts/answer.cu" -o native
export CUDA_CACHE_PATH=$PWD/cache CARMINE_LOG=2
folder=cache/carmine-jit-$(id -u)

# usage: runs GPU compiles|cached|neither
runs() {
    CARMINE_EMULATE=$1 ./both 2>log | grep -x 42
    case $2 in
    compiles) grep "compiling for $1" log ;;
    cached) grep "found code for $1 in the cache" log ;;
    neither) not grep -e compiling -e cache log ;;
    esac
}
entries() { find cache -type f | wc -l; }

runs gfx1030 neither
CUDA_CACHE_DISABLE=1 runs gfx1100 compiles
test ! -e cache
runs gfx1100 compiles
runs gfx1100 cached
test "$(stat -c %a "$folder")" = 700

# A damaged entry, a cut one, and what a killed writer leaves.
entry=$(find cache -type f)
printf junk | dd of="$entry" bs=1 seek=$(($(stat -c %s "$entry") - 900)) conv=notrunc
runs gfx1100 compiles
truncate -s 20 "$entry"
touch "$entry.partial"
for i in 1 2 3; do
    CARMINE_EMULATE=gfx1100 ./both >"racer$i" 2>/dev/null &
    racers+=($!)
done
for racer in "${racers[@]}"; do wait "$racer"; done
test "$(cat racer*)" = $'42\n42\n42'
runs gfx1100 cached

# Room for one entry keeps the newest.
rm "$entry.partial"
CUDA_CACHE_MAXSIZE=$(($(stat -c %s "$entry") * 3 / 2)) CUDA_FORCE_PTX_JIT=1 runs gfx1030 compiles
test "$(entries)" = 1 -a ! -e "$entry"

# A folder that others can write is not trusted, and one that cannot be made is done without.
chmod 777 "$folder"
CUDA_FORCE_PTX_JIT=1 runs gfx1030 compiles
CUDA_CACHE_PATH=$PWD/both/cache runs gfx1100 compiles
test -z "$(ls "$TMPDIR")"

# A full disk, then a read-only one, where this machine lets a test mount them.
mkdir disk
if unshare --mount --map-root-user true; then
    for options in size=4k ro; do
        CUDA_CACHE_PATH=$PWD/disk CARMINE_EMULATE=gfx1100 unshare --mount --map-root-user bash -eo pipefail -c \
            'mount -t tmpfs -o "$0" none disk; ./both 2>log | grep -x 42; test -z "$(find disk -type f)"' $options
    done
fi

CARMINE_EMULATE=gfx942 ./native 2>log | grep -x cudaErrorNoKernelImageForDevice
grep 'the binary holds gfx1030, and device 0 is gfx942.* with capability 8.6' log
CARMINE_EMULATE=gfx1030 CUDA_FORCE_PTX_JIT=1 ./native | grep -x cudaErrorNoKernelImageForDevice
