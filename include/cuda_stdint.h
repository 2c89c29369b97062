/* A name that programs include. */
#include <stdint.h>
