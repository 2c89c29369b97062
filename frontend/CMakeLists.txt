# The token pass needs no LLVM, so that a fuzzer can link it alone.
sources(tokens table.c tokens/*.c)
add_library(frontend_tokens STATIC ${tokens})
target_link_libraries(frontend_tokens PUBLIC support)

sources(rest *.c clang/*.c ir/*.c)
list(REMOVE_ITEM rest ${tokens})
add_executable(carmine-frontend ${rest})
target_link_libraries(carmine-frontend PRIVATE frontend_tokens support_ir external::libclang)
toolkit_place(carmine-frontend libexec)
