# Starting the runtime must not hold its lock while it waits for the loader's.
CARMINE_TARGETS=gfx1030 nvcc -w -shared -Xcompiler -fPIC -DFACTOR=7 "$HERE/parts/answer.cu" -o plugin.so
nvcc "$HERE/parts/loader.c" -o loader
for _ in {1..10}; do CARMINE_EMULATE=gfx1030 timeout 20 ./loader; done
