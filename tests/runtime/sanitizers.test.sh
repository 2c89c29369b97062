# The stress cases, on a core that is built with ThreadSanitizer and then with AddressSanitizer.
cases=$SOURCE/tests/conformance/runtime
mkdir lib64
ln -s "$TOOLKIT/lib64/emulator" lib64/emulator
for case in "$cases"/stress_*.cu; do
    CARMINE_TARGETS=gfx1030 nvcc -w -arch=sm_86 "$case" -o "$(basename "$case" .cu)"
done
CARMINE_TARGETS=gfx1030 nvcc -w "$HERE/parts/feeders.cu" -o feeders
# Its variants come from the cache, since the compiler would inherit the sanitizer.
export CUDA_CACHE_PATH=$PWD/cache
ln -s "$TOOLKIT"/{libexec,nvvm} .
CARMINE_TARGETS=gfx1030 nvcc -arch=sm_86 "$HERE/shared_overflow.cu" -o overflow
CARMINE_EMULATE=gfx1030 ./overflow >/dev/null

# The emulator is not instrumented, so ThreadSanitizer cannot see how its threads are ordered.
export TSAN_OPTIONS=ignore_noninstrumented_modules=1:halt_on_error=1 CARMINE_EMULATE=gfx1030
echo called_from_lib:libhsa-runtime64.so.1 >suppressions
TSAN_OPTIONS+=:suppressions=suppressions
for sanitizer in thread:tsan address,undefined:asan; do
    gcc -g -shared -fPIC -w -fvisibility=hidden -fsanitize="${sanitizer%:*}" -fno-sanitize-recover=all \
        -D_GNU_SOURCE -DBUILTIN_IMAGE="\"$BUILD/runtime/boxes.fatbin\"" -I"$SOURCE" -I"$BUILD/generated" \
        "$SOURCE"/runtime/{.,core,graph,runtime_api,driver_api}/*.c "$BUILD/runtime/entries.c" \
        "$BUILD/support/libsupport.a" -lelf -Wl,-soname,libcarmine.so.1 -o lib64/libcarmine.so.1
    preload="$(gcc -print-file-name="lib${sanitizer#*:}.so") $PWD/lib64/libcarmine.so.1"
    setarch -R env LD_PRELOAD="$preload" LD_DEBUG=files ./stress_many_streams 2>loaded >/dev/null
    not grep -F "$TOOLKIT/lib64/libcarmine" loaded
    setarch -R env LD_PRELOAD="$preload" ./feeders
    setarch -R env LD_PRELOAD="$preload" ./overflow | diff "$HERE/shared_overflow.expected" -
    for case in stress_*; do
        setarch -R env LD_PRELOAD="$preload" "./$case" | diff "$cases/$case.expected" -
    done
done
