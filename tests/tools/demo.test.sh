# The demo gives the CPU's answer on both GPUs, from one program whose code LLVM's own tools read.
"$SOURCE/examples/demo/run" "$TOOLKIT" "$PWD/demo" >output
test "$(grep -c "equal to the CPU's" output)" = 2

llvm-objcopy --dump-section .nv_fatbin=fatbin demo copy
for gpu in gfx1030 gfx942; do
    clang-offload-bundler --type=o --unbundle --input=fatbin --output=$gpu.co \
        --targets=hipv4-amdgcn-amd-amdhsa--$gpu
    llvm-readelf --file-header $gpu.co | grep -E "Flags:.*$gpu"
    llvm-objdump -d $gpu.co >$gpu.s
    grep v_bcnt_u32_b32 $gpu.s
done
grep -E 's_and_saveexec_b32|v_cmpx' gfx1030.s
grep s_and_saveexec_b64 gfx942.s
