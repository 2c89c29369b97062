/* What the command line asks for, and the table that describes every option. */
#pragma once

#include "support/diag.h"

/* Of several modes, the one latest in this list wins. */
enum mode {
    MODE_LINK,
    MODE_ARCHIVE,
    MODE_DEVICE_LINK,
    MODE_OBJECT,
    MODE_CXX_TEXT,
    MODE_ASSEMBLY,
    MODE_FATBIN,
    MODE_CUBIN,
    MODE_BITCODE,
    MODE_PTX,
    MODE_PREPROCESS,
    MODE_DEPENDENCIES,
};

/* A text that was not given is NULL. */
struct options {
    enum mode mode;
    bool device_link, no_device_link, device_only, host_only, shared, partial_link, run;
    bool help, version, list_virtual, list_real;
    bool verbose, dry_run, keep, clean, scratch_beside_output, no_warnings;
    bool clang_dialect, forward_to_compiler, forward_to_linker;
    string_list inputs, run_arguments;
    string_list input_languages; /* empty, or one for each input in place of `language` */
    const char *output, *output_folder, *keep_folder, *time_file, *threads, *language;

    bool write_dependencies, user_headers_only, phony_targets;
    const char *dependency_file, *dependency_target;

    const char *host_compiler, *archiver, *standard, *optimization, *random_seed;
    string_list defines, undefines, include_folders, system_folders, pre_includes;
    /* Flags for: all compilers and the link; C++ and CUDA sources; CUDA sources; the link. */
    string_list host_flags, cxx_flags, cuda_flags, link_flags;
    string_list frontend_options, warning_errors;

    const char *runtime, *device_runtime;
    string_list libraries, library_folders, linker_options, archiver_options;

    const char *architecture, *capability_map;
    string_list codes, code_specifications, more_architectures;
    const char *relocatable, *max_registers, *warp_size, *default_stream, *debug_optimized;
    const char *flush_denormals, *precise_divide, *precise_root, *fused_multiply_add;
    bool fast_math, device_debug, line_info, link_time_optimization, resource_usage;
    string_list assembler_options;
};

enum value_kind {
    VALUE_NONE,     /* sets a bool */
    VALUE_TEXT,     /* sets a text; the last one wins */
    VALUE_NUMBER,   /* the same, in digits */
    VALUE_REPEATED, /* adds to a list */
    VALUE_LIST,     /* adds to a list, split at commas */
    VALUE_PATHS,    /* the same, without enclosing double quotes */
    VALUE_WORDS,    /* adds to a list, split at commas and then as a shell would */
    VALUE_FILES,    /* names options files */
};

struct option {
    const char *long_name, *short_name; /* a row with neither is a heading, in `help` */
    enum value_kind kind;
    size_t field;        /* in struct options, or 0 */
    const char *value;   /* what the manual calls the value */
    const char *choices; /* patterns for text_matches, which the manual shows unless `value` */
    const char *joined;  /* patterns of a value that may follow the short name directly */
    const char *flag;    /* adds this, followed by the value, to the list in `field` */
    const char *means;   /* further options that it stands for */
    enum mode mode;
    /* Each row has one of these. */
    const char *help, *ignored, *refused;
};

extern const struct option option_table[];
extern const size_t option_count;

/* Adds `words` to `options`, which starts zeroed, and reads the options files that they name. */
bool options_parse(struct arena *arena, struct diag *diag, string_list words,
                   struct options *options);
bool options_relocatable(const struct options *options);
