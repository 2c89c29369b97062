# The token pass needs no LLVM, so that a fuzzer can link it alone.
sources(tokens tokens/*.c)
add_library(frontend_tokens STATIC ${tokens})
target_link_libraries(frontend_tokens PUBLIC support)

sources(rest *.c clang/*.c ir/*.c)
list(REMOVE_ITEM rest ${tokens})
add_executable(carmine-frontend ${rest})
target_link_libraries(carmine-frontend PRIVATE frontend_tokens support_ir external::libclang external::elf)
toolkit_place(carmine-frontend libexec)

# Bitcode that the front end links into host code. The object library only gives lint its flags.
sources(openmp openmp/*.c)
add_library(frontend_openmp OBJECT EXCLUDE_FROM_ALL ${openmp})
foreach(file ${openmp})
  get_filename_component(name ${file} NAME_WE)
  add_custom_command(OUTPUT ${name}.bc DEPENDS ${file} openmp/gomp.h openmp/limits.h
    COMMAND ${CLANG} -O2 -fPIC -Wall -Wextra -Werror -I${PROJECT_SOURCE_DIR} -emit-llvm
            -c ${CMAKE_CURRENT_SOURCE_DIR}/${file} -o ${name}.bc)
  list(APPEND modules ${name}.bc)
endforeach()
file(MAKE_DIRECTORY ${TOOLKIT}/libexec)
add_custom_command(OUTPUT ${TOOLKIT}/libexec/openmp.bc DEPENDS ${modules}
  COMMAND ${LLVM_LINK} ${modules} -o ${TOOLKIT}/libexec/openmp.bc)
add_custom_target(openmp_library ALL DEPENDS ${TOOLKIT}/libexec/openmp.bc)

# Under NVRTC the library headers that the toolkit's own include are empty, unless the program
# brings one of that name.
foreach(header assert.h cmath ctype.h limits.h math.h new stddef.h stdio.h stdlib.h string.h time.h
               utility)
  file(CONFIGURE OUTPUT ${TOOLKIT}/include/carmine/rtc/${header} CONTENT
"#if !defined(__CARMINE_IN_PRELUDE) && __has_include_next(<${header}>)
#include_next <${header}>
#endif
")
endforeach()
