add_subdirectory(library)

sources(files *.c matrix/*.c progress/*.c tune/*.c)
add_executable(carmine-codegen ${files})
target_link_libraries(carmine-codegen PRIVATE support_ir ptx resolv)
toolkit_place(carmine-codegen libexec)
