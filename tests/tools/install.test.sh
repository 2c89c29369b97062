# The installed toolkit and both packages hold the same files, and these work for a user who is not
# root without opening anything in the source or build tree.
cmake --install "$BUILD" --prefix "$PWD/installed" >log
cpack --config "$BUILD/CPackConfig.cmake" -B packages >log
tar xf packages/carmine-*.tar.gz
mv carmine-* unpacked
dpkg-deb --extract packages/carmine_*.deb deb
diff -r --no-dereference installed unpacked
diff -r --no-dereference installed deb/opt/carmine
[[ -z $(find unpacked -xtype l -o -lname '/*' -o ! -perm -o=r) ]]
[[ $(cd deb && find . -path ./opt/carmine -prune -o ! -type d -printf '%p %l') == \
    "./usr/bin/carmine /opt/carmine/bin/carmine" ]]

mkdir home
cp "$SOURCE"/tests/build-systems/common/* home
cat >home/CMakeLists.txt <<'END'
cmake_minimum_required(VERSION 3.24)
project(answer LANGUAGES CXX CUDA)
add_executable(app main.cpp answer.cu)
END
as_user=()
if ((EUID == 0)); then
    chmod a+x ..
    chown nobody home
    as_user=(setpriv --reuid=nobody --regid=nogroup --clear-groups)
fi
cd home
strace -f --seccomp-bpf -z -qq -e trace=open,openat,execve -o ../trace "${as_user[@]}" \
    env -i HOME="$PWD" TMPDIR="$PWD" PATH="$(dirname "$(command -v cmake)"):/usr/bin:/bin" bash -ec '
    eval "$(../unpacked/bin/carmine env)"
    "$CUDA_HOME/share/doc/carmine/examples/demo/run" "$CUDA_HOME" ./demo
    cmake -B build && cmake --build build
    carmine run build/app' >../output
[[ $(grep -c "equal to the CPU's" ../output) == 2 && $(tail -n 1 ../output) == 42 ]]
grep -q unpacked/lib64/libcarmine.so ../trace
not grep -F -e "\"$SOURCE/" -e "\"$BUILD/" ../trace
cd ..

# Installing again is fine, but not over another toolkit.
cmake --install "$BUILD" --prefix "$PWD/installed" >log
mkdir -p other/bin
echo theirs >other/bin/nvcc
not cmake --install "$BUILD" --prefix "$PWD/other" 2>errors
grep 'would overwrite' errors
[[ $(find other -type f) == other/bin/nvcc && $(<other/bin/nvcc) == theirs ]]
