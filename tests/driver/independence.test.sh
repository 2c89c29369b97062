# Nothing of NVIDIA's toolkit is opened or run, and the output is the same with it out of reach. A
# decoy stands in for it, so that this can fail on a machine that has none.
decoy=$(pwd -P)/cuda
mkdir -p "$decoy"/{bin,include/crt,lib64,nvvm/libdevice}
for program in nvcc ptxas fatbinary nvlink cicc cudafe++; do
    printf '#!/bin/sh\nexit 1\n' >"$decoy/bin/$program"
    chmod +x "$decoy/bin/$program"
done
for header in cuda_runtime.h cuda_runtime_api.h crt/host_runtime.h fatbinary_section.h; do
    echo '#error decoy' >"$decoy/include/$header"
done
echo '#define CUDA_VERSION 11080' >"$decoy/include/cuda.h"
for file in lib64/lib{cudart.so,cudart_static.a,cudadevrt.a} nvvm/libdevice/libdevice.10.bc; do
    echo decoy >"$decoy/$file"
done

roots=("$decoy/" /usr/local/cuda /usr/lib/cuda /opt/cuda)
for other in $(type -ap ptxas || true); do
    root=$(realpath "$(dirname "$other")/..")
    [[ $root == /usr || $root == /usr/local ]] || roots+=("$root/")
done

# Prints the files under those roots that a command opens or runs, even when it fails.
trespasses() {
    PATH=$decoy/bin:$PATH CUDA_HOME=$decoy CUDA_PATH=$decoy CUDA_ROOT=$decoy \
        strace -f -z -qq -e trace=open,openat,execve -o trace "$@" >printed || echo failed
    grep -oP '\((AT_FDCWD, )?"\K[^"]*' trace | grep -F "${roots[@]/#/-e}" || true
}

cp "$SOURCE/examples/assembly/mix.cu" .
# Stock Clang goes to look, which shows that the decoy is found and the trace sees it.
trespasses "$LLVM_BIN/clang" -E --cuda-host-only --cuda-path="$decoy" mix.cu 2>/dev/null >control
grep -F "$decoy/include/cuda.h" control

[[ -z $(trespasses "$TOOLKIT/bin/nvcc" -rdc=true mix.cu -o near) ]]
grep -F "$TOOLKIT/include/cuda_runtime.h" trace >/dev/null
[[ -z $(CARMINE_EMULATE=gfx942 trespasses ./near) && $(<printed) == 0f0f ]]

# Makefiles name NVIDIA's folders outright. The linker looks there too, but takes ours.
"$TOOLKIT/bin/nvcc" -rdc=true -I"$decoy/include" -L"$decoy/lib64" mix.cu -o named
[[ $(CARMINE_EMULATE=gfx942 ./named) == 0f0f ]]

rm -r "$decoy"
env -i HOME="$HOME" PATH="$(dirname "$(command -v g++)"):/bin" "$TOOLKIT/bin/nvcc" -rdc=true mix.cu -o far
cmp near far
