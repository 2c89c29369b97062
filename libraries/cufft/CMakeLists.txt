carmine_library(cufft 12 16)
file(CREATE_LINK libcufft_static.a ${TOOLKIT}/lib64/libcufft_static_nocallback.a SYMBOLIC)
