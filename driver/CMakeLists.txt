sources(files *.c)
add_library(driver STATIC ${files})
target_link_libraries(driver PUBLIC support)
# A row of the options table names only the columns that it uses.
set_source_files_properties(option_table.c PROPERTIES COMPILE_OPTIONS -Wno-missing-field-initializers)

add_executable(nvcc programs/nvcc.c)
target_link_libraries(nvcc PRIVATE driver)
toolkit_place(nvcc bin)

add_executable(clang-driver programs/clang.c)
target_link_libraries(clang-driver PRIVATE driver)
set_target_properties(clang-driver PROPERTIES OUTPUT_NAME clang++)
toolkit_place(clang-driver bin)

add_executable(nvcc-manual programs/manual.c)
target_link_libraries(nvcc-manual PRIVATE driver)
set(man_folder ${TOOLKIT}/share/man/man1)
file(MAKE_DIRECTORY ${man_folder})
add_custom_command(OUTPUT ${man_folder}/nvcc.1 DEPENDS nvcc-manual
  COMMAND nvcc-manual roff > ${man_folder}/nvcc.1)
add_custom_target(nvcc-man-page ALL DEPENDS ${man_folder}/nvcc.1)
add_custom_target(nvcc-page COMMAND nvcc-manual markdown > ${PROJECT_SOURCE_DIR}/docs/nvcc.md)

include(layout.cmake)
