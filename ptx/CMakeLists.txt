sources(ptx_sources *.c)
add_library(ptx STATIC ${ptx_sources})
target_link_libraries(ptx PUBLIC support_ir)
