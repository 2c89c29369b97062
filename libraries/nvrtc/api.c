#include "libraries/nvrtc/program.h"
#include "support/config.h"

#include <stdatomic.h>
#include <string.h>

#define REQUIRE(condition, result)                                                                 \
    if (!(condition)) return NVRTC_ERROR_##result

static const int architectures[] = {75, 80, 86, 87, 88, 89, 90, 100, 103, 110, 120, 121};

const char *nvrtcGetErrorString(nvrtcResult result) {
#define NAME(name, value) [value] = #name,
    static const char *const names[] = {CARMINE_NVRTC_RESULTS(NAME)};
    return (size_t)result < ARRAY_COUNT(names) ? names[result] : "NVRTC_ERROR unknown";
}

nvrtcResult nvrtcVersion(int *major, int *minor) {
    REQUIRE(major && minor, INVALID_INPUT);
    *major = CARMINE_CUDA_MAJOR;
    *minor = CARMINE_CUDA_MINOR;
    return NVRTC_SUCCESS;
}

nvrtcResult nvrtcGetNumSupportedArchs(int *count) {
    REQUIRE(count, INVALID_INPUT);
    *count = ARRAY_COUNT(architectures);
    return NVRTC_SUCCESS;
}

nvrtcResult nvrtcGetSupportedArchs(int *list) {
    REQUIRE(list, INVALID_INPUT);
    memcpy(list, architectures, sizeof architectures);
    return NVRTC_SUCCESS;
}

static const char *keep(nvrtcProgram program, const char *text) {
    return arena_copy(&program->arena, text, strlen(text));
}

nvrtcResult nvrtcCreateProgram(nvrtcProgram *program, const char *source, const char *name,
                               int header_count, const char *const *headers,
                               const char *const *header_names) {
    REQUIRE(program, INVALID_PROGRAM);
    REQUIRE(source && header_count >= 0 && (!header_count || (headers && header_names)),
            INVALID_INPUT);
    for (int i = 0; i < header_count; i++) REQUIRE(headers[i] && header_names[i], INVALID_INPUT);
    nvrtcProgram made = calloc(1, sizeof *made);
    REQUIRE(made, OUT_OF_MEMORY);
    made->shop = (struct workshop){&made->arena, .log = ""};
    made->source = keep(made, source);
    made->name = keep(made, name ? name : "");
    made->ptx = (struct bytes){"", 1};
    /* Of two headers with one name the first counts, so it is written last. */
    for (int i = header_count; i--;) {
        const char *text = keep(made, headers[i]);
        LIST_PUSH(&made->arena, made->headers, (struct header){keep(made, header_names[i]), text});
    }
    *program = made;
    return NVRTC_SUCCESS;
}

nvrtcResult nvrtcDestroyProgram(nvrtcProgram *program) {
    REQUIRE(program && *program, INVALID_PROGRAM);
    arena_release(&(*program)->arena);
    free(*program);
    *program = NULL;
    return NVRTC_SUCCESS;
}

nvrtcResult nvrtcAddNameExpression(nvrtcProgram program, const char *expression) {
    REQUIRE(program, INVALID_PROGRAM);
    REQUIRE(expression, INVALID_INPUT);
    REQUIRE(!program->is_compiled, NO_NAME_EXPRESSIONS_AFTER_COMPILATION);
    LIST_PUSH(&program->arena, program->expressions,
              (struct name_expression){.text = keep(program, expression)});
    return NVRTC_SUCCESS;
}

nvrtcResult nvrtcSetFlowCallback(nvrtcProgram program, int (*callback)(void *, void *),
                                 void *payload) {
    REQUIRE(program, INVALID_PROGRAM);
    REQUIRE(callback, INVALID_INPUT);
    program->cancels = callback;
    program->payload = payload;
    return NVRTC_SUCCESS;
}

nvrtcResult nvrtcCompileProgram(nvrtcProgram program, int option_count,
                                const char *const *options) {
    REQUIRE(program, INVALID_PROGRAM);
    REQUIRE(option_count >= 0 && (!option_count || options), INVALID_INPUT);
    for (int i = 0; i < option_count; i++) REQUIRE(options[i], INVALID_INPUT);
    return program_compile(program, option_count, options);
}

nvrtcResult nvrtcGetLoweredName(nvrtcProgram program, const char *expression, const char **name) {
    REQUIRE(program, INVALID_PROGRAM);
    REQUIRE(expression && name, INVALID_INPUT);
    REQUIRE(program->is_compiled, NO_LOWERED_NAMES_BEFORE_COMPILATION);
    LIST_EACH (known, program->expressions) {
        if (!known->lowered || strcmp(known->text, expression) != 0) continue;
        *name = known->lowered;
        return NVRTC_SUCCESS;
    }
    return NVRTC_ERROR_NAME_EXPRESSION_NOT_VALID;
}

static struct bytes log_of(nvrtcProgram program) {
    return (struct bytes){program->shop.log, strlen(program->shop.log) + 1};
}

#define GETTERS(Name, buffer, result)                                                              \
    nvrtcResult nvrtcGet##Name##Size(nvrtcProgram program, size_t *size) {                         \
        REQUIRE(program, INVALID_PROGRAM);                                                         \
        REQUIRE(size, INVALID_INPUT);                                                              \
        *size = (result).size;                                                                     \
        return NVRTC_SUCCESS;                                                                      \
    }                                                                                              \
    nvrtcResult nvrtcGet##Name(nvrtcProgram program, char *buffer) {                               \
        REQUIRE(program, INVALID_PROGRAM);                                                         \
        REQUIRE(buffer, INVALID_INPUT);                                                            \
        if ((result).size) memcpy(buffer, (result).data, (result).size);                           \
        return NVRTC_SUCCESS;                                                                      \
    }

GETTERS(ProgramLog, log, log_of(program))
GETTERS(PTX, ptx, program->ptx)
GETTERS(CUBIN, cubin, program->cubin)
GETTERS(LTOIR, ir, program->link_time_ir)

/* The front end's header cache does the work of NVRTC's precompiled headers, and needs no heap. */
static atomic_size_t header_heap_size = 256 << 20;

nvrtcResult nvrtcGetPCHCreateStatus(nvrtcProgram program) {
    REQUIRE(program, INVALID_PROGRAM);
    return NVRTC_ERROR_NO_PCH_CREATE_ATTEMPTED;
}

nvrtcResult nvrtcGetPCHHeapSize(size_t *size) {
    REQUIRE(size, INVALID_INPUT);
    *size = header_heap_size;
    return NVRTC_SUCCESS;
}

nvrtcResult nvrtcSetPCHHeapSize(size_t size) {
    header_heap_size = size;
    return NVRTC_SUCCESS;
}

nvrtcResult nvrtcGetPCHHeapSizeRequired(nvrtcProgram program, size_t *size) {
    REQUIRE(program, INVALID_PROGRAM);
    REQUIRE(size, INVALID_INPUT);
    *size = 0;
    return NVRTC_SUCCESS;
}
