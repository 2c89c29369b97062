carmine_unit_test(scaling ptx)

# Programs that the scripts of this folder run.
foreach(name forms manual)
  add_executable(ptx-${name} ${name}.c)
  target_link_libraries(ptx-${name} PRIVATE ptx)
endforeach()

# fuzz.test.sh builds this with Clang's sanitizers. The target gives it the warnings and the lint.
add_library(ptx-fuzz OBJECT fuzz.c)
target_link_libraries(ptx-fuzz PRIVATE ptx)
