# The library's rounding is plain C, so the host's own rounding modes can judge it.
set(library ${PROJECT_SOURCE_DIR}/codegen/library)
carmine_unit_test(rounding m)
target_sources(test_numeric_rounding PRIVATE ${library}/float_arithmetic.c ${library}/float_convert.c)
target_compile_options(test_numeric_rounding PRIVATE -ffp-contract=off -frounding-math)
