# carmine env makes a toolkit the active one, wherever it lies.
odd="$PWD/it's a \$toolkit"
mkdir -p "$odd/bin"
cp "$TOOLKIT/bin/carmine" "$odd/bin"

(
    unset CPATH
    LIBRARY_PATH=/earlier
    eval "$("$odd/bin/carmine" env)"
    [[ $CUDA_HOME == "$odd" && $CUDA_PATH == "$odd" && $CUDACXX == "$odd/bin/nvcc" ]]
    [[ $PATH == "$odd/bin:"* && $CPATH == "$odd/include" && $LIBRARY_PATH == "$odd/lib64:/earlier" ]]
    [[ $CUDAARCHS == 86 ]]
)

(
    eval "$(carmine env gfx1100)"
    [[ $(command -v nvcc) -ef $TOOLKIT/bin/nvcc && $CUDA_HOME == */targets/gfx1100 ]]
    touch a.cu
    nvcc --dryrun -c a.cu 2>&1 | grep -o -e '--gpu=[^ ]*' >gpus
    [[ $(<gpus) == --gpu=gfx1100 ]]
)

echo 'gfx942 80' >map
CARMINE_CCMAP=map carmine env gfx942 | grep -x 'export CUDAARCHS=80'

not carmine env gfx9999 >output 2>errors
grep "unknown GPU 'gfx9999'" errors
[[ ! -s output ]]
not carmine frobnicate 2>errors
grep "unknown command 'frobnicate'" errors
carmine --help | grep 'carmine env \[GFX\]'
