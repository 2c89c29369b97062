# Bad input gives one located message and a failure, and leaves nothing behind.
# fails STATUS PLACE SOURCE
fails() {
    local status=0
    printf '%s\n' "$3" >bad.cu
    nvcc -gencode=arch=compute_{75\,code=compute_75,86\,code=sm_86} -MD bad.cu 2>../messages || status=$?
    cat ../messages
    [[ $status == "$1" && $(grep -c 'error:' ../messages) == 1 ]]
    grep -E "^bad.cu:$2:.*error:" ../messages
    grep -E '^ *\| *\^' ../messages
    [[ $(ls -A) == bad.cu && -z $(ls -A "$TMPDIR") ]]
}
fails 2 2 $'__global__ void kernel() {\n    int x = ;\n}'
fails 255 2 $'__global__ void kernel() {\n    asm volatile("frobnicate;");\n}'

# A warning shows once, however many passes see it.
echo '[[deprecated]] __host__ __device__ int old(); __host__ __device__ int f() { return old(); }' >warns.cu
nvcc -gencode=arch=compute_{75\,code=compute_75,86\,code=compute_86} -c warns.cu 2>messages
[[ $(grep -c 'warning:' messages) == 1 ]]
not nvcc -Werror deprecated-declarations -c warns.cu 2>&1 | grep "error: 'old' is deprecated"
