# A moved toolkit, a GPU's root and the toolchain file, with neither in PATH.
cp -a "$TOOLKIT" "moved here"
root="$PWD/moved here/targets/gfx1030"
cp "$SOURCE"/tests/build-systems/common/* .
cat >CMakeLists.txt <<'END'
cmake_minimum_required(VERSION 3.24)
project(answer LANGUAGES CXX CUDA)
find_package(CUDAToolkit REQUIRED)
add_executable(app main.cpp answer.cu)
target_link_libraries(app PRIVATE CUDA::cudart_static)
target_link_options(app PRIVATE LINKER:--trace)
END
(
    PATH=${PATH#"$TOOLKIT/bin:"}
    cmake -B build --toolchain "$root/share/carmine/toolchain.cmake"
    cmake --build build --verbose >log
)
not grep -F "$TOOLKIT" log
grep -Fx "$root/lib64/libcudadevrt.a" log
[[ $(cuobjdump -lelf build/app) == "ELF file    1: app.1.gfx1030.cubin" ]]
[[ $(CARMINE_EMULATE=gfx1030 build/app) == 42 ]]
