#include "emulator/answer.h"

#include "emulator/settings.h"

#include <string.h>

hsa_status_t answer_from(const struct answer *rows, size_t count, int attribute, void *value) {
    REQUIRE(value, INVALID_ARGUMENT);
    for (const struct answer *row = rows; row < rows + count; row++) {
        if (row->attribute != attribute || (row->is_newer && settings.old_rocr)) continue;
        if (!row->bytes)
            memset(value, 0, row->size);
        else if (row->is_text)
            strncpy(value, row->bytes, row->size);
        else
            memcpy(value, row->bytes, row->size);
        return HSA_STATUS_SUCCESS;
    }
    return HSA_STATUS_ERROR_INVALID_ARGUMENT;
}
