# AMD's HIP runtime, for the benchmarks that compare with it.
hip_root=${HIP_ROOT:-/opt/rocm}

# find_hip NOTICE: sets DEVICE_LIBS for `compile`, or prints the notice with what is needed and fails.
find_hip() {
    local ockl
    ockl=$(find "$hip_root/" -name ockl.bc -print -quit 2>/dev/null)
    if [[ ! $ockl || ! -e $hip_root/lib/libamdhip64.so || ! -e /usr/include/hip/hip_runtime.h ]]; then
        echo "$1. It needs Debian's libamdhip64-dev, and in HIP_ROOT the HIP"
        echo "runtime 6.3 and rocm-device-libs 6.x."
        return 1
    fi
    export DEVICE_LIBS=${ockl%/*}
}

# build_with_hip GPU SOURCE PROGRAM
build_with_hip() {
    "$here/hip-peer/compile" "$1" -c "$2" -o "$3.o"
    g++ "$3.o" -L"$hip_root/lib" -lamdhip64 -Wl,--allow-shlib-undefined -o "$3"
}
