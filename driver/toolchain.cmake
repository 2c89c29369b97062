# Makes a CMake project use this toolkit, whatever PATH holds:
#   cmake -B build --toolchain TOOLKIT/share/carmine/toolchain.cmake

get_filename_component(carmine_root "${CMAKE_CURRENT_LIST_DIR}/../.." ABSOLUTE)

set(CMAKE_CUDA_COMPILER "${carmine_root}/bin/nvcc" CACHE FILEPATH "The CUDA compiler")
set(CUDAToolkit_ROOT "${carmine_root}" CACHE PATH "The toolkit of FindCUDAToolkit")
set(CUDA_TOOLKIT_ROOT_DIR "${carmine_root}" CACHE PATH "The toolkit of FindCUDA")

# FindCUDAToolkit would otherwise prefer a runtime of NVIDIA's in a system folder.
list(PREPEND CMAKE_LIBRARY_PATH "${carmine_root}/lib64")

# CMake learns this folder from the linker's command line, where a space would cut it short.
link_directories("${carmine_root}/lib64")
