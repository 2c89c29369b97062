#include "support/cuda_arch.h"

#include "support/arena.h"

#include <string.h>

const struct cuda_arch cuda_arch_table[] = {
    {35, "", true},     {37, "", true},     {50, "", true},     {52, "", true},
    {53, "", true},     {60, "", true},     {61, "", true},     {62, "", true},
    {70, "", true},     {72, "", true},     {75, "", false},    {80, "", false},
    {86, "", false},    {87, "", false},    {88, "", false},    {89, "", false},
    {90, "a", false},   {100, "af", false}, {101, "af", true},  {103, "af", false},
    {110, "af", false}, {120, "af", false}, {121, "af", false},
};
const size_t cuda_arch_count = ARRAY_COUNT(cuda_arch_table);

bool cuda_arch_is_known(unsigned number, char suffix) {
    CUDA_ARCH_EACH (known)
        if (known->number == number) return strchr(known->suffixes, suffix);
    return false;
}
