carmine_unit_test(opcodes emulator_isa external::llvm)
carmine_unit_test(interface emulator_isa)

add_library(isa_machine STATIC machine.c)
target_link_libraries(isa_machine PUBLIC emulator_isa)
foreach(tool compare_with_host run_kernel)
  add_executable(${tool} ${tool}.c)
  target_link_libraries(${tool} PRIVATE isa_machine)
endforeach()
