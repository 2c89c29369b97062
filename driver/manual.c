#include "driver/manual.h"

#include "driver/options.h"
#include "support/config.h"
#include "support/words.h"

#include <string.h>

enum { HELP_WIDTH = 80, HELP_INDENT = 6 };

#define SUMMARY "compile CUDA for AMD GPUs"

static const char *const introduction[] = {
    "Usage: nvcc [OPTION...] FILE...",
    "Inputs are CUDA (.cu), C and C++ sources, objects and libraries, PTX (.ptx), GPU assembly "
    "(.s) and device code (.cubin, .fatbin). With -x, the name - is standard input.",
    "A value follows a space or =. It may join -D, -U, -I, -L, -l, -O, -t and -isystem directly. "
    "A value shown with ,... is split at commas, except after a backslash or in double quotes. No "
    "shell ever runs.",
    "Clang's and GCC's flags that start with -f, -W, -m or -g, and -pthread, need no -Xcompiler "
    "unless nvcc has an option of that name.",
    "NVCC_PREPEND_FLAGS and NVCC_APPEND_FLAGS add arguments before and after the command line's. "
    "NVCC_CCBIN is the default for -ccbin. CARMINE_TARGETS and CARMINE_CCMAP say which GPUs sm_NN "
    "means. Temporary files go under TMPDIR.",
    "The exit status is 1 for a bad command line, 2 for an error in a CUDA source, and 255 for bad "
    "PTX or an undefined device symbol. A failure writes no output, and an older one stays.",
};

/* Each is a printf format for one text. */
static const struct style {
    const char *title, *paragraph, *heading, *names, *meaning;
    const char *escaped; /* characters that need a backslash before them */
} styles[] = {
    [MANUAL_HELP] = {"nvcc: %s\n", "\n%s\n", "\n%s:\n", "  %s\n", "%s\n", ""},
    [MANUAL_MARKDOWN] = {"# nvcc: %s\n\n<!-- Made from driver/option_table.c by the build target "
                         "nvcc-page. -->\n",
                         "\n%s\n", "\n## %s\n\n| option | meaning |\n|---|---|\n", "| `%s` | ",
                         "%s |\n", "|"},
    [MANUAL_ROFF] = {".TH NVCC 1 \"\" \"Carmine " CARMINE_VERSION
                     "\"\n.SH NAME\nnvcc \\- %s\n.SH DESCRIPTION\n",
                     ".PP\n%s\n", ".SH %s\n", ".TP\n\\fB%s\\fR\n", "%s\n", "-"},
};

static const char *escape(struct arena *arena, const char *text, const char *characters) {
    char *escaped = arena_alloc(arena, 2 * strlen(text) + 1), *end = escaped;
    for (; *text; text++) {
        if (strchr(characters, *text)) *end++ = '\\';
        *end++ = *text;
    }
    return escaped;
}

static const char *wrap(struct arena *arena, const char *text, int indent) {
    string_list words = words_split(arena, text, " ");
    const char *wrapped = "";
    size_t column = HELP_WIDTH;
    LIST_EACH (word, words) {
        bool breaks = column + 1 + strlen(*word) > HELP_WIDTH;
        wrapped = arena_format(arena, "%s%s%*s%s", wrapped, breaks && *wrapped ? "\n" : "",
                               breaks ? indent : 1, "", *word);
        column = (breaks ? (size_t)indent : column + 1) + strlen(*word);
    }
    return wrapped;
}

static const char *render_names(struct arena *arena, const struct option *option) {
    const char *names = option->long_name ? arena_format(arena, "--%s", option->long_name) : "";
    if (option->short_name)
        names = arena_format(arena, "%s%s-%s", names, *names ? ", " : "", option->short_name);
    if (option->kind == VALUE_NONE) return names;
    const char *value = option->value ? option->value : option->choices ? option->choices : "N";
    return arena_format(arena, "%s %s%s", names, value, option->kind >= VALUE_LIST ? ",..." : "");
}

static const char *render_meaning(struct arena *arena, const struct option *option) {
    if (option->help) return option->help;
    if (option->ignored) return arena_format(arena, "Ignored. %s", option->ignored);
    return arena_format(arena, "Refused. %s", option->refused);
}

/* Markdown would take a double underscore for bold type. */
static const char *render_prose(struct arena *arena, enum manual_format format, const char *text,
                                int indent) {
    if (format == MANUAL_HELP) return wrap(arena, text, indent);
    if (format == MANUAL_MARKDOWN && strstr(text, "__")) text = escape(arena, text, "_");
    return escape(arena, text, styles[format].escaped);
}

void manual_print(FILE *stream, enum manual_format format) {
    struct arena arena = {0};
    const struct style *style = &styles[format];
    fprintf(stream, style->title, SUMMARY);
    for (size_t i = 0; i < ARRAY_COUNT(introduction); i++)
        fprintf(stream, style->paragraph, render_prose(&arena, format, introduction[i], 0));
    for (const struct option *option = option_table; option < option_table + option_count;
         option++) {
        if (!option->long_name && !option->short_name) {
            fprintf(stream, style->heading, option->help);
            continue;
        }
        fprintf(stream, style->names, escape(&arena, render_names(&arena, option), style->escaped));
        fprintf(stream, style->meaning,
                render_prose(&arena, format, render_meaning(&arena, option), HELP_INDENT));
    }
    arena_release(&arena);
}
