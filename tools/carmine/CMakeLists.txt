# compute-sanitizer starts programs on the emulator in the same way.
add_library(emulation STATIC emulation.c)
target_link_libraries(emulation PUBLIC support)

sources(files *.c)
list(REMOVE_ITEM files emulation.c)
add_executable(carmine ${files})
target_link_libraries(carmine PRIVATE emulation external::hsa)
toolkit_place(carmine bin)
