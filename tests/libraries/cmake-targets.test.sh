# CMake's imported targets lead to this toolkit's libraries, and the static ones make a program that
# needs none of the shared ones.
cat >CMakeLists.txt <<'END'
cmake_minimum_required(VERSION 3.24)
project(libraries LANGUAGES C CXX)
find_package(CUDAToolkit REQUIRED)
foreach(name cublas cublasLt cufft curand cusolver cusparse)
  list(APPEND names ${name} ${name}_static)
endforeach()
foreach(name ${names} nvrtc nvml culibos cufft_static_nocallback cusolver_lapack_static cusolver_metis_static)
  file(GENERATE OUTPUT found/${name} CONTENT "$<TARGET_FILE:CUDA::${name}>")
endforeach()

add_executable(static $ENV{HERE}/static_program.c)
target_link_libraries(static CUDA::cusolver_static CUDA::cufft_static CUDA::curand_static
                      CUDA::cublasLt_static CUDA::toolkit nvrtc_static nvrtc-builtins_static
                      CUDA::cudart_static m stdc++)
END
cmake -B build .
for found in build/found/*; do
    [[ $(realpath "$(<"$found")") == "$(realpath "$TOOLKIT")"/lib64/* ]]
done

cmake --build build
readelf -d build/static >needed
not grep -E 'lib(cu|nv)' needed
for gpu in $GPUS; do CARMINE_EMULATE=$gpu build/static; done

nvcc -arch=sm_86 -rdc=true "$HERE/static_program.c" -lcusolver_static -lcublas_static -lcublasLt_static \
    -lcusparse_static -lcufft_static -lcurand_static -lnvrtc_static -lculibos -o by-nvcc
CARMINE_EMULATE=gfx1030 ./by-nvcc
