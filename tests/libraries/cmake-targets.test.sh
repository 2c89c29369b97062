# CMake's imported targets lead to this toolkit's libraries.
cat >CMakeLists.txt <<'END'
cmake_minimum_required(VERSION 3.24)
project(libraries LANGUAGES CXX)
find_package(CUDAToolkit REQUIRED)
foreach(name cublas cublasLt cufft curand cusolver cusparse nvrtc)
  file(GENERATE OUTPUT found/${name} CONTENT "$<TARGET_FILE:CUDA::${name}>")
endforeach()
END
cmake -B build .
for found in build/found/*; do
    [[ $(realpath "$(<"$found")") == "$(realpath "$TOOLKIT")"/lib64/* ]]
done
