# carmine info names each thing that a machine lacks, with its remedy. The machine is a mock.
nodes=root/sys/class/kfd/kfd/topology/nodes
mkdir -p root/dev/dri root/sys/bus/pci/devices/card $nodes/0
echo 'simd_count 0' >$nodes/0/properties

says() {
    "${run_as[@]}" "${carmine:-carmine}" info --root root >output
    grep -A1 "^Problem: .*$1" output | grep "Remedy: .*$2"
}
run_as=()

says 'ld.lld is missing' lld-22
says 'no AMD GPU' 'carmine run'
mkdir -p "root$(dirname "${LLVM_BIN%/bin}")"
ln -s "${LLVM_BIN%/bin}" "root${LLVM_BIN%/bin}"

echo 0x1002 >root/sys/bus/pci/devices/card/vendor
echo 0x030000 >root/sys/bus/pci/devices/card/class
says 'no /dev/kfd' 'modprobe amdgpu'

touch root/dev/kfd
says 'offers no GPU' dmesg

set_gpu() {
    mkdir -p $nodes/1
    printf 'simd_count 4\ngfx_target_version %s\ndrm_render_minor 128\n' "$1" >$nodes/1/properties
}
set_gpu 90402
says 'renderD128 cannot be opened' '--device /dev/dri'
touch root/dev/dri/renderD128

# The emulator stands in for a ROCr that knows only one GPU.
export LD_LIBRARY_PATH=$TOOLKIT/lib64/emulator CARMINE_EMULATE=gfx1030
says 'ROCr does not offer gfx942' 'ROCm 5.7'
set_gpu 80003
says 'does not know gfx803' 'newer Carmine'
set_gpu 100300
carmine info --root root >output
grep '^GPU 0 *gfx1030' output
not grep Problem output

mkdir broken
echo text >broken/libhsa-runtime64.so.1
LD_LIBRARY_PATH=broken ROCM_PATH=broken says 'HSA runtime cannot be loaded' libhsa-runtime64-1

# Root may open anything, so it gives up that power.
chmod 0 root/dev/kfd
((EUID)) || run_as=(setpriv --bounding-set=-dac_override,-dac_read_search)
says 'kfd cannot be opened: Permission denied' 'group\|usermod'
