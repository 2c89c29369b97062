# The device library: C compiled to AMDGPU bitcode for no GPU in particular.

set(flags --target=amdgcn-amd-amdhsa -nogpulib -mcode-object-version=5 -std=gnu11 -ffreestanding
    -fno-builtin -fno-strict-aliasing -ffp-contract=off -fconvergent-functions -O2
    -Xclang -no-enable-noundef-analysis -Xclang -fdenormal-fp-math-f32=dynamic -Wall -Wextra -Werror -I${PROJECT_SOURCE_DIR})
list(JOIN flags "\"\n\"" quoted)
file(CONFIGURE OUTPUT flags CONTENT "\"${quoted}\"\n")

sources(files *.c)
foreach(file ${files})
  add_custom_command(OUTPUT ${file}.bc DEPENDS ${file} DEPFILE ${file}.d
    COMMAND ${CLANG} ${flags} -emit-llvm -c -MD -MF ${file}.d ${CMAKE_CURRENT_SOURCE_DIR}/${file}
            -o ${CMAKE_CURRENT_BINARY_DIR}/${file}.bc)
  list(APPEND modules ${file}.bc)
endforeach()

set(folder ${TOOLKIT}/nvvm/libdevice)
file(MAKE_DIRECTORY ${folder})
add_custom_command(OUTPUT ${folder}/carmine.bc DEPENDS ${modules}
  COMMAND ${LLVM_LINK} ${modules} -o ${folder}/carmine.bc)
# Written again by our LLVM, so that no compilation pays for upgrading older bitcode.
add_custom_command(OUTPUT ${folder}/ocml.bc DEPENDS ${OCML_BITCODE}
  COMMAND ${LLVM_OPT} ${OCML_BITCODE} -o ${folder}/ocml.bc)
add_custom_target(device_library ALL DEPENDS ${folder}/carmine.bc ${folder}/ocml.bc)
