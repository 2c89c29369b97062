carmine_unit_test(scaling ptx)

# Programs that the scripts of this folder run.
foreach(name forms manual)
  add_executable(ptx-${name} ${name}.c)
  target_link_libraries(ptx-${name} PRIVATE ptx)
endforeach()
add_executable(ptx-sweep sweep.c)
target_include_directories(ptx-sweep PRIVATE ${TOOLKIT}/include)
target_link_libraries(ptx-sweep PRIVATE cuda)
