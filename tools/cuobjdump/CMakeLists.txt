sources(files *.c)
add_executable(cuobjdump ${files})
target_link_libraries(cuobjdump PRIVATE support)
toolkit_place(cuobjdump bin)
