/* A name that programs include. */
#include "vector_functions.h"
