# These tests speak HSA to the emulator directly, with kernels that stock Clang compiles.

set(code_objects "")
# Clang warns about each use of local memory in the stub that it makes of a kernel.
function(code_object name gpu)
  add_custom_command(OUTPUT ${name}.co DEPENDS kernels.cl
    COMMAND ${CLANG} --target=amdgcn-amd-amdhsa -mcpu=${gpu} -mcode-object-version=5 -nogpulib
            -cl-std=CL2.0 -cl-no-stdinc -O2 -w -gline-tables-only ${ARGN}
            ${CMAKE_CURRENT_SOURCE_DIR}/kernels.cl -o ${name}.co)
  set(code_objects ${code_objects} ${name}.co PARENT_SCOPE)
endfunction()

foreach(gpu ${TESTED_GPUS})
  code_object(${gpu} ${gpu})
endforeach()
code_object(gfx1031 gfx1031 -DSMALL)
code_object(generic gfx10-3-generic -DSMALL -mcode-object-version=6)
code_object(version6 gfx1030 -DSMALL -mcode-object-version=6)
code_object(xnack_on gfx942:xnack+ -DSMALL)
code_object(xnack_off gfx942:sramecc+:xnack- -DSMALL)
code_object(greedy gfx1030 -DSMALL -DGREEDY)
code_object(undefined gfx942 -DSMALL -DIMPORTS -Wl,--unresolved-symbols=ignore-all)
add_custom_target(emulator_test_kernels DEPENDS ${code_objects})

add_library(emulator_rig STATIC rig.c)
target_link_libraries(emulator_rig PUBLIC emulator support external::hsa)
target_compile_definitions(emulator_rig PRIVATE CODE_OBJECTS="${CMAKE_CURRENT_BINARY_DIR}")
add_dependencies(emulator_rig emulator_test_kernels)

foreach(subject copies damage faults loader memory packets queues scheduling system virtual_memory)
  carmine_unit_test(${subject} emulator_rig)
endforeach()
