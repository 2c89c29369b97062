#include "runtime/core/jit.h"

#include "include/cuda.h"
#include "runtime/core/cache.h"
#include "runtime/core/log.h"
#include "support/alignment_abi.h"
#include "support/clock.h"
#include "support/config.h"
#include "support/folder.h"
#include "support/process.h"
#include "support/toolkit.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static const char *toolkit_root;

/* Found now, since that takes the loader's lock, which must not be taken under ours. */
__attribute__((constructor)) static void find_toolkit(void) {
    static struct arena arena;
    toolkit_root = toolkit_path(&arena, "");
}

static const char *toolkit_file(struct arena *arena, const char *relative) {
    return arena_format(arena, "%s/%s", toolkit_root, relative);
}

bool jit_variable_is_set(const char *name) {
    const char *value = getenv(name);
    return value && strtol(value, NULL, 10);
}

bool jit_checks_alignment(void) { return jit_variable_is_set(ALIGNMENT_VARIABLE); }

static void write_log(char *buffer, void **size, const char *text) {
    if (!buffer || !size || !*size) return;
    snprintf(buffer, (size_t)*size, "%s", text);
    *size = (void *)strlen(buffer);
}

/* The options that are passed over tune NVIDIA's assembler and change no result. */
cudaError_t jit_read_options(unsigned count, const void *options, void **values,
                             struct jit_log *log) {
    VALID(!count || (options && values));
    *log = (struct jit_log){0};
    for (unsigned i = 0; i < count; i++) {
        CUjit_option option = ((const CUjit_option *)options)[i];
        VALID((unsigned)option < CU_JIT_NUM_OPTIONS);
        REQUIRE(option != CU_JIT_GLOBAL_SYMBOL_COUNT || !values[i], cudaErrorNotSupported,
                "CU_JIT_GLOBAL_SYMBOL_COUNT is not supported");
        if (option == CU_JIT_ERROR_LOG_BUFFER) log->errors = values[i];
        if (option == CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES) log->errors_size = &values[i];
        if (option == CU_JIT_INFO_LOG_BUFFER) log->notes = values[i];
        if (option == CU_JIT_INFO_LOG_BUFFER_SIZE_BYTES) log->notes_size = &values[i];
        if (option == CU_JIT_WALL_TIME) log->milliseconds = &values[i];
    }
    if (log->errors && log->errors_size && *log->errors_size) *log->errors = 0;
    if (log->notes && log->notes_size && *log->notes_size) *log->notes = 0;
    return cudaSuccess;
}

struct job {
    fatbin_image_list inputs;
    const char *target;
    const char *kernel; /* NULL for all */
    bool overflows;
    struct arena *arena;
    const char *folder, *messages;
};

/* The compiler's options that decide its result. */
static string_list options_of(const struct job *job) {
    struct arena *arena = job->arena;
    string_list options = {0};
    LIST_PUSH(arena, options, arena_format(arena, "--gpu=%s", job->target));
    if (job->kernel) LIST_PUSH(arena, options, arena_format(arena, "--kernel=%s", job->kernel));
    if (job->overflows) LIST_PUSH(arena, options, "--shared-overflow");
    if (jit_checks_alignment()) LIST_PUSH(arena, options, "--check-alignment");
    return options;
}

/* All that decides the result: the options, the compiler's files and the inputs. */
static struct bytes cache_key(const struct job *job) {
    static const char *const files[] = {TOOLKIT_CODEGEN, TOOLKIT_DEVICE_LIBRARY, TOOLKIT_OCML};
    struct arena *arena = job->arena;
    const char *identity = CARMINE_VERSION;
    string_list options = options_of(job);
    LIST_EACH (option, options) identity = arena_format(arena, "%s %s", identity, *option);
    for (size_t i = 0; i < ARRAY_COUNT(files); i++) {
        struct stat file = {0};
        stat(toolkit_file(arena, files[i]), &file);
        identity = arena_format(arena, "%s %jd@%jd.%ld", identity, (intmax_t)file.st_size,
                                (intmax_t)file.st_mtim.tv_sec, file.st_mtim.tv_nsec);
    }
    size_t size = 0;
    LIST_EACH (input, job->inputs) {
        identity = arena_format(arena, "%s %d:%zu", identity, input->kind, input->contents.size);
        size += input->contents.size;
    }
    size += strlen(identity) + 1;
    char *key = arena_alloc(arena, size), *end = stpcpy(key, identity) + 1;
    LIST_EACH (input, job->inputs) end = mempcpy(end, input->contents.data, input->contents.size);
    return (struct bytes){key, size};
}

static const char *scratch_file(struct job *job, const char *name) {
    return arena_format(job->arena, "%s/%s", job->folder, name);
}

static cudaError_t run_compiler(struct job *job, struct bytes *code) {
    struct arena *arena = job->arena;
    const char *compiler = toolkit_file(arena, TOOLKIT_CODEGEN),
               *output = scratch_file(job, "output.co"), *errors = scratch_file(job, "errors");
    const char *words[] = {compiler, "compile", "-o", output};
    string_list command = {0}, options = options_of(job);
    for (size_t i = 0; i < ARRAY_COUNT(words); i++) LIST_PUSH(arena, command, words[i]);
    LIST_EACH (option, options) LIST_PUSH(arena, command, *option);
    LIST_EACH (input, job->inputs) {
        const char *path =
            scratch_file(job, arena_format(arena, "input%td.%s", input - job->inputs.items + 1,
                                           input->kind == FATBIN_PTX ? "ptx" : "bc"));
        REQUIRE(file_write(path, input->contents), cudaErrorOperatingSystem, "%s: %s", path,
                strerror(errno));
        LIST_PUSH(arena, command, path);
    }
    pid_t child = process_start(command, (struct redirection){"/dev/null", "/dev/null", errors});
    REQUIRE(child > 0, cudaErrorJitCompilerNotFound, "%s: %s", compiler, strerror(errno));
    /* The status is lost on a program that ignores SIGCHLD, so the output decides. */
    process_wait(child);
    struct bytes messages;
    if (file_read(arena, errors, &messages)) job->messages = messages.data;
    REQUIRE(file_read(arena, output, code), cudaErrorInvalidPtx, "compiling for %s failed:\n%s",
            job->target, job->messages);
    return cudaSuccess;
}

static cudaError_t compile(struct job *job, struct bytes *code) {
    REQUIRE(!jit_variable_is_set("CUDA_DISABLE_PTX_JIT"), cudaErrorJitCompilationDisabled,
            "CUDA_DISABLE_PTX_JIT is set");
    struct bytes key = cache_key(job);
    if (cache_read(job->arena, key, code)) {
        if (log_traces()) log_tell("found code for %s in the cache", job->target);
        return cudaSuccess;
    }
    if (log_traces())
        log_tell("compiling for %s: %s%s", job->target,
                 job->kernel ? job->kernel : "a whole module",
                 job->overflows ? ", with its shared memory in global memory" : "");
    const char *parent = folder_for_temporaries(job->arena);
    REQUIRE(job->folder = folder_make_temporary(job->arena), cudaErrorOperatingSystem, "%s: %s",
            parent, strerror(errno));
    cudaError_t error = run_compiler(job, code);
    folder_remove(job->folder);
    if (!error) cache_write(key, *code);
    return error;
}

/* Only the code stays in `arena`. */
static cudaError_t run_job(struct arena *arena, struct job job, struct jit_log *log,
                           struct bytes *code) {
    struct arena scratch = {0};
    job.arena = &scratch;
    job.messages = "";
    uint64_t start = clock_now();
    cudaError_t error = compile(&job, code);
    float milliseconds = (float)(clock_now() - start) / MILLISECOND;
    if (!error) code->data = arena_copy(arena, code->data, code->size);
    if (log) {
        write_log(log->errors, log->errors_size, error ? job.messages : "");
        write_log(log->notes, log->notes_size, error ? "" : job.messages);
        if (log->milliseconds) memcpy(log->milliseconds, &milliseconds, sizeof milliseconds);
    }
    arena_release(&scratch);
    return error;
}

cudaError_t jit_compile(struct arena *arena, fatbin_image_list inputs, const struct device *device,
                        struct jit_log *log, struct bytes *code) {
    return run_job(arena, (struct job){.inputs = inputs, .target = device->target.gpu->name}, log,
                   code);
}

cudaError_t jit_compile_kernel(struct arena *arena, const struct fatbin_image *input,
                               const char *kernel, const struct device *device,
                               struct bytes *code) {
    struct job job = {.inputs = {(struct fatbin_image *)input, 1, 1},
                      .target = device->target.gpu->name,
                      .kernel = kernel};
    return run_job(arena, job, NULL, code);
}

cudaError_t jit_compile_overflowing(struct arena *arena, const struct fatbin_image *input,
                                    const char *kernel, const struct device *device,
                                    struct bytes *code) {
    struct job job = {.inputs = {(struct fatbin_image *)input, 1, 1},
                      .target = device->target.gpu->name,
                      .kernel = kernel,
                      .overflows = true};
    return run_job(arena, job, NULL, code);
}
