carmine_library(nvrtc 13 11 support)
target_sources(nvrtc PRIVATE ../common/workshop.c)
add_dependencies(nvrtc nvcc carmine-frontend carmine-codegen)
