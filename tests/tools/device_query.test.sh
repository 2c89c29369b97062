# __nvcc_device_query prints each GPU's capability once, and nothing when there is no GPU.
printf 'gfx1030 86\ngfx942 80\n' > map
export CARMINE_CCMAP=$PWD/map
test "$(CARMINE_EMULATE=gfx942 __nvcc_device_query)" = 80
test "$(CARMINE_EMULATE=gfx1030,gfx942,gfx1030 __nvcc_device_query)" = 86,80
CARMINE_EMULATE=gfx942 CUDA_VISIBLE_DEVICES= not __nvcc_device_query > output 2> errors
test ! -s output
grep -q '^__nvcc_device_query: ' errors
