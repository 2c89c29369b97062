# A disk that fills at any stage, or a folder that may not be written, gives a plain message and
# keeps the older output.
source "$HERE/plan.sh"
export CARMINE_TARGETS=gfx1030
echo '__global__ void kernel(int *p) { *p = 1; } int main() {}' >a.cu
mkdir out small locked
echo older >out/a
ln -s out/a link

# on_small_disk KIB COMMAND...: `small` is a file system of that size, and must end up empty.
on_small_disk() {
    local -a as_root=()
    ((EUID == 0)) || as_root=(--map-root-user)
    unshare --mount "${as_root[@]}" bash -c 'mount -t tmpfs -o "size=$0k" none small || exit 126
        "$@"; status=$?; [[ -z $(ls -A small) ]] || status=126; exit $status' "$@"
}

if on_small_disk 4 true; then
    for size in 4 32 100; do
        not on_small_disk $size env TMPDIR="$PWD/small" nvcc -MD a.cu -o out/a 2>plan
        has 'No space left on device'
        lacks 'bug report'
        untouched a
    done
    nvcc -c a.cu
    not on_small_disk 8 nvcc a.o -o small/a 2>plan
    has "Cannot write 'small/a': No space"
    on_small_disk 8 bash -ec 'echo older >small/a; ln -s small/a to-small
        not nvcc a.o -o to-small; [[ $(<small/a) == older ]]; rm small/a'
else
    # Without mounts, as in some containers, a limit on the size of files stands in.
    nvcc -c a.cu
    (ulimit -f 64 && not nvcc a.o -o link 2>plan)
    has 'File too large'
    untouched a
fi

# Root may write anywhere, so it gives up that power.
chmod 500 locked
run_as=()
((EUID)) || run_as=(setpriv --bounding-set=-dac_override)
not "${run_as[@]}" nvcc a.cu -o locked/a 2>plan
has "Cannot write 'locked/a': Permission denied"
TMPDIR=$PWD/locked not "${run_as[@]}" nvcc a.cu -o out/a 2>plan
has "Cannot make temporary files in '$PWD/locked': Permission denied"
untouched a

# An output that is a link stays one.
nvcc a.o -o link
[[ -L link ]]
out/a
