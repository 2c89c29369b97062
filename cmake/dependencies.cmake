# Finds what Carmine builds on. Installs nothing: a missing file is reported with its package.

set(LLVM_ROOT /usr/lib/llvm-22 CACHE PATH "The prefix of Clang, LLVM and lld 22")

# require(program|library|path|file VARIABLE NAME PACKAGE [arguments of find_*])
macro(require kind variable name package)
  cmake_language(CALL find_${kind} ${variable} ${name} ${ARGN})
  if(NOT ${variable})
    message(FATAL_ERROR "Cannot find ${name}. Install the Debian package ${package}, "
                        "or run scripts/install-packages.")
  endif()
endmacro()

set(in_llvm PATHS ${LLVM_ROOT} PATH_SUFFIXES bin lib include NO_DEFAULT_PATH)
require(program CLANG clang clang-22 ${in_llvm})
require(program BUNDLER clang-offload-bundler clang-tools-22 ${in_llvm})
require(program LLD ld.lld lld-22 ${in_llvm})
require(program LLVM_LINK llvm-link llvm-22 ${in_llvm})
require(program LLVM_OPT opt llvm-22 ${in_llvm})
require(path LLVM_INCLUDE llvm-c/Core.h llvm-22-dev ${in_llvm})
require(library LLVM_LIBRARY LLVM-22 llvm-22-dev ${in_llvm})
require(path LIBCLANG_INCLUDE clang-c/Index.h libclang-22-dev ${in_llvm})
require(library LIBCLANG_LIBRARY clang libclang-22-dev ${in_llvm})
require(path ELF_INCLUDE gelf.h libelf-dev)
require(library ELF_LIBRARY elf libelf-dev)
require(path HSA_INCLUDE hsa/hsa_ext_amd.h libhsa-runtime-dev PATHS /opt/rocm/include)
# ROCm's own copy comes first: it is newer than Debian's and gives shorter code.
require(file OCML_BITCODE ocml.bc rocm-device-libs
        PATHS /opt/rocm /usr/lib/${CMAKE_LIBRARY_ARCHITECTURE} PATH_SUFFIXES amdgcn/bitcode)
find_package(Threads REQUIRED)

function(external name include)
  add_library(external::${name} INTERFACE IMPORTED)
  target_include_directories(external::${name} INTERFACE ${include})
  target_link_libraries(external::${name} INTERFACE ${ARGN})
endfunction()

external(llvm ${LLVM_INCLUDE} ${LLVM_LIBRARY})
external(libclang ${LIBCLANG_INCLUDE} ${LIBCLANG_LIBRARY})
external(elf ${ELF_INCLUDE} ${ELF_LIBRARY})
# Headers only: the runtime chooses its HSA library when a program starts.
external(hsa ${HSA_INCLUDE})
