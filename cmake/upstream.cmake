# NVTX and CCCL land in the toolkit where NVIDIA's has them. They are dependencies, never a part of
# this tree.

set(CARMINE_NVTX ${PROJECT_BINARY_DIR}/nvtx CACHE PATH "An installed NVTX: a prefix with include/")

if(EXISTS ${CARMINE_NVTX}/include/nvtx3/nvToolsExt.h)
  file(COPY ${CARMINE_NVTX}/include/nvtx3 DESTINATION ${TOOLKIT}/include)
  # Older projects name the header without its folder, and link a library that it no longer needs.
  file(CONFIGURE OUTPUT ${TOOLKIT}/include/nvToolsExt.h CONTENT "#include \"nvtx3/nvToolsExt.h\"\n")
  file(CONFIGURE OUTPUT ${TOOLKIT}/lib64/libnvToolsExt.a CONTENT "!<arch>\n")
else()
  message(WARNING "No NVTX in ${CARMINE_NVTX}, so the toolkit will lack it. "
                  "Run scripts/fetch-headers nvtx ${CARMINE_NVTX}, or set CARMINE_NVTX.")
endif()

set(CARMINE_CCCL ${PROJECT_BINARY_DIR}/cccl CACHE PATH
    "An installed CCCL 3.0: a prefix with include/ and lib/cmake/")

foreach(folder include/cccl include)
  if(NOT cccl_headers AND EXISTS ${CARMINE_CCCL}/${folder}/thrust/version.h)
    set(cccl_headers ${CARMINE_CCCL}/${folder})
  endif()
endforeach()

if(NOT cccl_headers)
  message(WARNING "No CCCL in ${CARMINE_CCCL}, so the toolkit will lack Thrust, CUB and libcu++. "
                  "Run scripts/fetch-headers cccl ${CARMINE_CCCL}, or set CARMINE_CCCL.")
  return()
endif()

file(GLOB parts ${cccl_headers}/cub ${cccl_headers}/cuda ${cccl_headers}/nv ${cccl_headers}/thrust)
file(COPY ${parts} DESTINATION ${TOOLKIT}/include/cccl)
file(COPY ${cccl_headers}/nv DESTINATION ${TOOLKIT}/include)
file(GLOB packages ${CARMINE_CCCL}/lib/cmake/cccl ${CARMINE_CCCL}/lib/cmake/cub
     ${CARMINE_CCCL}/lib/cmake/libcudacxx ${CARMINE_CCCL}/lib/cmake/thrust)
file(COPY ${packages} DESTINATION ${TOOLKIT}/lib64/cmake)
