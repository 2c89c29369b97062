# compute-sanitizer starts programs on the emulator in the same way.
add_library(emulation STATIC emulation.c)
target_link_libraries(emulation PUBLIC support)

sources(files *.c)
list(REMOVE_ITEM files emulation.c)
add_executable(carmine ${files})
target_link_libraries(carmine PRIVATE emulation external::hsa)
toolkit_place(carmine bin)

# The cases that `carmine selftest` runs are the tests' own.
set(cases ${PROJECT_SOURCE_DIR}/tests/conformance)
file(GLOB_RECURSE case_files CONFIGURE_DEPENDS ${cases}/*)
set(stamp ${CMAKE_CURRENT_BINARY_DIR}/selftest.stamp)
add_custom_command(OUTPUT ${stamp} DEPENDS ${case_files}
  COMMAND ${CMAKE_COMMAND} -E rm -rf ${TOOLKIT}/share/carmine/selftest
  COMMAND ${CMAKE_COMMAND} -E copy_directory ${cases} ${TOOLKIT}/share/carmine/selftest
  COMMAND ${CMAKE_COMMAND} -E touch ${stamp})
add_custom_target(selftest_cases ALL DEPENDS ${stamp})
