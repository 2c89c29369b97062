# -ftz=true leaves inline PTX alone on NVIDIA, so the same records hold where the kernel flushes.
GPUS=gfx1030
for name in f32_arithmetic float_divide_root float_min_max_sign cvt_float_to_float bf16_arithmetic; do
    "$SOURCE/tests/harness/recorded-case" "$SOURCE/tests/conformance/ptx/$name" -ftz=true
done
