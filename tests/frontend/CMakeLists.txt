# fuzz.test.sh builds it with Clang. This keeps it compiling, and shows it to the linter.
add_library(fuzz_frontend OBJECT fuzz.c)
