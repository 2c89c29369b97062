/* Reads CUDA_VISIBLE_DEVICES. */
#include "runtime/core/device.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* `word` follows "GPU-" and is the start of a UUID in hexadecimal, with any dashes. */
static bool starts_uuid(const char *word, size_t length, const cudaUUID_t *uuid) {
    char digits[2 * sizeof uuid->bytes + 1];
    for (size_t i = 0; i < sizeof uuid->bytes; i++)
        sprintf(digits + 2 * i, "%02x", (unsigned char)uuid->bytes[i]);
    const char *digit = digits;
    for (size_t i = 0; i < length; i++)
        if (word[i] != '-' && word[i] != *digit++) return false;
    return digit != digits;
}

/* -1 when the word names no device. */
static int device_named(const char *word, size_t length) {
    static const char prefix[] = "GPU-";
    const size_t skip = strlen(prefix);
    for (int i = 0; i < platform.device_count && strncmp(word, prefix, skip) == 0; i++)
        if (starts_uuid(word + skip, length - skip, &platform.devices[i].properties.uuid)) return i;
    char *end;
    long index = strtol(word, &end, 10);
    return end != word && index >= 0 && index < platform.device_count ? index : -1;
}

/* As on NVIDIA, the list ends at the first word that names no device. */
cudaError_t platform_keep_visible(const char *list) {
    int order[MAX_DEVICES], count = 0;
    for (device_set seen = 0; *list; list += *list == ',') {
        size_t length = strcspn(list, ",");
        int index = device_named(list, length);
        if (index < 0) break;
        REQUIRE(!(seen >> index & 1), cudaErrorInvalidDevice,
                "CUDA_VISIBLE_DEVICES names device %d twice", index);
        seen |= (device_set)1 << index;
        order[count++] = index;
        list += length;
    }
    struct device *all = malloc(sizeof platform.devices);
    ALLOCATED(all);
    memcpy(all, platform.devices, platform.device_count * sizeof *all);
    for (int i = 0; i < count; i++) memcpy(&platform.devices[i], &all[order[i]], sizeof *all);
    platform.device_count = count;
    free(all);
    return cudaSuccess;
}
