# `make install`, and `make package`: a .deb and a relocatable tarball. The toolkit gets a folder of
# its own, outside PATH and the loader's search, so NVIDIA's stays first until `carmine env` is run.

if(CMAKE_INSTALL_PREFIX_INITIALIZED_TO_DEFAULT)
  set(CMAKE_INSTALL_PREFIX /usr/local/carmine CACHE PATH "The toolkit's own folder" FORCE)
endif()
install(SCRIPT cmake/check_prefix.cmake)
install(DIRECTORY ${TOOLKIT}/ DESTINATION . USE_SOURCE_PERMISSIONS)
install(FILES README.md DESTINATION share/doc/carmine)
install(DIRECTORY docs examples DESTINATION share/doc/carmine USE_SOURCE_PERMISSIONS)

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PACKAGE_NAME carmine)
set(CPACK_PACKAGE_FILE_NAME carmine-${PROJECT_VERSION})
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "drop-in nvcc that compiles CUDA for AMD GPUs")
set(CPACK_PACKAGE_DESCRIPTION "A CUDA compiler, runtime and libraries for AMD GPUs, with an emulator.
To use it in a shell: eval \"$(carmine env)\"")
set(CPACK_PACKAGE_CONTACT "The Carmine project")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_DEPENDS
    "g++, clang-22, lld-22, llvm-22, libllvm22, libclang1-22, libc6 (>= 2.36), libelf1, libdw1")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "libhsa-runtime64-1 | hsa-rocr")
set(CPACK_CARMINE_PREFIX ${PACKAGE_PREFIX})
set(CPACK_PROJECT_CONFIG_FILE ${PROJECT_SOURCE_DIR}/cmake/package_layout.cmake)
set(CPACK_VERBATIM_VARIABLES ON)
include(CPack)
