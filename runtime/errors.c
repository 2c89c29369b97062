#include "runtime/errors.h"

#include "include/cuda_runtime_api.h"

static const struct error {
    int code, driver_code;
    const char *name, *driver_name, *text;
} errors[] = {
#define CARMINE_ERROR(number, name, driver_name, text) {number, number, #name, #driver_name, text},
#define CARMINE_RUNTIME_ERROR(number, name, driver_number, text)                                   \
    {number, driver_number, #name, NULL, text},
#include "include/carmine/errors.def"
};

static const struct error *find(int code) {
    static const char unknown_text[] = "unrecognized error code";
    static const struct error unknown = {0, cudaErrorUnknown, unknown_text, NULL, unknown_text};
    for (size_t i = 0; i < sizeof errors / sizeof *errors; i++)
        if (errors[i].code == code) return &errors[i];
    return &unknown;
}

const char *cudaGetErrorName(cudaError_t error) { return find(error)->name; }
const char *cudaGetErrorString(cudaError_t error) { return find(error)->text; }

const char *error_driver_name(int code) { return find(code)->driver_name; }
const char *error_driver_text(int code) {
    return find(code)->driver_name ? find(code)->text : NULL;
}
int error_for_driver(int runtime_code) { return find(runtime_code)->driver_code; }
