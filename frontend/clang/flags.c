#include "frontend/clang/flags.h"

#include "support/words.h"

#include <fnmatch.h>
#include <string.h>

enum use { FOR_CODE, FOR_ASSEMBLER, FOR_CLANG, FOR_PREPROCESSOR, FOR_WARNINGS, UNUSED, REFUSED };

#define SETS(name) .field = offsetof(struct job, name)

/* The first row that matches counts. A flag with no row shapes code. */
static const struct flag {
    const char *pattern;
    enum use use;
    bool takes_word, clears;
    size_t field;       /* a bool of the job */
    const char *reason; /* for a refusal */
} flag_table[] = {
    {"-D__CUDACC_RELAXED_CONSTEXPR__*", FOR_PREPROCESSOR, SETS(relaxed_constexpr)},
    {"-DCUDA_API_PER_THREAD_DEFAULT_STREAM*", FOR_PREPROCESSOR, SETS(per_thread_stream)},
    {"@(-[DUI]|-isystem|-iquote|-idirafter|-include|-imacros|-Xpreprocessor)", FOR_PREPROCESSOR,
     .takes_word = true},
    {"@(-[DUI]|-isystem|-iquote|-idirafter|-include|-imacros|-Wp,)*", .use = FOR_PREPROCESSOR},
    {"@(-Xclang|-mllvm)", FOR_CLANG, .takes_word = true},
    {"-f@(bracket-depth|constexpr-steps|template-backtrace-limit)=*", .use = FOR_CLANG},
    {"-gline-tables-only", FOR_CLANG, SETS(host_debug)},
    {"@(-Xassembler|--param|--sysroot|-isysroot|-B)", FOR_CODE, .takes_word = true},
    {"-Wa,*", .use = FOR_ASSEMBLER},
    /* For the link, or for files and messages that nvcc's own options govern. */
    {"@(-Xlinker|-[Llzux]|-M[FTQ])", UNUSED, .takes_word = true},
    {"@(-Wl,*|-[Ll]*|-M*|-shared*|-static*|-rdynamic|?(-no)-pie|-fuse-ld=*|-[cvsCHP]|-pipe)",
     .use = UNUSED},
    {"@(-f?(no-)diagnostics-*|-fmessage-length=*|-fmax-errors=*|-save-temps*)", .use = UNUSED},
    {"@(-f@(error|macro-backtrace)-limit=*|-f?(no-)color-diagnostics|-R*|-Qunused-arguments)",
     .use = UNUSED},
    /* The driver has options of its own for what these mean. */
    {"-f?(no-)@(cuda|gpu)-*", .use = UNUSED},
    /* GCC links the object, and cannot read Clang's form of link-time optimisation. */
    {"@(-flto*|-f?(no-)fat-lto-objects)", .use = UNUSED},
    /* GCC's own tuning, in words that Clang would misread. */
    {"@(-mtune=intel|-fprofile-use?(=*)|-fauto-profile?(=*))", .use = UNUSED},
    /* CFLAGS that a Makefile hands to every compiler. GCC only warns. */
    {"-std=@(c|gnu|iso9899:)[0-9]*", .use = UNUSED},

    {"-w", UNUSED, SETS(quiet)},
    {"@(-W*|?(-)-pedantic*)", .use = FOR_WARNINGS},
    {"-fopenmp?(=*)", UNUSED, SETS(openmp)},
    {"-fno-openmp", UNUSED, SETS(openmp), .clears = true},
    {"-g?(gdb)0", FOR_CODE, SETS(host_debug), .clears = true},
    {"-g@(?(gdb)?([1-3])|dwarf*)", FOR_CODE, SETS(host_debug)},
    {"@(-fopenacc|-fgnu-tm|-fplugin=*)", REFUSED, .reason = "only GCC can compile such code"},
    {"@(?(-)-coverage|-fprofile-arcs|-fprofile-generate*)", REFUSED,
     .reason = "GCC's profiling library cannot serve code that Clang compiles"},
};

static bool matches(const char *pattern, const char *word) {
    return fnmatch(pattern, word, FNM_EXTMATCH) == 0;
}

static const struct flag *find_flag(const char *word) {
    static const struct flag other = {.use = FOR_CODE};
    for (size_t i = 0; i < ARRAY_COUNT(flag_table); i++)
        if (matches(flag_table[i].pattern, word)) return &flag_table[i];
    return &other;
}

/* One flag for each option, so that one which Clang's assembler lacks can be dropped alone. */
static void add_assembler_flags(struct job *job, const char *word) {
    string_list options = words_split(job->arena, word + strlen("-Wa,"), ",");
    LIST_EACH (option, options)
        LIST_PUSH(job->arena, job->code_flags, arena_format(job->arena, "-Wa,%s", *option));
}

bool flags_sort(struct job *job, char **words) {
    string_list unused = {0};
    string_list *lists[] = {[FOR_CODE] = &job->code_flags,
                            [FOR_CLANG] = &job->clang_flags,
                            [FOR_PREPROCESSOR] = &job->preprocessor_flags,
                            [FOR_WARNINGS] = &job->warning_flags,
                            [UNUSED] = &unused};
    for (; *words; words++) {
        const char *word = *words;
        if (strcmp(word, "-D") == 0 && words[1]) word = arena_format(job->arena, "-D%s", *++words);
        const struct flag *flag = find_flag(word);
        if (flag->use == REFUSED)
            return diag_error(job->diag, NOWHERE, "'%s' is not supported for a CUDA source: %s",
                              word, flag->reason);
        if (flag->field) *(bool *)((char *)job + flag->field) = !flag->clears;
        if (flag->use == FOR_ASSEMBLER)
            add_assembler_flags(job, word);
        else
            LIST_PUSH(job->arena, *lists[flag->use], word);
        if (flag->takes_word && words[1]) LIST_PUSH(job->arena, *lists[flag->use], *++words);
    }
    return true;
}

static const struct language_flag {
    const char *pattern;
    const char *for_cc1;  /* NULL when it is spelt the same */
    const char *opposite; /* a pattern of the later flags that undo it */
} language_table[] = {
    {"-std=*", .for_cc1 = NULL},
    {"-f@(?(no-)char8_t|no-sized-deallocation)", .for_cc1 = NULL},
    {"-f@(template-depth|constexpr-depth|constexpr-steps|bracket-depth|pack-struct)=*",
     .for_cc1 = NULL},
    {"-fno-rtti", .opposite = "-frtti"},
    {"-fno-operator-names", .opposite = "-foperator-names"},
    {"-fno-access-control", .opposite = "-faccess-control"},
    {"-fshort-enums", .opposite = "-fno-short-enums"},
    {"-fms-extensions", .opposite = "-fno-ms-extensions"},
    {"-fwrapv", .opposite = "-fno-wrapv"},
    {"-f@(unsigned|no-signed)-char", "-fno-signed-char", "-f@(signed|no-unsigned)-char"},
    {"-fpack-struct", "-fpack-struct=1", "-fno-pack-struct"},
    {"-fshort-wchar", "-fwchar-type=short", "-fno-short-wchar"},
    {"-fshort-wchar", "-fno-signed-wchar", "-fno-short-wchar"},
    {"-faligned-new", "-faligned-allocation", "-fno-aligned-new"},
};

/* GCC's libraries of the sanitizers lack the functions that these parts of Clang's would call. */
static void spare_sanitizers(struct job *job, string_list *flags) {
    bool sanitizes = false;
    LIST_EACH (flag, job->code_flags) sanitizes |= matches("-fsanitize=*", *flag);
    if (sanitizes && !job->clang_dialect)
        words_append(job->arena, flags,
                     WORDS("-fno-sanitize=function", "-mllvm", "-tsan-instrument-memintrinsics=0"));
}

string_list flags_for_code(struct job *job) {
    string_list flags = {0};
    words_append(job->arena, &flags, job->code_flags);
    words_append(job->arena, &flags, job->clang_flags);
    spare_sanitizers(job, &flags);
    return flags;
}

static bool is_undone(const struct language_flag *row, const char **later, const char **end) {
    for (; row->opposite && later < end; later++)
        if (matches(row->opposite, *later)) return true;
    return false;
}

void flags_add_language(struct job *job, string_list *command) {
    string_list flags = flags_for_code(job);
    LIST_EACH (word, flags) {
        for (size_t i = 0; i < ARRAY_COUNT(language_table); i++) {
            const struct language_flag *row = &language_table[i];
            if (matches(row->pattern, *word) &&
                !is_undone(row, word + 1, flags.items + flags.count))
                LIST_PUSH(job->arena, *command, row->for_cc1 ? row->for_cc1 : *word);
        }
    }
}
