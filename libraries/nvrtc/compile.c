/* One compilation: the program's texts become files, which the front end and codegen read. */
#include "libraries/nvrtc/log.h"
#include "libraries/nvrtc/options.h"
#include "libraries/nvrtc/program.h"
#include "support/name_expression.h"
#include "support/toolkit.h"

#include <stdint.h>
#include <string.h>

static size_t parent_steps(const char *name) {
    size_t steps = 0;
    for (const char *c = name; (c = strstr(c, "..")); c += 2) steps++;
    return steps;
}

/* Where the source lies: deep enough that no header's name leads out of the workshop. */
static const char *source_folder(nvrtcProgram program) {
    const char *folder = "source";
    size_t depth = 0;
    LIST_EACH (header, program->headers)
        for (; depth < parent_steps(header->name); depth++)
            folder = arena_format(&program->arena, "%s/source", folder);
    return folder;
}

/* Messages and __FILE__ show this name. */
static const char *source_name(nvrtcProgram program) {
    const char *name = program->name, *slash = strrchr(name, '/');
    if (slash && (*name == '/' || parent_steps(name))) name = slash + 1;
    if (!*name || name[strlen(name) - 1] == '/' || !name[strspn(name, ".")])
        return "default_program";
    return *name == '-' ? arena_format(&program->arena, "./%s", name) : name;
}

static struct bytes whole_source(nvrtcProgram program) {
    struct arena *arena = &program->arena;
    const char *names = "";
    LIST_EACH (expression, program->expressions) {
        size_t index = expression - program->expressions.items;
        names = arena_format(arena,
                             "%s\n#line %zu \"" NAME_EXPRESSION_FILE "\"\n"
                             "__device__ const volatile void *" NAME_EXPRESSION_VARIABLE
                             " = (const volatile void *)(%s);",
                             names, index + 1, index, expression->text);
    }
    const char *text = arena_format(arena, "%s\n%s\n", program->source, names);
    return (struct bytes){text, strlen(text)};
}

/* A header with an absolute name is written inside the workshop too, and mapped to that name. */
static bool write_texts(nvrtcProgram program, const char *folder, string_list *flags) {
    struct arena *arena = &program->arena;
    LIST_EACH (header, program->headers) {
        const char *name = arena_format(arena, "%s/%s", folder, header->name);
        if (!workshop_write(&program->shop, name,
                            (struct bytes){header->text, strlen(header->text)}))
            return false;
        if (*header->name != '/') continue;
        const char *map =
            arena_format(arena, "%s;%s", header->name, workshop_path(&program->shop, name));
        string_list words = WORDS("-Xpreprocessor", "-remap-file", "-Xpreprocessor", map);
        LIST_EACH (word, words) LIST_PUSH(arena, *flags, *word);
    }
    return workshop_write(&program->shop,
                          arena_format(arena, "%s/%s", folder, source_name(program)),
                          whole_source(program));
}

/* Static names of two programs must differ when they are linked. */
static const char *module_id(nvrtcProgram program, const struct options *options) {
    string_list texts = WORDS(program->name, program->source), lists[] = {texts, options->flags};
    uint64_t hash = 0;
    for (size_t i = 0; i < ARRAY_COUNT(lists); i++)
        LIST_EACH (text, lists[i])
            for (const char *c = *text; *c; c++) hash = (hash ^ (uint8_t)*c) * 0x100000001b3;
    return arena_format(&program->arena, "--module-id=%016jx", (uintmax_t)hash);
}

static string_list search_flags(nvrtcProgram program, const struct options *options) {
    struct arena *arena = &program->arena;
    const char *slash = strrchr(program->name, '/');
    string_list flags = {0};
    if (!options->no_source_include) {
        LIST_PUSH(arena, flags, "-idirafter");
        LIST_PUSH(arena, flags,
                  options_absolute(arena, arena_copy(arena, program->name,
                                                     slash ? slash + 1 - program->name : 0)));
    }
    LIST_PUSH(arena, flags, arena_format(arena, "-isystem%s", toolkit_path(arena, "include/cccl")));
    LIST_PUSH(arena, flags, arena_format(arena, "-I%s", toolkit_path(arena, "include")));
    return flags;
}

static bool run_frontend(nvrtcProgram program, const struct options *options, const char *output,
                         struct bytes *bitcode) {
    struct arena *arena = &program->arena;
    struct workshop *shop = &program->shop;
    const char *folder = source_folder(program), *names = workshop_path(shop, "names");
    string_list mappings = {0}, arguments = {0};
    if (!write_texts(program, folder, &mappings)) return false;
    string_list parts[] = {
        WORDS("device", source_name(program), "-o", output, "--freestanding", "--module",
              module_id(program, options),
              arena_format(arena, "--folder=%s", workshop_path(shop, folder)),
              arena_format(arena, "--names=%s", names)),
        options->frontend,
        WORDS("--", "-I."),
        mappings,
        options->flags,
        search_flags(program, options),
    };
    for (size_t i = 0; i < ARRAY_COUNT(parts); i++)
        LIST_EACH (word, parts[i]) LIST_PUSH(arena, arguments, *word);
    struct bytes lines;
    if (!workshop_run(shop, TOOLKIT_FRONTEND, arguments, output, bitcode) ||
        !file_read(arena, names, &lines))
        return false;
    LIST_EACH (expression, program->expressions) {
        size_t length = strcspn(lines.data, "\n");
        if (!length) return workshop_log(shop, "error: '%s' has no lowered name", expression->text);
        expression->lowered = arena_copy(arena, lines.data, length);
        lines.data += length + 1;
    }
    return true;
}

static bool is_cancelled(nvrtcProgram program) {
    return program->cancels && program->cancels(program->payload, NULL);
}

static nvrtcResult run_steps(nvrtcProgram program, const struct options *options) {
    struct workshop *shop = &program->shop;
    const char *path = workshop_path(shop, "device.bc");
    struct bytes bitcode;
    if (is_cancelled(program)) return NVRTC_ERROR_CANCELLED;
    if (!run_frontend(program, options, path, &bitcode)) return NVRTC_ERROR_COMPILATION;
    if (options->syntax_only) return NVRTC_SUCCESS;
    if (options->link_time) program->link_time_ir = bitcode;
    if (!workshop_make_ptx(shop, WORDS(path), &program->ptx)) return NVRTC_ERROR_COMPILATION;
    if (is_cancelled(program)) return NVRTC_ERROR_CANCELLED;
    if (options->has_machine_code &&
        !workshop_make_cubin(shop, options->arch, options->relocatable, &program->cubin))
        return NVRTC_ERROR_COMPILATION;
    return NVRTC_SUCCESS;
}

static void forget_results(nvrtcProgram program) {
    program->ptx = (struct bytes){"", 1};
    program->cubin = program->link_time_ir = (struct bytes){"", 0};
    LIST_EACH (expression, program->expressions) expression->lowered = NULL;
}

nvrtcResult program_compile(nvrtcProgram program, int count, const char *const *words) {
    struct options options = {0};
    program->shop.log = "";
    forget_results(program);
    if (!options_parse(&program->shop, count, words, &options)) return NVRTC_ERROR_INVALID_OPTION;
    if (!workshop_open(&program->shop)) return NVRTC_ERROR_INTERNAL_ERROR;
    program->is_compiled = true;
    nvrtcResult result = run_steps(program, &options);
    workshop_close(&program->shop);
    program->shop.log =
        log_arrange(&program->arena, program->shop.log, source_name(program), program->name);
    if (result != NVRTC_SUCCESS) forget_results(program);
    return result;
}
