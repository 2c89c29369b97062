carmine_library(nvJitLink 13 6 support)
target_sources(nvJitLink PRIVATE ../common/workshop.c)
add_dependencies(nvJitLink nvcc carmine-codegen)
