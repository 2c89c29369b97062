# A truncated or corrupt image is an error, never a crash.
nvcc -w -fatbin -gencode arch=compute_86,code=gfx1030 -DFACTOR=7 "$HERE/parts/answer.cu" -o good.fatbin
nvcc "$HERE/parts/damage.c" -lcuda -o damage
CARMINE_EMULATE=gfx1030 ./damage <good.fatbin
