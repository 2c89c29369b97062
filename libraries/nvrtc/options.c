#include "libraries/nvrtc/options.h"

#include "support/config.h"

#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* What the words say, before options that imply others are resolved. A switch is "true". */
struct given {
    const char *arch, *standard, *rdc, *debug, *optimize_debug, *lineinfo, *max_registers;
    const char *ftz, *precise_root, *precise_divide, *fma, *fast_math, *link_time, *default_device;
    const char *move_forward, *initializer_list, *syntax_only, *no_source_include, *warp_size;
};

#define SETS(name) .field = offsetof(struct given, name) + 1
#define BOOLEAN "@(true|false)"
#define ANY "?*"

/* A row that neither sets nor passes anything changes no result here, and is ignored. */
static const struct option {
    const char *name, *short_name;
    const char *values; /* a pattern; NULL for a switch */
    size_t field;       /* 1 + an offset in struct given */
    const char *flag;   /* for the front end, followed by the value */
    const char *fixed;  /* what a switch sets, if not "true" */
} option_table[] = {
    {"gpu-architecture", "arch", ANY, SETS(arch)},
    {"std", "std", "c++@(03|11|14|17|20)", SETS(standard)},
    {"define-macro", "D", ANY, .flag = "-D"},
    {"undefine-macro", "U", ANY, .flag = "-U"},
    {"include-path", "I", ANY, .flag = "-I"},
    {"pre-include", "include", ANY, .flag = "-include"},
    {"no-source-include", "no-source-include", SETS(no_source_include)},
    {"disable-warnings", "w", .flag = "-w"},
    {"device-int128", "device-int128", .flag = "-D__CUDACC_RTC_INT128__"},
    {"relocatable-device-code", "rdc", BOOLEAN, SETS(rdc)},
    {"device-c", "dc", SETS(rdc)},
    {"device-w", "dw", SETS(rdc), .fixed = "false"},
    {"extensible-whole-program", "ewp", SETS(rdc)},
    {"dlink-time-opt", "dlto", SETS(link_time)},
    {"device-debug", "G", SETS(debug)},
    {"dopt", "dopt", "on", SETS(optimize_debug)},
    {"generate-line-info", "lineinfo", SETS(lineinfo)},
    {"maxrregcount", "maxrregcount", "+([0-9])", SETS(max_registers)},
    {"ftz", "ftz", BOOLEAN, SETS(ftz)},
    {"prec-sqrt", "prec-sqrt", BOOLEAN, SETS(precise_root)},
    {"prec-div", "prec-div", BOOLEAN, SETS(precise_divide)},
    {"fmad", "fmad", BOOLEAN, SETS(fma)},
    {"use_fast_math", "use_fast_math", SETS(fast_math)},
    {"device-as-default-execution-space", "default-device", SETS(default_device)},
    {"builtin-move-forward", "builtin-move-forward", BOOLEAN, SETS(move_forward)},
    {"builtin-initializer-list", "builtin-initializer-list", BOOLEAN, SETS(initializer_list)},
    {"fdevice-syntax-only", "fdevice-syntax-only", SETS(syntax_only)},
    {"warp-size", "warp-size", "@(32|64)", SETS(warp_size)},
    {"ptxas-options", "Xptxas", .values = ANY},
    {"Ofast-compile", "Ofc", .values = "@(0|min|mid|max)"},
    {"split-compile", "split-compile", .values = "+([0-9])"},
    {"jump-table-density", "jtd", .values = "+([0-9])"},
    {"optimization-info", "opt-info", .values = "inline"},
    {"frandom-seed", "frandom-seed", .values = ANY},
    {"modify-stack-limit", "modify-stack-limit", .values = BOOLEAN},
    {"device-stack-protector", "device-stack-protector", .values = "false"},
    {"brief-diagnostics", "brief-diag", .values = BOOLEAN},
    {"diag-error", "diag-error", .values = ANY},
    {"diag-suppress", "diag-suppress", .values = ANY},
    {"diag-warn", "diag-warn", .values = ANY},
    {"pch-dir", "pch-dir", .values = ANY},
    {"pch-verbose", "pch-verbose", .values = BOOLEAN},
    {"pch-messages", "pch-messages", .values = BOOLEAN},
    {"create-pch", "create-pch", .values = ANY},
    {"use-pch", "use-pch", .values = ANY},
    {"instantiate-templates-in-pch", "instantiate-templates-in-pch", .values = BOOLEAN},
    {"pch", .short_name = "pch"},
    {"display-error-number", .short_name = "err-no"},
    {"no-display-error-number", .short_name = "no-err-no"},
    {"extra-device-vectorization", .short_name = "extra-device-vectorization"},
    {"gen-opt-lto", .short_name = "gen-opt-lto"},
    {"minimal", .short_name = "minimal"},
    {"no-cache", .short_name = "no-cache"},
    {"restrict", .short_name = "restrict"},
    {"Wno-deprecated-gpu-targets", .short_name = "Wno-deprecated-gpu-targets"},
};

const char *options_absolute(struct arena *arena, const char *path) {
    char *here = *path == '/' ? NULL : getcwd(NULL, 0);
    if (here) path = arena_format(arena, "%s/%s", here, path);
    free(here);
    return path;
}

/* What follows the option's name in `word`, or NULL. A value of a one-letter name may touch it. */
static const char *after_name(const struct option *option, const char *word) {
    bool is_long = strncmp(word, "--", 2) == 0;
    const char *name = is_long ? option->name : option->short_name, *rest = word + 1 + is_long;
    if (*word != '-' || strncmp(rest, name, strlen(name)) != 0) return NULL;
    rest += strlen(name);
    if (!option->values) return *rest ? NULL : rest;
    if (*rest == '=') return rest + 1;
    return !*rest || *rest == ' ' || !name[1] ? rest + strspn(rest, " ") : NULL;
}

static void apply(struct arena *arena, const struct option *option, const char *value,
                  struct given *given, struct options *options) {
    if (option->field)
        *(const char **)((char *)given + option->field - 1) = option->values  ? value
                                                              : option->fixed ? option->fixed
                                                                              : "true";
    if (!option->flag) return;
    LIST_PUSH(arena, options->flags, option->flag);
    if (option->values)
        LIST_PUSH(arena, options->flags,
                  strcmp(option->flag, "-I") == 0 ? options_absolute(arena, value) : value);
}

static bool is_on(const char *given, bool otherwise) {
    return given ? strcmp(given, "true") == 0 : otherwise;
}

static void resolve(struct arena *arena, const struct given *given, struct options *options) {
    bool fast = given->fast_math, debug = given->debug && !given->optimize_debug;
    options->link_time = given->link_time;
    options->relocatable = is_on(given->rdc, false) || options->link_time;
    options->has_machine_code = strncmp(options->arch, "compute_", 8) != 0 && !options->link_time;
    options->syntax_only = given->syntax_only;
    options->no_source_include = given->no_source_include;
    const struct {
        const char *word;
        bool wanted;
    } switches[] = {
        {"--rdc", options->relocatable},
        {"--debug", debug},
        {"--lineinfo", !debug && (given->lineinfo || given->debug)},
        {"--ftz", is_on(given->ftz, fast)},
        {"--approximate-divide", !is_on(given->precise_divide, !fast)},
        {"--approximate-root", !is_on(given->precise_root, !fast)},
        {"--fast-math", fast},
        {"--no-fma", !is_on(given->fma, true)},
        {"--default-device", given->default_device},
        {"--native-warp", strcmp(given->warp_size, "64") == 0},
        {arena_format(arena, "--max-registers=%s", given->max_registers), true},
        {arena_format(arena, "--arch=%s", cuda_arch_name(arena, options->compiled_as)), true},
        {"-D__CUDACC_RDC__", options->relocatable},
        {"-D__CUDACC_DEBUG__", given->debug},
        {"-D__NV_BUILTIN_MOVE_FORWARD", is_on(given->move_forward, true)},
        {"-D__NV_BUILTIN_INITIALIZER_LIST", is_on(given->initializer_list, true)},
        {arena_format(arena, "-std=%s", given->standard), true},
        {arena_format(arena, "-D__CUDA_ARCH_LIST__=%u0", options->compiled_as.number), true},
        {arena_format(arena, "-D__CUDACC_VER_MAJOR__=%d", CARMINE_CUDA_MAJOR), true},
        {arena_format(arena, "-D__CUDACC_VER_MINOR__=%d", CARMINE_CUDA_MINOR), true},
        {arena_format(arena, "-D__CUDACC_VER_BUILD__=%d", CARMINE_CUDA_BUILD), true},
        {"-D__CUDACC_RTC__", true},
        {"-D__CUDACC_RELAXED_CONSTEXPR__", true},
        {"-D__NVCC__", true},
        {"-D__NVCC_DIAG_PRAGMA_SUPPORT__", true},
        {"-D__CARMINE__", true},
    };
    for (size_t i = 0; i < ARRAY_COUNT(switches); i++) {
        string_list *list = switches[i].word[1] == '-' ? &options->frontend : &options->flags;
        if (switches[i].wanted) LIST_PUSH(arena, *list, switches[i].word);
    }
}

bool options_parse(struct workshop *shop, int count, const char *const *words,
                   struct options *options) {
    struct given given = {
        .arch = "compute_75", .standard = "c++17", .max_registers = "0", .warp_size = "32"};
    for (int i = 0; i < count; i++) {
        const char *word = words[i] + strspn(words[i], " "), *value = NULL;
        const struct option *option = option_table;
        while (option < option_table + ARRAY_COUNT(option_table) &&
               !(value = after_name(option, word)))
            option++;
        if (!*word) continue;
        if (!value)
            return workshop_log(shop, "nvrtc: error: unknown or unsupported option '%s'", word);
        if (option->values && !*value && i + 1 < count) value = words[++i];
        if (option->values && fnmatch(option->values, value, FNM_EXTMATCH) != 0)
            return workshop_log(shop, "nvrtc: error: '%s' is no value for --%s", value,
                                option->name);
        apply(shop->arena, option, value, &given, options);
    }
    options->arch = given.arch;
    if (!workshop_reads_arch(given.arch, &options->compiled_as))
        return workshop_log(shop, "nvrtc: error: '%s' is no value for --gpu-architecture",
                            given.arch);
    resolve(shop->arena, &given, options);
    return true;
}
