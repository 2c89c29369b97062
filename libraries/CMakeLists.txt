# The CUDA libraries: host code in C and kernels in CUDA, on the public API alone.

set(CARMINE_LIBRARIES all CACHE STRING "The folders of libraries/ to build, or `all`")
set(CARMINE_LIBRARY_TARGETS gfx1030,gfx942 CACHE STRING
    "The GPUs that the libraries hold code for; any other compiles their bitcode on first use")

function(compile_kernels objects_variable)
  sources(files *.cu)
  foreach(file ${files})
    add_custom_command(OUTPUT ${file}.o DEPFILE ${file}.d
      DEPENDS ${file} nvcc carmine-frontend carmine-codegen device_library headers generated_headers
      COMMAND ${CMAKE_COMMAND} -E env CARMINE_TARGETS=${CARMINE_LIBRARY_TARGETS}
              $<TARGET_FILE:nvcc> -arch=sm_86 -O2 -std=c++17 -I${PROJECT_SOURCE_DIR}
              -Xcompiler -fPIC,-fvisibility=hidden,-fno-exceptions,-Wall,-Wextra,-Werror
              -MD -MF ${file}.d -c ${CMAKE_CURRENT_SOURCE_DIR}/${file}
              -o ${CMAKE_CURRENT_BINARY_DIR}/${file}.o)
    list(APPEND objects ${CMAKE_CURRENT_BINARY_DIR}/${file}.o)
  endforeach()
  set(${objects_variable} ${objects} PARENT_SCOPE)
endfunction()

# The archive has the library as one object, in which only its interface is global, so that no name
# of a program can clash with ours. It also has those of the libraries that it needs.
function(static_library name)
  set(object ${CMAKE_CURRENT_BINARY_DIR}/${name}.o)
  set(inputs $<TARGET_OBJECTS:${name}> ${kernels})
  set(members ${object})
  foreach(needed ${ARGN})
    if(needed STREQUAL support)
      list(APPEND inputs $<TARGET_OBJECTS:toolkit_of_runtime> $<TARGET_FILE:support> $<TARGET_FILE:cudart_static>)
    else()
      list(APPEND members ${PROJECT_BINARY_DIR}/libraries/${needed}/${needed}.o)
      list(APPEND archives ${needed}_static)
    endif()
  endforeach()
  set(archive ${TOOLKIT}/lib64/lib${name}_static.a)
  add_custom_command(OUTPUT ${archive} BYPRODUCTS ${object} DEPENDS ${name} ${inputs} ${archives} COMMAND_EXPAND_LISTS
    COMMAND ${CMAKE_NM} -D --defined-only --format=just-symbols $<TARGET_FILE:${name}> > exports.txt
    COMMAND ${CMAKE_LINKER} -r --force-group-allocation ${inputs} -o ${object}
    COMMAND ${CMAKE_OBJCOPY} --strip-debug --keep-global-symbols=exports.txt ${object}
    COMMAND ${CMAKE_COMMAND} -E rm -f ${archive}
    COMMAND ${CMAKE_AR} rcsD ${archive} ${members})
  add_custom_target(${name}_static ALL DEPENDS ${archive})
endfunction()

# Builds lib64/libNAME.so.VERSION and libNAME_static.a from the current folder. They export the names
# in functions.txt; each that the folder does not define says so once and returns the status
# NOT_SUPPORTED. Further arguments are the libraries that it needs.
function(carmine_library name version not_supported)
  file(STRINGS functions.txt functions)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS functions.txt)
  list(JOIN functions ")\nMISSING(" stand_ins)
  file(CONFIGURE OUTPUT missing.c CONTENT "#define NOT_SUPPORTED ${not_supported}
#include \"libraries/common/missing.h\"\nMISSING(${stand_ins})\n")

  sources(files *.c)
  compile_kernels(kernels)
  add_library(${name} SHARED ${files} ${kernels} ${CMAKE_CURRENT_BINARY_DIR}/missing.c)
  set_target_properties(${name} PROPERTIES SOVERSION ${version})
  target_include_directories(${name} PRIVATE ${PROJECT_SOURCE_DIR}/include)
  target_link_libraries(${name} PRIVATE cudart m ${ARGN})
  target_link_options(${name} PRIVATE LINKER:--no-undefined)
  toolkit_place(${name} lib64)
  static_library(${name} ${ARGN})
endfunction()

add_library(toolkit_of_runtime OBJECT common/toolkit_of_runtime.c)
target_compile_definitions(toolkit_of_runtime PRIVATE PACKAGE_PREFIX="${PACKAGE_PREFIX}")

# Builds link these beside NVIDIA's static libraries. Ours need nothing from them.
foreach(name culibos cusolver_lapack_static cusolver_metis_static metis_static nvrtc-builtins_static)
  file(CONFIGURE OUTPUT ${TOOLKIT}/lib64/lib${name}.a CONTENT "!<arch>\n")
endforeach()

if(cublasLt IN_LIST CARMINE_LIBRARIES OR cusolver IN_LIST CARMINE_LIBRARIES)
  list(APPEND CARMINE_LIBRARIES cublas)
endif()

sources(folders */CMakeLists.txt)
foreach(folder ${folders})
  get_filename_component(folder ${folder} DIRECTORY)
  if(CARMINE_LIBRARIES STREQUAL all OR folder IN_LIST CARMINE_LIBRARIES)
    add_subdirectory(${folder})
  endif()
endforeach()
