add_executable(compute-sanitizer main.c)
target_link_libraries(compute-sanitizer PRIVATE emulation)
toolkit_place(compute-sanitizer bin)
