# Static libraries, so that a part links only the subjects that it uses.
sources(plain *.c)
sources(on_llvm ir*.c)
list(REMOVE_ITEM plain ${on_llvm})

add_library(support STATIC ${plain})
target_link_libraries(support PUBLIC external::elf ${CMAKE_DL_LIBS})

add_library(support_ir STATIC ${on_llvm})
target_link_libraries(support_ir PUBLIC support external::llvm)
