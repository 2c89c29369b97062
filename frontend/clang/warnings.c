#include "frontend/clang/warnings.h"

#include "frontend/clang/scratch.h"

#include <string.h>

enum warning_trait {
    BY_DEFAULT = 1 << 0,
    ON_DEVICE = 1 << 1,   /* nvcc's own front end gives it, so device code gets it too */
    NEVER_FATAL = 1 << 2, /* under nvcc, GCC would accept some of what Clang finds */
    ABOUT_USE = 1 << 3,   /* see may_be_used */
};

static const struct warning {
    const char *clang;
    const char *gcc;    /* NULL when it is the same */
    const char *groups; /* the -W flags that also switch it */
    unsigned traits;
} warning_table[] = {
    {"#pragma-messages", NULL, "", BY_DEFAULT | NEVER_FATAL},
    {"array-bounds", NULL, " all ", ON_DEVICE},
    {"cast-qual", NULL, "", 0},
    {"char-subscripts", NULL, " all ", 0},
    {"delete-incomplete", NULL, "", BY_DEFAULT},
    {"delete-non-abstract-non-virtual-dtor", "delete-non-virtual-dtor", " all ", 0},
    {"deprecated-declarations", NULL, "", BY_DEFAULT | ON_DEVICE},
    {"division-by-zero", "div-by-zero", "", BY_DEFAULT | ON_DEVICE},
    {"double-promotion", NULL, "", NEVER_FATAL},
    {"float-conversion", NULL, " conversion ", 0},
    {"float-equal", NULL, "", 0},
    {"format", NULL, " all format=1 format=2 ", ON_DEVICE},
    {"format-extra-args", NULL, " all format ", ON_DEVICE},
    {"format-insufficient-args", "format", " all ", ON_DEVICE},
    {"format-security", NULL, " format=2 ", 0},
    {"implicit-fallthrough", NULL, "", NEVER_FATAL},
    {"implicit-int-conversion", "conversion", "", NEVER_FATAL},
    {"logical-op-parentheses", "parentheses", " all ", NEVER_FATAL},
    {"missing-field-initializers", NULL, " extra ", NEVER_FATAL},
    {"non-virtual-dtor", NULL, "", 0},
    {"old-style-cast", NULL, "", NEVER_FATAL},
    {"overloaded-virtual", NULL, "", 0},
    {"parentheses", NULL, " all ", 0},
    {"reorder-ctor", "reorder", " all ", 0},
    {"return-stack-address", "return-local-addr", "", BY_DEFAULT | ON_DEVICE},
    {"return-type", NULL, " all ", BY_DEFAULT | ON_DEVICE},
    {"shadow", NULL, "", 0},
    {"shift-count-overflow", NULL, "", BY_DEFAULT | ON_DEVICE},
    {"shorten-64-to-32", "conversion", "", 0},
    {"sign-compare", NULL, " all extra ", 0},
    {"sign-conversion", NULL, "", NEVER_FATAL},
    {"switch", NULL, " all ", 0},
    {"uninitialized", NULL, " all extra ", NEVER_FATAL},
    {"unused-but-set-variable", NULL, " all unused ", 0},
    {"unused-comparison", "unused-value", " all unused ", 0},
    {"unused-function", NULL, " all unused ", ABOUT_USE},
    {"unused-label", NULL, " all unused ", 0},
    {"unused-local-typedef", "unused-local-typedefs", " all unused ", NEVER_FATAL},
    {"unused-parameter", NULL, " extra ", 0},
    {"unused-result", NULL, "", BY_DEFAULT | ON_DEVICE},
    {"unused-value", NULL, " all unused ", 0},
    {"unused-variable", NULL, " all unused ", ABOUT_USE | NEVER_FATAL},
    {"user-defined-warnings", "lane-mask", "", BY_DEFAULT | ON_DEVICE | NEVER_FATAL},
    {"vla-cxx-extension", "vla", "", 0},
};

/* Part of the message that host_defines.h gives to an ignored error code. */
static const char error_code_text[] = "CUDA error code";
/* Code written for nvcc ignores dozens, which would bury every other message. */
enum { MOST_ERROR_CODES = 3 };
static const char lane_mask_type[] = "'cudaLaneMask_t'";

static const char *gcc_name(const struct warning *warning) {
    return warning->gcc ? warning->gcc : warning->clang;
}

static bool take_prefix(const char **text, const char *prefix) {
    bool has = strncmp(*text, prefix, strlen(prefix)) == 0;
    if (has) *text += strlen(prefix);
    return has;
}

/* As in GCC, a flag that names the warning beats its groups, wherever it stands. */
static enum verdict apply_flags(struct job *job, const struct warning *warning) {
    int by_name = -1, fatal_by_name = -1;
    bool by_group = warning->traits & BY_DEFAULT, all_fatal = false;
    if (job->is_device) by_group = warning->traits & ON_DEVICE;
    LIST_EACH (flag, job->warning_flags) {
        const char *name = *flag;
        if (!take_prefix(&name, "-W")) continue;
        bool on = !take_prefix(&name, "no-"), is_error = take_prefix(&name, "error");
        if (is_error && !take_prefix(&name, "=")) {
            all_fatal = on;
        } else if (strcmp(name, gcc_name(warning)) == 0 || strcmp(name, warning->clang) == 0) {
            if (is_error) fatal_by_name = on;
            if (on || !is_error) by_name = on;
        } else if (strstr(warning->groups,
                          arena_format(job->arena, " %s ", *name ? name : "extra"))) {
            if (on || !is_error) by_group = on;
        }
    }
    if (job->quiet || !(by_name < 0 ? by_group : by_name)) return WARNING_HIDDEN;
    if (job->is_device) return warning->traits & ON_DEVICE ? WARNING_SHOWN : WARNING_HIDDEN;
    bool fatal = fatal_by_name < 0 ? all_fatal : fatal_by_name;
    return fatal && !(warning->traits & NEVER_FATAL) ? WARNING_FATAL : WARNING_SHOWN;
}

void warnings_add_flags(struct job *job, string_list *command) {
    for (size_t i = 0; i < ARRAY_COUNT(warning_table); i++)
        if (apply_flags(job, &warning_table[i]) != WARNING_HIDDEN)
            COMMAND_ADD(job, command, arena_format(job->arena, "-W%s", warning_table[i].clang));
    if (job->is_device && job->native_warp)
        COMMAND_ADD(job, command, "-Wshorten-64-to-32", "-Wimplicit-int-conversion");
}

void warnings_add_preprocessor_flags(struct job *job, string_list *command) {
    /* NVRTC has no host side to show it. */
    unsigned traits = BY_DEFAULT | (job->freestanding ? ON_DEVICE : 0);
    enum verdict verdict = apply_flags(job, &(struct warning){"#warnings", "cpp", "", traits});
    if (verdict != WARNING_HIDDEN)
        COMMAND_ADD(job, command, verdict == WARNING_FATAL ? "-Werror=#warnings" : "-W#warnings");
}

bool warnings_is_excess(struct job *job, const char *text) {
    return strstr(text, error_code_text) && !words_contain(job->warning_flags, "-Wunused-result") &&
           ++job->ignored_error_codes > MOST_ERROR_CODES;
}

void warnings_sum_up(struct job *job) {
    if (job->ignored_error_codes > MOST_ERROR_CODES)
        diag_note(
            job->diag, (struct location){.file = job->input},
            "%u calls ignore a CUDA error code; -Wunused-result shows all, and -Wno-unused-result none",
            job->ignored_error_codes);
}

/* GCC never calls an inline function unused, and never sees the device's uses. */
static bool may_be_used(const struct source *source, const struct token *name) {
    for (const struct token *t = name; !strchr(";{}", t->kind); t--)
        if ((t->kind >= TOKEN_DEVICE && t->kind <= TOKEN_MANAGED) || t->kind == TOKEN_CONSTEXPR ||
            source_spells(source, t, "inline") || source_spells(source, t, "__inline__"))
            return true;
    SOURCE_EACH (token, source)
        if (token->flags & IS_DROPPED && source_same_spelling(source, token, name)) return true;
    return false;
}

enum verdict warnings_judge(struct job *job, const struct source *source, const struct token *token,
                            const char *text, const char **option) {
    if (!token || token->flags & IN_LIBRARY || job->is_device != !!(token->flags & IN_DEVICE_CODE))
        return WARNING_HIDDEN;
    if (job->is_device && job->native_warp && strstr(text, lane_mask_type)) {
        *option = "-Wlane-mask";
        return apply_flags(job, &(struct warning){"lane-mask", NULL, "", ON_DEVICE});
    }
    for (size_t i = 0; i < ARRAY_COUNT(warning_table); i++) {
        const struct warning *warning = &warning_table[i];
        if (strncmp(*option, "-W", 2) != 0 || strcmp(*option + 2, warning->clang) != 0) continue;
        if (warning->traits & ABOUT_USE && !(token->flags & IN_FUNCTION) &&
            may_be_used(source, token))
            return WARNING_HIDDEN;
        *option = arena_format(job->arena, "-W%s", gcc_name(warning));
        enum verdict verdict = apply_flags(job, warning);
        /* Clang checks a template as it reads it, and GCC only what is instantiated. */
        bool gcc_may_accept = token->flags & IN_TEMPLATE || strstr(text, error_code_text);
        return verdict == WARNING_FATAL && gcc_may_accept ? WARNING_SHOWN : verdict;
    }
    return WARNING_HIDDEN;
}
