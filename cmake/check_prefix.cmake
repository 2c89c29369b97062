# Runs before anything is installed, so that another CUDA toolkit is neither damaged nor shadowed.
get_filename_component(prefix "$ENV{DESTDIR}${CMAKE_INSTALL_PREFIX}" ABSOLUTE)
if(NOT EXISTS "${prefix}/bin/carmine")
  foreach(file bin/nvcc bin/clang++ include/cuda.h)
    if(EXISTS "${prefix}/${file}")
      message(FATAL_ERROR "Installing would overwrite ${prefix}/${file}, which is not Carmine's. "
                          "Choose a folder of its own, such as PREFIX=${prefix}/carmine.")
    endif()
  endforeach()
  string(FIND ":$ENV{PATH}:" ":${prefix}/bin:" position)
  if(position GREATER -1)
    message(WARNING "${prefix}/bin is in PATH, so Carmine's nvcc will always be active.")
  endif()
endif()
