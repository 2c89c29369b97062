carmine_library(nvidia-ml 1 3)
file(CREATE_LINK libnvidia-ml_static.a ${TOOLKIT}/lib64/libnvidia-ml.a SYMBOLIC)
