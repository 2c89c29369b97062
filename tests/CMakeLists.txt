# A test is one file, found by its folder and its name; docs/testing.md describes each kind.

set(TESTED_GPUS gfx1030 gfx942)
set(harness ${CMAKE_CURRENT_SOURCE_DIR}/harness)

function(carmine_test name)
  add_test(NAME ${name} COMMAND ${ARGN})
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
