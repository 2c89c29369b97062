carmine_library(cublasLt 13 15 cublas)
