carmine_unit_test(scaling ptx)

# Programs that the scripts of this folder run.
foreach(name forms manual)
  add_executable(ptx-${name} ${name}.c)
  target_link_libraries(ptx-${name} PRIVATE ptx)
endforeach()
