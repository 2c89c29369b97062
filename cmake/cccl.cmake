# CCCL lands in the toolkit where NVIDIA's has it. It is a dependency, never a part of this tree.

set(CARMINE_CCCL ${PROJECT_BINARY_DIR}/cccl CACHE PATH
    "An installed CCCL 3.0: a prefix with include/ and lib/cmake/")

foreach(folder include/cccl include)
  if(NOT cccl_headers AND EXISTS ${CARMINE_CCCL}/${folder}/thrust/version.h)
    set(cccl_headers ${CARMINE_CCCL}/${folder})
  endif()
endforeach()

if(NOT cccl_headers)
  message(WARNING "No CCCL in ${CARMINE_CCCL}, so the toolkit will lack Thrust, CUB and libcu++. "
                  "Run scripts/fetch-cccl ${CARMINE_CCCL}, or set CARMINE_CCCL.")
  return()
endif()

file(GLOB parts ${cccl_headers}/cub ${cccl_headers}/cuda ${cccl_headers}/nv ${cccl_headers}/thrust)
file(COPY ${parts} DESTINATION ${TOOLKIT}/include/cccl)
file(COPY ${cccl_headers}/nv DESTINATION ${TOOLKIT}/include)
file(GLOB packages ${CARMINE_CCCL}/lib/cmake/cccl ${CARMINE_CCCL}/lib/cmake/cub
     ${CARMINE_CCCL}/lib/cmake/libcudacxx ${CARMINE_CCCL}/lib/cmake/thrust)
file(COPY ${packages} DESTINATION ${TOOLKIT}/lib64/cmake)
