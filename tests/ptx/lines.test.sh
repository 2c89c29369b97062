# Under -lineinfo, and only then, the code of a PTX module names the lines of its text.
cat >fault.ptx <<'END'
.version 8.0
.target sm_86
.address_size 64
.visible .entry fault() {
    trap;
}
END
for flags in -lineinfo ""; do
    nvcc -arch=gfx1030 $flags -S fault.ptx -o "fault$flags.s"
done
grep -P '\.loc\t\d+ 5 ' fault-lineinfo.s
not grep -F .loc fault.s
