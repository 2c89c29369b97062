# A program with the static runtime finds libcarmine.so.1 in each documented place.
CARMINE_TARGETS=gfx1030 nvcc -w -c -DFACTOR=7 "$HERE/parts/answer.cu"
g++ answer.o -L"$TOOLKIT/lib64" -lcudart_static -lrt -lpthread -ldl -o answer
run() { env -i CARMINE_EMULATE=gfx1030 "$@"; }
run ./answer | grep -x 42

# The same program, as if its toolkit had been moved away.
lost=${TOOLKIT%?}_
perl -0777 -pe 's/\Q$ENV{TOOLKIT}\E\/lib64/'"${lost//\//\\/}"'\/lib64/g' answer >moved
chmod +x moved
run PATH="/usr/bin:$TOOLKIT/bin" ./moved | grep -x 42
run CUDA_HOME="$TOOLKIT" ./moved | grep -x 42
run LD_LIBRARY_PATH="$TOOLKIT/lib64" ./moved | grep -x 42
run ./moved 2>errors | grep -x cudaErrorInsufficientDriver
test "$(grep -c 'cannot find libcarmine.so.1' errors)" = 1

# A wholly static program cannot load it, and is told so.
g++ -static answer.o -L"$TOOLKIT/lib64" -lcudart_static -o static
run ./static 2>errors | grep -x cudaErrorInsufficientDriver
grep 'linked with -static' errors

# With no GPU and no emulator a program hears that there is no device.
[[ -e /dev/kfd ]] || env -i ./answer | grep -x cudaErrorNoDevice
