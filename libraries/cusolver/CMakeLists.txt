carmine_library(cusolver 12 9 cublas)
