/* clang++: compiles CUDA in Clang's dialect, with Clang's command line, through nvcc's plan. A
 * command without CUDA goes to the real Clang, since this one may come first in PATH. */
#include "driver/child.h"
#include "driver/driver.h"
#include "driver/report.h"
#include "driver/survey.h"
#include "support/config.h"
#include "support/text.h"
#include "support/words.h"

#include <stdlib.h>
#include <string.h>

#define REAL_CLANG CARMINE_LLVM_ROOT "/bin/clang++"
#define FIELD(name) offsetof(struct options, name)

/* Flags that nvcc's table reads as Clang does. */
#define SHARED_FLAGS                                                                               \
    "-c|-S|-E|-M|-MM|-MD|-MMD|-MP|-O?*|-v|-[#][#][#]|-w|-r|-shared|-save-temps|--cuda-*|"          \
    "--no-cuda-*|--offload-*|-fgpu-*|-fno-gpu-rdc|-fcuda-flush-denormals-to-zero|--warp-size=*"
/* Flags for the compiler whose value is the next word. */
#define FLAGS_WITH_VALUE                                                                           \
    "-Xclang|-Xpreprocessor|-Xassembler|-mllvm|-target|-iquote|-idirafter|-imacros|-isysroot|"     \
    "--sysroot|--param"

/* Flags whose value may join them or follow. Clang splits none at commas. */
static const struct {
    const char *flag;
    size_t list;        /* that takes the value, or 0 */
    const char *option; /* nvcc's name, otherwise */
} valued_flags[] = {
    {"-D", FIELD(defines), NULL},
    {"-U", FIELD(undefines), NULL},
    {"-I", FIELD(include_folders), NULL},
    {"-isystem", FIELD(system_folders), NULL},
    {"-include", FIELD(pre_includes), NULL},
    {"-L", FIELD(library_folders), NULL},
    {"-l", FIELD(libraries), NULL},
    {"-Wl,", FIELD(linker_options), NULL},
    {"-Xlinker", FIELD(linker_options), NULL},
    {"-Xarch_host", FIELD(host_flags), NULL},
    {"-Xcuda-ptxas", 0, "-Xptxas"},
    {"-Xcuda-fatbinary", 0, "-Xfatbin"},
    {"-MF", 0, "-MF"},
    {"-MT", 0, "-MT"},
    {"-MQ", 0, "-MT"},
    {"-o", 0, "-o"},
};

/* In Clang these reach device code too. */
static const struct {
    const char *flags, *option;
} device_twins[] = {
    {"-ffast-math|-Ofast", "--use_fast_math"},
    {"-ffp-contract=off", "-fmad=false"},
    {"-g|-g[1-3]|-gline-tables-only", "-lineinfo"},
};

struct reader {
    struct arena *arena;
    struct options options;
    string_list nvcc_words;
    const char *language;
    bool has_cuda;
};

static void read_input(struct reader *reader, const char *path) {
    enum input_kind kind;
    if (survey_classify(path, reader->language, &kind)) reader->has_cuda |= kind == INPUT_CUDA;
    LIST_PUSH(reader->arena, reader->options.inputs, path);
    LIST_PUSH(reader->arena, reader->options.input_languages, reader->language);
}

/* Returns how many words the flag took, or 0 when it is none of `valued_flags`. */
static int read_valued_flag(struct reader *reader, const char *word, const char *next) {
    for (size_t i = 0; i < ARRAY_COUNT(valued_flags); i++) {
        const char *joined = text_after(word, valued_flags[i].flag);
        const char *value = joined && !*joined ? next : joined;
        if (!value) continue;
        string_list *list = (string_list *)((char *)&reader->options + valued_flags[i].list);
        if (valued_flags[i].list)
            LIST_PUSH(reader->arena, *list, value);
        else
            words_append(reader->arena, &reader->nvcc_words, WORDS(valued_flags[i].option, value));
        return *joined ? 1 : 2;
    }
    return 0;
}

/* Returns how many words it took. */
static int read_argument(struct reader *reader, const char *word, const char *next) {
    struct options *options = &reader->options;
    if (word[0] != '-' || !word[1]) {
        read_input(reader, word);
        return 1;
    }
    if (text_after(word, "-x") && (word[2] || next)) {
        reader->language = word[2] ? word + 2 : next;
        if (text_equal(reader->language, "none")) reader->language = NULL;
        return word[2] ? 1 : 2;
    }
    int taken = read_valued_flag(reader, word, next);
    if (taken) return taken;
    if (next && text_matches(word, FLAGS_WITH_VALUE)) {
        words_append(reader->arena, &options->host_flags, WORDS(word, next));
        return 2;
    }
    for (size_t i = 0; i < ARRAY_COUNT(device_twins); i++)
        if (text_matches(word, device_twins[i].flags))
            LIST_PUSH(reader->arena, reader->nvcc_words, device_twins[i].option);
    if (text_matches(word, SHARED_FLAGS))
        LIST_PUSH(reader->arena, reader->nvcc_words, word);
    else if (text_matches(word, "-std=*|--std=*"))
        options->standard = strchr(word, '=') + 1;
    else if (!text_equal(word, "-Xarch_device"))
        LIST_PUSH(reader->arena, options->host_flags, word);
    return 1;
}

/* Clang reads @FILE, and takes a name that it cannot read as an input. */
static string_list expand_files(struct arena *arena, string_list arguments) {
    string_list words = {0};
    struct bytes text;
    LIST_EACH (word, arguments) {
        if (**word == '@' && file_read(arena, *word + 1, &text))
            words_append(arena, &words, words_split_quoted(arena, text.data, " \t\r\n", "\"'"));
        else
            LIST_PUSH(arena, words, *word);
    }
    return words;
}

/* A link that names a CUDA library must find ours, and may need a device link. */
static bool is_for_us(struct reader *reader) {
    if (reader->has_cuda) return true;
    LIST_EACH (word, reader->nvcc_words)
        if (text_matches(*word, "-c|-S|-E|-M|-MM")) return false;
    return words_contain(reader->nvcc_words, "-fgpu-rdc") ||
           words_contain(reader->options.libraries, "cudart") ||
           words_contain(reader->options.libraries, "cudart_static");
}

static int run(struct arena *arena, string_list arguments) {
    struct reader reader = {.arena = arena};
    string_list words = expand_files(arena, arguments);
    for (size_t i = 0; i < words.count;)
        i +=
            read_argument(&reader, words.items[i], i + 1 < words.count ? words.items[i + 1] : NULL);

    struct diag diag = {0};
    if (!is_for_us(&reader)) {
        string_list command = {0};
        LIST_PUSH(arena, command, REAL_CLANG);
        words_append(arena, &command, arguments);
        child_become(arena, command);
        return !report_failure(&diag, "run", REAL_CLANG);
    }
    reader.options.clang_dialect = true;
    reader.options.host_compiler = REAL_CLANG;
    if (!options_parse(arena, &diag, reader.nvcc_words, &reader.options)) return 1;
    return driver_run(arena, &diag, &reader.options);
}

int main(int argc, char **argv) {
    struct arena arena = {0};
    int status = run(&arena, (string_list){(const char **)argv + 1, argc - 1, 0});
    arena_release(&arena);
    return status;
}
