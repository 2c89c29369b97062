# `make package`: a .deb and a relocatable tarball. Neither puts anything on PATH or in the loader's
# search, so an installed NVIDIA toolkit stays first until the user runs `carmine env`.

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PACKAGE_NAME carmine)
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "A drop-in nvcc that compiles CUDA for AMD GPUs")
set(CPACK_PACKAGE_CONTACT "The Carmine project")
set(CPACK_PACKAGING_INSTALL_PREFIX /opt/carmine)
set(CPACK_INCLUDE_TOPLEVEL_DIRECTORY OFF)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_DEPENDS
    "g++, clang-22, lld-22, llvm-22, libclang1-22, libelf1, libdw1, libmsgpackc2")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS libhsa-runtime64-1)
include(CPack)
