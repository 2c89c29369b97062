/* Reads a command line by the table. */
#include "driver/options.h"

#include "driver/report.h"
#include "support/file.h"
#include "support/path.h"
#include "support/text.h"
#include "support/words.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

#define BLANKS " \t\r\n"

/* Clang's and GCC's flags that need no -Xcompiler, since none of nvcc's starts this way. */
#define HOST_FLAGS                                                                                 \
    "-f?*|-W?*|-m?*|-g?*|-R?*|-pthread|-pedantic*|-pipe|-rdynamic|-static*|-pie|-no-pie|-s|"       \
    "-nostd*|-stdlib=*|--sysroot=*|--coverage|-Qunused-arguments"
#define LINK_FLAGS "-Wl,*|-fuse-ld=*"

struct parser {
    struct arena *arena;
    struct diag *diag;
    struct options *options;
    string_list open_files, unknown;
};

static bool parse_words(struct parser *parser, string_list words);

static const char *name_of(const struct option *option) {
    return option->long_name ? option->long_name : option->short_name;
}

/* An exact name comes first, so that -lib is not -l with "ib". Sets *value when it is attached. */
static const struct option *find_option(const char *word, const char **value) {
    bool is_long = word[1] == '-';
    const char *name = word + 1 + is_long;
    const struct option *end = option_table + option_count;
    for (const struct option *option = option_table; option < end; option++) {
        const char *own = is_long ? option->long_name : option->short_name;
        const char *rest = own ? text_after(name, own) : NULL;
        if (!rest || (*rest && (*rest != '=' || option->kind == VALUE_NONE))) continue;
        *value = *rest ? rest + 1 : NULL;
        return option;
    }
    for (const struct option *option = option_table; option < end && !is_long; option++) {
        *value = option->joined ? text_after(name, option->short_name) : NULL;
        if (*value && text_matches(*value, option->joined)) return option;
    }
    return NULL;
}

static bool parse_file(struct parser *parser, const char *path) {
    struct bytes text;
    if (!file_read(parser->arena, path, &text))
        return report_failure(parser->diag, "read the options file", path);
    if (strlen(text.data) != text.size)
        return report_fatal(parser->diag, "The options file '%s' is not plain text", path);
    char resolved[PATH_MAX];
    const char *identity = realpath(path, resolved) ? resolved : path;
    if (words_contain(parser->open_files, identity))
        return report_fatal(parser->diag, "The options file '%s' includes itself", path);

    const char *after_mark = text_after(text.data, "\xef\xbb\xbf");
    const char *start = after_mark ? after_mark : text.data;
    LIST_PUSH(parser->arena, parser->open_files, identity);
    bool parsed = parse_words(parser, words_split_quoted(parser->arena, start, BLANKS, "\""));
    parser->open_files.count--;
    return parsed;
}

static string_list split_value(struct arena *arena, enum value_kind kind, const char *value) {
    string_list values = {0};
    if (kind < VALUE_LIST) {
        LIST_PUSH(arena, values, value);
        return values;
    }
    string_list pieces = words_split_commas(arena, value);
    LIST_EACH (piece, pieces) {
        if (kind == VALUE_WORDS)
            words_append(arena, &values, words_split_quoted(arena, *piece, BLANKS, "\"'"));
        else
            LIST_PUSH(arena, values, kind == VALUE_LIST ? *piece : path_unquote(arena, *piece));
    }
    return values;
}

static bool check_value(struct parser *parser, const struct option *option, const char *value) {
    if (option->kind == VALUE_NUMBER && !text_is_number(value))
        return report_fatal(parser->diag, "'%s': expected a number for option '%s'", value,
                            name_of(option));
    if (option->choices && !text_matches(value, option->choices))
        return report_fatal(parser->diag,
                            "Value '%s' is not defined for option '%s', which takes %s", value,
                            name_of(option), option->choices);
    return true;
}

static void store(struct parser *parser, const struct option *option, const char *value) {
    void *field = (char *)parser->options + option->field;
    if (option->flag) {
        const char *flag = arena_format(parser->arena, "%s%s", option->flag, value);
        LIST_PUSH(parser->arena, *(string_list *)field, flag);
    } else if (option->kind == VALUE_NONE) {
        *(bool *)field = true;
    } else if (option->kind == VALUE_TEXT || option->kind == VALUE_NUMBER) {
        const char **text = field;
        if (*text && !text_equal(*text, value) && !parser->options->no_warnings)
            report_warning(parser->diag, "incompatible redefinition for option '%s': '%s' is used",
                           name_of(option), value);
        *text = value;
    } else {
        LIST_PUSH(parser->arena, *(string_list *)field, value);
    }
}

static bool apply(struct parser *parser, const struct option *option, const char *value) {
    if (option->refused)
        return report_fatal(parser->diag, "Option '--%s' is not supported. %s", name_of(option),
                            option->refused);
    if (option->mode > parser->options->mode) parser->options->mode = option->mode;
    string_list values = split_value(parser->arena, option->kind, value);
    LIST_EACH (each, values) {
        if (!check_value(parser, option, *each)) return false;
        if (option->kind == VALUE_FILES && !parse_file(parser, *each)) return false;
        if (option->field) store(parser, option, *each);
    }
    return !option->means || parse_words(parser, words_split(parser->arena, option->means, " "));
}

static bool parse_words(struct parser *parser, string_list words) {
    for (size_t i = 0; i < words.count; i++) {
        const char *word = words.items[i], *value = NULL;
        if (word[0] != '-' || !word[1]) {
            if (*word) LIST_PUSH(parser->arena, parser->options->inputs, word);
            continue;
        }
        const struct option *option = find_option(word, &value);
        if (!option) {
            if (text_matches(word, LINK_FLAGS))
                LIST_PUSH(parser->arena, parser->options->link_flags, word);
            else
                LIST_PUSH(parser->arena, parser->options->host_flags, word);
            if (!text_matches(word, HOST_FLAGS)) LIST_PUSH(parser->arena, parser->unknown, word);
            continue;
        }
        if (option->kind == VALUE_NONE) value = "";
        if (!value && ++i == words.count)
            return report_fatal(parser->diag, "argument expected after '%s'", word);
        if (!apply(parser, option, value ? value : words.items[i])) return false;
    }
    return true;
}

/* The options that allow forwarding may stand after what they forward. */
static bool settle_unknown(struct parser *parser) {
    struct options *options = parser->options;
    if (!parser->unknown.count || options->forward_to_compiler) return true;
    if (!options->forward_to_linker)
        return report_fatal(parser->diag, "Unknown option '%s'", parser->unknown.items[0]);
    string_list kept = {0};
    LIST_EACH (flag, options->host_flags)
        if (!words_contain(parser->unknown, *flag)) LIST_PUSH(parser->arena, kept, *flag);
    options->host_flags = kept;
    words_append(parser->arena, &options->link_flags, parser->unknown);
    return true;
}

/* The options of ptxas that have a twin here. Its others tune NVIDIA's instruction scheduling. */
static bool parse_assembler_options(struct parser *parser) {
    static const struct {
        const char *names, *twin;
        bool has_value;
    } twins[] = {
        {"-v|--verbose", "-res-usage", false},
        {"-lineinfo|--generate-line-info", "-lineinfo", false},
        {"-g|--device-debug", "-G", false},
        {"-maxrregcount|--maxrregcount", "-maxrregcount", true},
        {"-fmad|--fmad", "-fmad", true},
    };
    string_list words = {0}, translated = {0};
    LIST_EACH (given, parser->options->assembler_options)
        words_append(parser->arena, &words, words_split(parser->arena, *given, "="));
    for (size_t i = 0; i < words.count; i++)
        for (size_t row = 0; row < ARRAY_COUNT(twins); row++) {
            if (!text_matches(words.items[i], twins[row].names)) continue;
            LIST_PUSH(parser->arena, translated, twins[row].twin);
            if (twins[row].has_value && i + 1 < words.count)
                LIST_PUSH(parser->arena, translated, words.items[i + 1]);
        }
    return parse_words(parser, translated);
}

bool options_parse(struct arena *arena, struct diag *diag, string_list words,
                   struct options *options) {
    struct parser parser = {.arena = arena, .diag = diag, .options = options};
    if (!parse_words(&parser, words) || !settle_unknown(&parser)) return false;
    if (options->device_only && options->host_only)
        return report_fatal(diag, "--cuda-device-only and --cuda-host-only exclude each other");
    if (options->device_only && options->mode <= MODE_CXX_TEXT) options->mode = MODE_CUBIN;
    return parse_assembler_options(&parser);
}

bool options_relocatable(const struct options *options) {
    if (options->relocatable) return text_equal(options->relocatable, "true");
    return options->link_time_optimization || options->device_link;
}
