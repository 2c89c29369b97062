# Every scenario is a test, and one that is skipped fails. Those for CMake run twice: under the
# system's and under the newest. Meson runs only as the newest, since 1.0 asks no CUDA compiler for
# dependencies.
set(run ${CMAKE_CURRENT_SOURCE_DIR}/run ${TOOLKIT}/bin/nvcc)
sources(checks */check)
foreach(check ${checks})
  cmake_path(GET check PARENT_PATH scenario)
  if(NOT scenario STREQUAL meson)
    carmine_test(build-systems/${scenario}
      ${CMAKE_COMMAND} -E env CARMINE_EMULATE=gfx942 ${run} ${scenario})
  endif()
  if(scenario MATCHES "^(cmake-|meson)")
    carmine_test(build-systems/newest-${scenario}
      ${CMAKE_COMMAND} -E env CARMINE_EMULATE=gfx1030 CARMINE_TARGETS=gfx1030
      ${CMAKE_CURRENT_SOURCE_DIR}/with-newest-tools ${run} ${scenario})
  endif()
endforeach()
