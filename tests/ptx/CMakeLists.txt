# Programs that the scripts of this folder run.
foreach(name forms)
  add_executable(ptx-${name} ${name}.c)
  target_link_libraries(ptx-${name} PRIVATE ptx)
endforeach()
