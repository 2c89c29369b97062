#include "frontend/clang/clang.h"

#include "frontend/clang/flags.h"
#include "frontend/clang/warnings.h"
#include "frontend/tokens/layers.h"
#include "support/portable.h"
#include "support/process.h"
#include "support/text.h"
#include "support/toolkit.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#define HOST_TRIPLE "x86_64-unknown-linux-gnu"

bool clang_show_outcome(struct job *job, struct outcome outcome) {
    for (const char *line = outcome.errors.data; *line;) {
        size_t length = strcspn(line, "\n");
        bool is_summary = *line >= '1' && *line <= '9' && memmem(line, length, " generated", 10);
        if (!is_summary) fprintf(stderr, "%.*s\n", (int)length, line);
        line += length + (line[length] == '\n');
    }
    int signal = outcome.status - PROCESS_KILLED;
    if (signal > 0)
        diag_error(job->diag, NOWHERE, "Clang died of signal %d (%s) on '%s'", signal,
                   strsignal(signal), job->input);
    else if (outcome.status > 1)
        diag_error(job->diag, NOWHERE, "Clang stopped with status %d on '%s'", outcome.status,
                   job->input);
    return outcome.status == 0;
}

/* The host compiler has accepted every code flag, so one that Clang does not know is GCC's own
 * tuning. Returns whether there was one. */
static bool forget_rejected_flags(struct job *job, const char *errors) {
    size_t kept = 0, count = job->code_flags.count;
    for (size_t i = 0; i < count; i++) {
        const char *flag = job->code_flags.items[i];
        const char *for_assembler = text_after(flag, "-Wa,");
        const char *quoted = for_assembler
                                 ? arena_format(job->arena, "'%s' to option '-Wa,'", for_assembler)
                                 : arena_format(job->arena, "'%s'", flag);
        const char *found = strstr(errors, quoted), *line = found;
        while (line && line > errors && line[-1] != '\n') line--;
        if (!found || job->clang_dialect || !text_after(line, "clang: error: un"))
            job->code_flags.items[kept++] = flag;
    }
    job->code_flags.count = kept;
    return kept < count;
}

/* Runs Clang's driver, which translates the host's flags, with `words` after those. */
static struct outcome run_driver(struct job *job, string_list words, const struct bytes *input) {
    struct outcome outcome;
    do {
        string_list command = {0};
        COMMAND_ADD(job, &command, CARMINE_CLANG, "--no-default-config", "--cuda-path=/dev/null",
                    "-fno-crash-diagnostics", "-Wno-everything", "-fno-strict-aliasing");
        if (job->standard) COMMAND_ADD(job, &command, job->standard);
        words_append(job->arena, &command, flags_for_code(job));
        words_append(job->arena, &command, words);
        COMMAND_ADD(job, &command, "-o", "-");
        outcome = scratch_run(job, command, input);
    } while (outcome.status == 1 && forget_rejected_flags(job, outcome.errors.data));
    return outcome;
}

static void add_device_macros(struct job *job, string_list *command) {
    char *suffix;
    unsigned long arch = strtoul(job->arch, &suffix, 10);
    COMMAND_ADD(job, command, arena_format(job->arena, "-D__CUDA_ARCH__=%lu0", arch),
                "-DCUDA_DOUBLE_MATH_FUNCTIONS");
    if (*suffix)
        COMMAND_ADD(job, command,
                    arena_format(job->arena, "-D__CUDA_ARCH_FAMILY_SPECIFIC__=%lu0", arch));
    if (*suffix == 'a')
        COMMAND_ADD(job, command, arena_format(job->arena, "-D__CUDA_ARCH_SPECIFIC__=%lu0", arch),
                    arena_format(job->arena, "-D__CUDA_ARCH_FEAT_SM%lu_ALL", arch));
}

/* Clang would take a full disk for a crash of its own. */
static bool write_depfile(struct job *job, struct scratch *rule) {
    return file_write(job->depfile, scratch_take(job, rule)) ||
           diag_error(job->diag, NOWHERE, "cannot write '%s': %s", job->depfile, strerror(errno));
}

/* Both sides are preprocessed as the host's C++, as nvcc does it. */
static string_list preprocessor_words(struct job *job) {
    string_list words = {0};
    COMMAND_ADD(job, &words, "-E", "-nostdinc", "-D__CUDACC__");
    if (job->clang_dialect) COMMAND_ADD(job, &words, "-D__CUDA__");
    if (job->openmp) COMMAND_ADD(job, &words, "-fopenmp=libomp", "-fopenmp-version=45");
    if (job->ftz) COMMAND_ADD(job, &words, "-D__CARMINE_FTZ__");
    if (job->native_warp) COMMAND_ADD(job, &words, "-D__CARMINE_NATIVE_WARP__");
    if (job->is_device) add_device_macros(job, &words);
    warnings_add_preprocessor_flags(job, &words);
    words_append(job->arena, &words, job->host_macros);
    if (job->freestanding)
        COMMAND_ADD(job, &words, "-I", toolkit_path(job->arena, "include/carmine/rtc"));
    const char *first =
        job->freestanding ? "include/carmine/freestanding.h" : "include/carmine/host_compiler.h";
    COMMAND_ADD(job, &words, "-include", toolkit_path(job->arena, first), "-include",
                toolkit_path(job->arena, "include/cuda_runtime.h"), "-include",
                toolkit_path(job->arena, PRELUDE));
    words_append(job->arena, &words, job->preprocessor_flags);
    words_append(job->arena, &words, job->host_folders);
    /* The checked printf and memcpy are the host's. */
    if (job->is_device) COMMAND_ADD(job, &words, "-Wp,-U_FORTIFY_SOURCE");
    return words;
}

bool clang_preprocess_with_implied_headers(struct job *job, struct bytes *text) {
    string_list words = preprocessor_words(job);
    COMMAND_ADD(job, &words, "-D__CARMINE_IMPLIED_HEADERS", "-x", "c++", job->input);
    struct outcome outcome = run_driver(job, words, NULL);
    *text = outcome.output;
    return outcome.status == 0;
}

bool clang_preprocess(struct job *job, struct bytes *text) {
    string_list words = preprocessor_words(job);
    struct scratch rule = {0};
    if (job->depfile && !scratch_create(job, &rule)) return false;
    if (job->depfile)
        COMMAND_ADD(job, &words, job->user_headers ? "-MMD" : "-MD", "-MF", rule.path, "-MQ",
                    job->output);
    COMMAND_ADD(job, &words, "-x", "c++", job->input);
    struct outcome outcome = run_driver(job, words, NULL);
    *text = outcome.output;
    return clang_show_outcome(job, outcome) && (!job->depfile || write_depfile(job, &rule));
}

/* As HIP, because as CUDA Clang cannot emit a host function's launch for the device. The processor
 * only has to be new enough for every attribute. */
static void add_device_flags(struct job *job, string_list *flags) {
    COMMAND_ADD(job, flags, "-triple", PORTABLE_TRIPLE, "-aux-triple", HOST_TRIPLE, "-target-cpu",
                "sm_90", "-fcuda-is-device", "-fhip-new-launch-api", "-fcheck-new",
                "-fno-threadsafe-statics", "-fcxx-exceptions", "-fexceptions",
                "-fgnuc-version=4.2.1", "-O3", "-funroll-loops", "-relaxed-aliasing",
                "-complex-range=improved", "-no-enable-noundef-analysis", "-disable-free",
                "-disable-llvm-verifier", "-discard-value-names", "-fdebug-compilation-dir=.",
                "-dwarf-version=4", "-Wno-everything", job->standard);
    COMMAND_ADD(job, flags, job->no_fma ? "-ffp-contract=off" : "-ffp-contract=fast",
                job->debug ? "-debug-info-kind=constructor" : "-debug-info-kind=line-tables-only");
    if (!job->short_long_double) COMMAND_ADD(job, flags, "-mlong-double-128");
    flags_add_language(job, flags);
}

/* The SDK version chooses the launch and registration calls. The fat binary comes later. */
static void add_host_flags(struct job *job, string_list *flags) {
    COMMAND_ADD(job, flags, "-aux-triple", PORTABLE_TRIPLE, "-target-sdk-version=12.8",
                "-fcuda-include-gpubinary", "/dev/null");
    /* Programs tested under GCC survive signed overflows that Clang's optimiser would exploit. */
    COMMAND_ADD(job, flags, "-fwrapv");
    if (job->per_thread_stream) COMMAND_ADD(job, flags, "-fgpu-default-stream=per-thread");
    if (job->openmp) COMMAND_ADD(job, flags, "-fopenmp");
}

/* --hipstdpar lets a kernel call what Clang takes for host functions, and emits those for the
 * device. */
static string_list cc1_flags(struct job *job, struct clang_request request) {
    string_list flags = {0};
    (job->is_device ? add_device_flags : add_host_flags)(job, &flags);
    COMMAND_ADD(job, &flags, "--hipstdpar", "-fno-strict-return", "-disable-llvm-passes",
                "-fno-caret-diagnostics", "-ferror-limit", "100");
    if (!job->clang_dialect) COMMAND_ADD(job, &flags, "-fno-cuda-host-device-constexpr");
    if (job->rdc) COMMAND_ADD(job, &flags, "-fgpu-rdc", CLANG_UNIT_ID);
    if (request.delays_templates) COMMAND_ADD(job, &flags, "-fdelayed-template-parsing");
    if (request.instantiates_early) COMMAND_ADD(job, &flags, "-fpch-instantiate-templates");
    /* Headers that were read from standard input in one folder would share one text. */
    if (request.makes_header)
        COMMAND_ADD(job, &flags, "-working-directory",
                    arena_format(job->arena, "/layer-%u", request.layer));
    if (request.header_path)
        COMMAND_ADD(job, &flags, "-include-pch", request.header_path, "-fno-validate-pch");
    warnings_add_flags(job, &flags);
    return flags;
}

string_list clang_settings(struct job *job, struct clang_request request) {
    string_list settings = cc1_flags(job, request);
    COMMAND_ADD(job, &settings, job->standard);
    if (!job->is_device) words_append(job->arena, &settings, flags_for_code(job));
    return settings;
}

struct outcome clang_compile(struct job *job, struct clang_request request) {
    const char *slash = strrchr(job->input, '/');
    string_list flags = cc1_flags(job, request), words = {0};
    COMMAND_ADD(job, &flags, "-serialize-diagnostic-file", request.messages_path);
    if (request.makes_header)
        COMMAND_ADD(job, &flags, "-emit-pch", "-fno-pch-timestamp");
    else
        COMMAND_ADD(job, &flags, "-main-file-name", slash ? slash + 1 : job->input,
                    "-emit-llvm-bc");
    if (job->is_device) {
        COMMAND_ADD(job, &words, CARMINE_CLANG, "-cc1");
        words_append(job->arena, &words, flags);
        COMMAND_ADD(job, &words, "-x", "hip-cpp-output", "-", "-o", "-");
        return scratch_run(job, words, &request.text);
    }
    LIST_EACH (flag, flags) COMMAND_ADD(job, &words, "-Xclang", *flag);
    if (!job->host_debug) COMMAND_ADD(job, &words, "-gdwarf-4", "-gline-tables-only");
    COMMAND_ADD(job, &words, "--cuda-host-only", "--no-offload-new-driver", "-nocudainc",
                "-nocudalib", "-emit-llvm", "-c", "-x", "cuda-cpp-output", "-");
    return run_driver(job, words, &request.text);
}

bool clang_make_object(struct job *job, struct bytes bitcode, struct bytes *object) {
    string_list words = {0};
    /* The text is for the host compiler's assembler, which may be GNU's. */
    if (job->cxx_text) COMMAND_ADD(job, &words, "-fno-integrated-as");
    COMMAND_ADD(job, &words, job->cxx_text ? "-S" : "-c", "-x", "ir", "-");
    struct outcome outcome = run_driver(job, words, &bitcode);
    *object = outcome.output;
    return clang_show_outcome(job, outcome);
}
