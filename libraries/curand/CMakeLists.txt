carmine_library(curand 10 103) # cuRAND has no "not supported"; this is its "type error".
