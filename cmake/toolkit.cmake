# build/toolkit is laid out as installed. Nothing in it points into the source or build tree.

set(TOOLKIT ${PROJECT_BINARY_DIR}/toolkit)
set(PACKAGE_PREFIX /opt/carmine)
set(CMAKE_BUILD_RPATH_USE_ORIGIN ON)

# Builds a program or library straight into a folder of the toolkit.
function(toolkit_place target folder)
  set_target_properties(${target} PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY ${TOOLKIT}/${folder}
    LIBRARY_OUTPUT_DIRECTORY ${TOOLKIT}/${folder}
    ARCHIVE_OUTPUT_DIRECTORY ${TOOLKIT}/${folder})
endfunction()

# Copies files, named relative to the current source folder, into a folder of the toolkit.
function(toolkit_copy target folder)
  foreach(file ${ARGN})
    set(copy ${TOOLKIT}/${folder}/${file})
    add_custom_command(OUTPUT ${copy} DEPENDS ${file}
      COMMAND ${CMAKE_COMMAND} -E copy ${CMAKE_CURRENT_SOURCE_DIR}/${file} ${copy})
    list(APPEND copies ${copy})
  endforeach()
  add_custom_target(${target} ALL DEPENDS ${copies})
endfunction()

# Sets `variable` to the files that match, so that a new source needs no edit here.
macro(sources variable)
  file(GLOB ${variable} CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} ${ARGN})
endmacro()
