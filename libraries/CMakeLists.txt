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
    list(APPEND objects ${file}.o)
  endforeach()
  set(${objects_variable} ${objects} PARENT_SCOPE)
endfunction()

# Builds lib64/libNAME.so.VERSION from the current folder. It exports the names in functions.txt;
# each that the folder does not define says so once and returns the status NOT_SUPPORTED.
function(carmine_library name version not_supported)
  file(STRINGS functions.txt functions)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS functions.txt)
  list(JOIN functions ")\nMISSING(" stand_ins)
  file(CONFIGURE OUTPUT missing.c CONTENT "#define NOT_SUPPORTED ${not_supported}
#include \"libraries/missing.h\"\nMISSING(${stand_ins})\n")

  sources(files *.c)
  compile_kernels(objects)
  add_library(${name} SHARED ${files} ${objects} ${CMAKE_CURRENT_BINARY_DIR}/missing.c)
  set_target_properties(${name} PROPERTIES SOVERSION ${version})
  target_include_directories(${name} PRIVATE ${PROJECT_SOURCE_DIR}/include)
  target_link_libraries(${name} PRIVATE cudart m ${ARGN})
  target_link_options(${name} PRIVATE LINKER:--no-undefined)
  toolkit_place(${name} lib64)
endfunction()

sources(folders */CMakeLists.txt)
foreach(folder ${folders})
  get_filename_component(folder ${folder} DIRECTORY)
  if(CARMINE_LIBRARIES STREQUAL all OR folder IN_LIST CARMINE_LIBRARIES)
    add_subdirectory(${folder})
  endif()
endforeach()
