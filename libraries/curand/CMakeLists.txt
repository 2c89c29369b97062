carmine_library(curand 10 103) # cuRAND has no "not supported"; this is its "type error".

set(CARMINE_SOBOL ${PROJECT_BINARY_DIR}/sobol CACHE PATH "A folder that scripts/fetch-sobol made")
file(GLOB numbers CONFIGURE_DEPENDS ${CARMINE_SOBOL}/joe_kuo.inc)
if(numbers)
  set_source_files_properties(directions.c PROPERTIES COMPILE_DEFINITIONS JOE_KUO_NUMBERS="${numbers}")
  file(COPY ${CARMINE_SOBOL}/LICENSE.txt DESTINATION ${TOOLKIT}/share/doc/sobol-numbers)
else()
  message(WARNING "No numbers in ${CARMINE_SOBOL}, so cuRAND will refuse Sobol's generators. "
                  "Run scripts/fetch-sobol ${CARMINE_SOBOL}, or set CARMINE_SOBOL.")
endif()
