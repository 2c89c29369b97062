carmine_library(cublas 13 15)
