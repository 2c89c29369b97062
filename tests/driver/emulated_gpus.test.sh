# Portable code runs on each GPU that docs/targets.md calls run, and the emulator has no other.
listed() { grep "^| $1" "$SOURCE/docs/targets.md" | grep -oE 'gfx[0-9a-f]+'; }
export CUDA_CACHE_DISABLE=1
nvcc -arch=compute_86 "$SOURCE/examples/assembly/mix.cu" -o mix
for gpu in $(listed 'compiled, and run'); do [[ $(CARMINE_EMULATE=$gpu ./mix) == 0f0f ]]; done
for gpu in $(listed 'only compiled'); do
    CARMINE_EMULATE=$gpu not ./mix 2>&1 | grep "'$gpu', which is not emulated"
done
