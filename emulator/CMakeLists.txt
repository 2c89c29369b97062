add_subdirectory(isa)
add_subdirectory(presence)

require(path DW_INCLUDE elfutils/libdwfl.h libdw-dev)
require(library DW_LIBRARY dw libdw-dev)
external(dw ${DW_INCLUDE} ${DW_LIBRARY})

sources(files *.c sanitizer/*.c)
add_library(emulator SHARED ${files})
target_link_libraries(emulator PRIVATE
  emulator_isa support external::hsa external::dw Threads::Threads m)

# The name, soname and symbol version are ROCr's. The version script alone decides what is
# exported, and the library stays loaded because its threads outlive dlclose.
set(exports ${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
set_target_properties(emulator PROPERTIES OUTPUT_NAME hsa-runtime64 SOVERSION 1
  C_VISIBILITY_PRESET default LINK_DEPENDS ${exports})
target_compile_options(emulator PRIVATE -fno-semantic-interposition)
target_link_options(emulator PRIVATE LINKER:--version-script=${exports},-Bsymbolic,-z,nodelete)
toolkit_place(emulator lib64/emulator)
