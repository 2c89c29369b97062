# The scripts build these with Clang's sanitizers. The target gives them the warnings and the lint.
sources(files *.c)
add_library(fuzz-targets OBJECT ${files})
target_link_libraries(fuzz-targets PRIVATE external::llvm)
