# What makes the kernel driver seem present to programs that look for it.
add_library(emulator_presence MODULE device_file.c)
set_target_properties(emulator_presence PROPERTIES OUTPUT_NAME presence)
target_link_libraries(emulator_presence PRIVATE ${CMAKE_DL_LIBS})
toolkit_place(emulator_presence lib64/emulator)
toolkit_copy(emulator_lsmod lib64/emulator/bin lsmod)
