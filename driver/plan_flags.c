/* Spells the options for the front end and the host compiler. */
#include "driver/planner.h"

#include "support/config.h"

#include <stdlib.h>

/* Flags that Clang has and GCC lacks. */
#define CLANG_ONLY_FLAGS                                                                           \
    "-ferror-limit=*|-fcolor-diagnostics|-fno-color-diagnostics|-fcuda-*|-fno-cuda-*|-fgpu-*|"     \
    "-fno-gpu-*|-Rpass*|-Qunused-arguments|-fbracket-depth=*|-fconstexpr-steps=*|"                 \
    "-fmacro-backtrace-limit=*|-gline-tables-only"
#define WARNINGS_THAT_CLANG_SHARES "reorder|deprecated-declarations"

string_list plan_host_flags(struct planner *planner, bool for_frontend) {
    const struct options *options = &planner->options;
    bool for_clang = for_frontend || text_matches(path_base(planner->survey.compiler), "*clang*");
    string_list flags = {0};
    /* Whether the text goes into a shared library is said only when it is compiled. */
    if (options->mode == MODE_CXX_TEXT) PLAN_ADD(planner, flags, "-fPIC");
    LIST_EACH (flag, planner->options.host_flags)
        if (for_clang || !text_matches(*flag, CLANG_ONLY_FLAGS)) PLAN_ADD(planner, flags, *flag);
    if (options->optimization)
        PLAN_ADD(planner, flags, PLAN_TEXT(planner, "-O%s", options->optimization));
    if (options->no_warnings) PLAN_ADD(planner, flags, "-w");
    return flags;
}

void plan_add_prefixed(struct planner *planner, string_list *flags, const char *prefix,
                       string_list values) {
    LIST_EACH (value, values) PLAN_ADD(planner, *flags, PLAN_TEXT(planner, "%s%s", prefix, *value));
}

const char *plan_arch_list_macro(struct planner *planner) {
    const char *macro = "-D__CUDA_ARCH_LIST__";
    arch_list named = planner->plan->selection.named;
    LIST_EACH (arch, named)
        macro = PLAN_TEXT(planner, "%s%c%u0", macro, arch == named.items ? '=' : ',', arch->number);
    return macro;
}

static void add_macros(struct planner *planner, string_list *flags) {
    PLAN_ADD(planner, *flags, "-D__CARMINE__", plan_arch_list_macro(planner));
    if (text_equal(planner->options.default_stream, "per-thread"))
        PLAN_ADD(planner, *flags, "-DCUDA_API_PER_THREAD_DEFAULT_STREAM=1");
    if (planner->options.clang_dialect) return;
    PLAN_ADD(planner, *flags, "-D__NVCC__",
             PLAN_TEXT(planner, "-D__CUDACC_VER_MAJOR__=%d", CARMINE_CUDA_MAJOR),
             PLAN_TEXT(planner, "-D__CUDACC_VER_MINOR__=%d", CARMINE_CUDA_MINOR),
             PLAN_TEXT(planner, "-D__CUDACC_VER_BUILD__=%d", CARMINE_CUDA_BUILD),
             PLAN_TEXT(planner, "-D__CUDA_API_VER_MAJOR__=%d", CARMINE_CUDA_MAJOR),
             PLAN_TEXT(planner, "-D__CUDA_API_VER_MINOR__=%d", CARMINE_CUDA_MINOR),
             "-D__NVCC_DIAG_PRAGMA_SUPPORT__=1", "-D__CUDACC_DEVICE_ATOMIC_BUILTINS__=1");
}

static void add_cuda_flags(struct planner *planner, string_list *flags) {
    const struct options *options = &planner->options;
    words_append(planner->arena, flags, options->cuda_flags);
    if (options_relocatable(options)) PLAN_ADD(planner, *flags, "-D__CUDACC_RDC__");
    if (options->device_debug) PLAN_ADD(planner, *flags, "-D__CUDACC_DEBUG__");
    LIST_EACH (kind, planner->options.warning_errors)
        if (text_matches(*kind, WARNINGS_THAT_CLANG_SHARES))
            PLAN_ADD(planner, *flags, PLAN_TEXT(planner, "-Werror=%s", *kind));
}

string_list plan_source_flags(struct planner *planner, const struct unit *unit) {
    const struct options *options = &planner->options;
    enum input_kind kind = unit->input.kind;
    string_list flags = {0};
    if (kind == INPUT_CUDA || kind == INPUT_CXX || text_ends_with(unit->source, ".ii")) {
        if (options->standard)
            PLAN_ADD(planner, flags, PLAN_TEXT(planner, "-std=%s", options->standard));
        words_append(planner->arena, &flags, options->cxx_flags);
    }
    add_macros(planner, &flags);
    if (kind == INPUT_CUDA) add_cuda_flags(planner, &flags);
    words_append(planner->arena, &flags, plan_host_flags(planner, kind == INPUT_CUDA));
    if (options->random_seed && kind != INPUT_CUDA)
        PLAN_ADD(planner, flags, PLAN_TEXT(planner, "-frandom-seed=%s", options->random_seed));

    if (text_equal(unit->input.path, "-")) PLAN_ADD(planner, flags, "-iquote", ".");
    plan_add_prefixed(planner, &flags, "-I", planner->survey.include_folders);
    words_append_each(planner->arena, &flags, "-isystem", planner->survey.system_folders);
    words_append_each(planner->arena, &flags, "-idirafter", planner->survey.last_folders);
    plan_add_prefixed(planner, &flags, "-D", options->defines);
    plan_add_prefixed(planner, &flags, "-U", options->undefines);
    words_append_each(planner->arena, &flags, "-include", options->pre_includes);
    return flags;
}

static bool is_on(const char *given, bool otherwise) {
    return given ? text_equal(given, "true") : otherwise;
}

static bool is_unoptimised(const struct options *options) {
    return options->device_debug && !options->debug_optimized;
}

string_list plan_ptx_options(struct planner *planner) {
    const struct options *options = &planner->options;
    string_list words = {0};
    if (is_unoptimised(options))
        PLAN_ADD(planner, words, "--debug");
    else if (options->line_info || options->device_debug)
        PLAN_ADD(planner, words, "--lineinfo");
    if (!is_on(options->fused_multiply_add, true)) PLAN_ADD(planner, words, "--no-fma");
    if (options->max_registers)
        PLAN_ADD(planner, words, PLAN_TEXT(planner, "--max-registers=%s", options->max_registers));
    return words;
}

string_list plan_frontend_options(struct planner *planner, const struct unit *unit) {
    const struct options *options = &planner->options;
    const struct {
        const char *option;
        bool wanted;
    } switches[] = {
        {"--rdc", options_relocatable(options)},
        {"--ftz", is_on(options->flush_denormals, options->fast_math)},
        {"--approximate-divide", !is_on(options->precise_divide, !options->fast_math)},
        {"--approximate-root", !is_on(options->precise_root, !options->fast_math)},
        {"--fast-math", options->fast_math},
        {"--native-warp", text_equal(options->warp_size, "64")},
        {"--clang-dialect", options->clang_dialect},
        {"--module",
         options->mode == MODE_FATBIN || options->mode == MODE_CUBIN || options->mode == MODE_PTX},
        {"--cxx-text", options->mode == MODE_CXX_TEXT},
    };
    string_list words = {0};
    PLAN_ADD(planner, words, PLAN_TEXT(planner, "--host-compiler=%s", planner->survey.compiler));
    for (size_t i = 0; i < ARRAY_COUNT(switches); i++)
        if (switches[i].wanted) PLAN_ADD(planner, words, switches[i].option);
    words_append(planner->arena, &words, plan_ptx_options(planner));
    if (unit->module_id)
        PLAN_ADD(planner, words, PLAN_TEXT(planner, "--module-id=%s", unit->module_id + 1));
    words_append(planner->arena, &words, options->frontend_options);
    return words;
}
