add_executable(random-kernels generate.c)
target_link_libraries(random-kernels PRIVATE support)
