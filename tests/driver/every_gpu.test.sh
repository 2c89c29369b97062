# The GPU table holds LLVM's gfx9 to gfx12 processors, docs/targets.md names them, and each compiles.
"$LLVM_BIN/llc" -mtriple=amdgcn -mcpu=help 2>&1 </dev/null |
    awk '$1 ~ /^gfx(9|1[0-2])[0-9][0-9a-f]$/ {print $1}' | sort -u >known
ls "$TOOLKIT/targets" | grep gfx | sort | diff known -
grep -E '^\| (only )?compiled' "$SOURCE/docs/targets.md" | grep -oE 'gfx[0-9a-f]+' | sort | diff known -

cat >kernel.cu <<'END'
__global__ void kernel(int *out, float *x) {
    __shared__ int shared[64];
    shared[threadIdx.x] = __shfl_xor_sync(~0u, out[threadIdx.x], 1) + __ballot_sync(~0u, *x > 0);
    __syncthreads();
    atomicAdd(out, __dp4a(shared[63 - threadIdx.x], out[1], 0));
    x[threadIdx.x] = sinf(*x);
}
END
printf '%s\n' gfx942:xnack- gfx90a:sramecc+:xnack+ | cat known - >targets
nvcc -fatbin --offload-arch="$(paste -sd, targets)" kernel.cu

# The table's ELF numbers and features are right when nvcc can name each code object's target.
cuobjdump -xelf all kernel.fatbin >/dev/null
for cubin in kernel.*.cubin; do
    nvcc -fatbin "$cubin" -o one.fatbin
    [[ $(cuobjdump -lelf one.fatbin) == *"one.1.${cubin#kernel.*.}" ]]
done
[[ $(ls kernel.*.cubin | wc -l) == $(wc -l <targets) ]]
