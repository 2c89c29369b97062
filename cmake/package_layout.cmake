# CPack reads this once for each kind of package. The tarball is one folder with the toolkit in it.
if(CPACK_GENERATOR STREQUAL DEB)
  set(CPACK_PACKAGING_INSTALL_PREFIX ${CPACK_CARMINE_PREFIX})
  set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_LIST_DIR}/package_command.cmake)
endif()
