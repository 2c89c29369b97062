carmine_library(cusparse 12 10)
