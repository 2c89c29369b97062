# The recorded matrix cases on WMMA, and on a GPU without dot products.
GPUS="gfx900 gfx1100"
for name in mma_shapes wmma_products; do
    "$SOURCE/tests/harness/recorded-case" "$HERE/$name"
done
