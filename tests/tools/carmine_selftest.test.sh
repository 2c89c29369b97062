# carmine selftest passes a real case, and explains each way in which one can fail.
carmine selftest --emulate gfx1030 apps/saxpy >report 2>progress
grep -x '\[1/1\] apps/saxpy ok' progress
in_order report 'on the gfx1030 emulator, not on hardware' '1 passed, 0 failed, 0 not run' Linux LLVM
not carmine selftest absent 2>errors
grep 'no case in .* matches' errors

# A toolkit with cases of its own, and a compiler that copies a script.
cases=mock/share/carmine/selftest/made
mkdir -p mock/bin $cases
cp "$TOOLKIT/bin/carmine" mock/bin
ln -s "$TOOLKIT/lib64" mock
cat >mock/bin/nvcc <<'SCRIPT'
#!/bin/sh
[ "$5" != --broken ] || { echo 'a message' >&2; exit 1; }
{ echo '#!/bin/sh'; cat "$4"; } >"$3"
chmod +x "$3"
SCRIPT
chmod +x mock/bin/nvcc
echo '// nvcc: --broken' >$cases/broken.cu
echo 'echo one; echo deux' >$cases/differs.cu
echo 'echo one; echo two; exit 3' >$cases/exits.cu
echo 'echo one; echo two' >$cases/good.cu
for name in broken differs exits good; do printf 'one\ntwo\n' >$cases/$name.expected; done

not mock/bin/carmine selftest --emulate gfx942 >report
in_order report '1 passed, 3 failed' 'made/broken: it does not compile' 'a message' \
    'made/differs: line 2' 'NVIDIA: two' 'here: deux' 'made/exits: it ended with status 3'
[[ -z $(ls "$TMPDIR") ]]
