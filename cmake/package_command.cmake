# The .deb puts one command on PATH: `carmine`, which activates the rest.
file(MAKE_DIRECTORY ${CPACK_TEMPORARY_DIRECTORY}/usr/bin)
file(CREATE_LINK ${CPACK_CARMINE_PREFIX}/bin/carmine ${CPACK_TEMPORARY_DIRECTORY}/usr/bin/carmine SYMBOLIC)
