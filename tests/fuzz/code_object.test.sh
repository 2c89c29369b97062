source "$HERE/fuzz.sh"
echo '__device__ int x; __global__ void a(int y) { x = y; } __global__ void b() {}' >two.cu
nvcc -cubin -arch=gfx1030 two.cu -o seeds/two
fuzz 20000 16384 "$SOURCE"/support/{code_object,code_metadata,message_pack}.c -lelf
