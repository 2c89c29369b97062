carmine_library(cufft 12 16)
