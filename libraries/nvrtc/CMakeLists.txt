carmine_library(nvrtc 13 11 support)
add_dependencies(nvrtc nvcc carmine-frontend carmine-codegen)
