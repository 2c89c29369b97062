# A test is one file, found by its folder and its name; docs/testing.md describes each kind.

set(TESTED_GPUS gfx1030 gfx942)
set(MATRIX_GPUS gfx900 gfx1100)
set(harness ${CMAKE_CURRENT_SOURCE_DIR}/harness)

# A caller may set TESTED_GPUS, and `only_in` to keep the test to one CTest configuration.
function(carmine_test name)
  add_test(NAME ${name} ${only_in} COMMAND ${ARGN})
  list(JOIN TESTED_GPUS " " gpus)
  set_tests_properties(${name} PROPERTIES TIMEOUT 900 ENVIRONMENT
    "TOOLKIT=${TOOLKIT};BUILD=${PROJECT_BINARY_DIR};SOURCE=${PROJECT_SOURCE_DIR};LLVM_BIN=${LLVM_ROOT}/bin;GPUS=${gpus}")
endfunction()

# Builds NAME.c in the current folder against the given libraries, and runs it as a test.
function(carmine_unit_test name)
  get_filename_component(part ${CMAKE_CURRENT_SOURCE_DIR} NAME)
  add_executable(test_${part}_${name} ${name}.c)
  target_link_libraries(test_${part}_${name} PRIVATE ${ARGN})
  carmine_test(${part}/${name} $<TARGET_FILE:test_${part}_${name}>)
endfunction()

file(GLOB_RECURSE cases CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.expected)
foreach(case ${cases})
  string(REGEX REPLACE "\\.expected$" "" name ${case})
  carmine_test(${name} ${harness}/recorded-case ${CMAKE_CURRENT_SOURCE_DIR}/${name})
endforeach()

# What `make test-all` adds: the conformance cases on two more GPUs, and the PTX ones under -G.
function(add_matrix folder pattern flags)
  set(TESTED_GPUS ${ARGN})
  set(only_in CONFIGURATIONS Matrix)
  list(FILTER cases INCLUDE REGEX ^conformance/${pattern})
  list(TRANSFORM cases REPLACE "\\.expected$" "")
  foreach(name ${cases})
    carmine_test(matrix/${folder}/${name} ${harness}/recorded-case ${CMAKE_CURRENT_SOURCE_DIR}/${name} ${flags})
  endforeach()
endfunction()
add_matrix(more-gpus "" "" ${MATRIX_GPUS})
add_matrix(debug ptx/ -G ${TESTED_GPUS})

file(GLOB_RECURSE scripts CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.test.*)
foreach(script ${scripts})
  string(REGEX REPLACE "\\.test\\.[a-z]+$" "" name ${script})
  carmine_test(${name} ${harness}/run-lines ${CMAKE_CURRENT_SOURCE_DIR}/${script})
endforeach()

sources(folders */CMakeLists.txt)
foreach(folder ${folders})
  get_filename_component(folder ${folder} DIRECTORY)
  add_subdirectory(${folder})
endforeach()
