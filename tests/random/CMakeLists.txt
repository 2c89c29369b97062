add_executable(random-kernels generate.c)
target_link_libraries(random-kernels PRIVATE support)

carmine_test(random/few ${CMAKE_CURRENT_SOURCE_DIR}/recorded 2 3)
set(only_in CONFIGURATIONS Matrix)
foreach(first 1 11 21 31)
  carmine_test(matrix/random/from-${first} ${CMAKE_CURRENT_SOURCE_DIR}/recorded ${first} 10)
endforeach()
