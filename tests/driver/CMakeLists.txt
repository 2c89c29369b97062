carmine_unit_test(capability_map support)
carmine_unit_test(kernel_gpus driver)

# fuzz.test.sh builds it with Clang. This keeps it compiling, and shows it to the linter.
add_library(fuzz_driver OBJECT fuzz.c)
