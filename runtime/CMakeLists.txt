# libcarmine.so.1 holds all state. libcudart and libcuda forward to it.

set(here ${CMAKE_CURRENT_SOURCE_DIR})
file(GLOB_RECURSE api_headers CONFIGURE_DEPENDS ${here}/prototypes.h ${here}/registration.h
     ${here}/older.h ${PROJECT_SOURCE_DIR}/include/*api.h ${PROJECT_SOURCE_DIR}/include/versions.h
     ${PROJECT_SOURCE_DIR}/include/*interop.h)

function(generate what output)
  add_custom_command(OUTPUT ${output} DEPENDS generate generate.awk driver_api/releases ${api_headers}
    COMMAND ${here}/generate ${CMAKE_C_COMPILER} ${PROJECT_SOURCE_DIR} ${what} > ${output})
endfunction()

set(generated ${CMAKE_CURRENT_BINARY_DIR})
generate(entries ${generated}/entries.c)
generate(runtime ${generated}/forward_runtime.c)
generate(driver ${generated}/forward_driver.c)
file(MAKE_DIRECTORY ${TOOLKIT}/include/carmine ${TOOLKIT}/lib64/stubs)
generate(per-thread ${TOOLKIT}/include/carmine/per_thread_stream.h)
generate(typedefs ${TOOLKIT}/include/cudaTypedefs.h)
add_custom_target(generated_headers ALL DEPENDS ${TOOLKIT}/include/carmine/per_thread_stream.h
                  ${TOOLKIT}/include/cudaTypedefs.h)

# The runtime's own kernels, for every GPU of the table.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/support/gpu.c)
file(STRINGS ${PROJECT_SOURCE_DIR}/support/gpu.c gpus REGEX "^ *{\"gfx")
list(TRANSFORM gpus REPLACE "^ *{\"([a-z0-9]+)\".*" "\\1")
add_custom_command(OUTPUT boxes.fatbin DEPENDS kernels/compile kernels/boxes.cl kernels/boxes.h
  COMMAND ${here}/kernels/compile ${LLVM_ROOT}/bin ${PROJECT_SOURCE_DIR} ${here}/kernels/boxes.cl
          ${generated}/boxes.fatbin ${gpus})
set_source_files_properties(core/builtin.c PROPERTIES OBJECT_DEPENDS ${generated}/boxes.fatbin
  COMPILE_DEFINITIONS BUILTIN_IMAGE="${generated}/boxes.fatbin")

# The driver API calls the runtime API, whose enumerations and structures are laid out alike.
add_compile_options(-Wno-enum-conversion -fno-strict-aliasing)
sources(stateless *.c)
sources(core core/*.c runtime_api/*.c driver_api/*.c graph/*.c)
add_library(carmine_core SHARED ${core} ${stateless} ${generated}/entries.c)
target_link_libraries(carmine_core PRIVATE support external::hsa Threads::Threads)
# Every call reads thread-local state, of which there is little.
target_compile_options(carmine_core PRIVATE -ftls-model=initial-exec)
# Its threads and its exit handler outlive any dlclose.
target_link_options(carmine_core PRIVATE LINKER:-z,nodelete,--no-undefined)
set_target_properties(carmine_core PROPERTIES OUTPUT_NAME carmine SOVERSION 1)
toolkit_place(carmine_core lib64)

function(forwarding_library target type face)
  add_library(${target} ${type} forward/forward.c ${stateless} ${generated}/forward_${face}.c)
  target_compile_definitions(${target} PRIVATE BUILT_LIBRARY_FOLDER="${TOOLKIT}/lib64"
    PACKAGE_PREFIX="${PACKAGE_PREFIX}")
  target_link_libraries(${target} PRIVATE ${CMAKE_DL_LIBS})
  add_dependencies(${target} carmine_core)
  toolkit_place(${target} lib64)
  if(type STREQUAL SHARED)
    set_target_properties(${target} PROPERTIES C_VISIBILITY_PRESET default)
    target_link_options(${target} PRIVATE LINKER:--version-script=${here}/forward/${face}.map)
  endif()
endfunction()

forwarding_library(cudart SHARED runtime)
forwarding_library(cudart_static STATIC runtime)
forwarding_library(cuda SHARED driver)
add_dependencies(cudart_static cudart)
set_target_properties(cudart PROPERTIES SOVERSION 13)
set_target_properties(cuda PROPERTIES SOVERSION 1)
file(CREATE_LINK ../libcuda.so.1 ${TOOLKIT}/lib64/stubs/libcuda.so SYMBOLIC)
# Every CMake project links it, so it must exist.
file(CONFIGURE OUTPUT ${TOOLKIT}/lib64/libcudadevrt.a CONTENT "!<arch>\n")
