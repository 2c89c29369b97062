carmine_library(nvidia-ml 1 3)
