#include "support/cuda_arch.h"

#include "support/capability_map.h"
#include "support/text.h"

#include <stdlib.h>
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

/* They are compiled as the first of the table, since the headers assume its features. */
static const char ancient_archs[] = "1[0-3]|2[01]|3[02]";

bool cuda_arch_parse(const char *text, struct arch *arch) {
    if (*text < '1' || *text > '9') return false;
    char *suffix;
    unsigned long number = strtoul(text, &suffix, 10);
    if (text_matches(text, ancient_archs)) number = cuda_arch_table[0].number;
    *arch = (struct arch){number, *suffix};
    if (number != arch->number || strlen(suffix) > 1) return false;
    CUDA_ARCH_EACH (known)
        if (known->number == number) return strchr(known->suffixes, *suffix);
    return !*suffix && capability_owner(number);
}

const char *cuda_arch_name(struct arena *arena, struct arch arch) {
    return arena_format(arena, "%u%.1s", arch.number, &arch.suffix);
}
