# The folders that build tools look for, and a toolkit root for each GPU. Every link is relative, so
# that the toolkit can be moved.

# Makes `path` a link to `target`, both below the toolkit's root.
function(toolkit_link path target)
  get_filename_component(folder ${TOOLKIT}/${path} DIRECTORY)
  file(RELATIVE_PATH relative ${folder} ${TOOLKIT}/${target})
  file(MAKE_DIRECTORY ${folder})
  file(CREATE_LINK ${relative} ${TOOLKIT}/${path} SYMBOLIC)
endfunction()

file(MAKE_DIRECTORY ${TOOLKIT}/nvvm/libdevice)
toolkit_link(targets/x86_64-linux/include include)
toolkit_link(targets/x86_64-linux/lib lib64)
# CMake 4's FindCUDAToolkit takes a runtime of NVIDIA's from a system folder before the toolkit's
# own, but first tries lib64 below each folder of PATH.
toolkit_link(bin/lib64 lib64)
configure_file(toolchain.cmake ${TOOLKIT}/share/carmine/toolchain.cmake COPYONLY)

set(gpu_table ${PROJECT_SOURCE_DIR}/support/gpu.c)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${gpu_table})
file(STRINGS ${gpu_table} rows REGEX "^ *{\"gfx")
string(REGEX MATCHALL "gfx[0-9a-f]+" gpus "${rows}")

# bin/ is a real folder in each root: nvcc learns its GPU from the link that it was started by.
set(shared_entries include lib64 nvvm targets/x86_64-linux share/carmine/toolchain.cmake
  bin/lib64 bin/nvcc bin/clang++ bin/cuobjdump bin/carmine bin/compute-sanitizer
  bin/__nvcc_device_query)
foreach(gpu ${gpus})
  foreach(entry ${shared_entries})
    toolkit_link(targets/${gpu}/${entry} ${entry})
  endforeach()
endforeach()
