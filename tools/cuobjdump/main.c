/* cuobjdump: lists, extracts and disassembles device code. */
#include "tools/cuobjdump/image.h"

#include "support/config.h"

#include <getopt.h>
#include <string.h>

enum switch_id {
    LIST_ELF,
    LIST_PTX,
    EXTRACT_ELF,
    EXTRACT_PTX,
    DUMP_SASS,
    DUMP_PTX,
    DUMP_ELF,
    DUMP_SYMBOLS,
    DUMP_RESOURCES,
    ARCHITECTURE,
    FUNCTION,
    ALL_FATBINS,
    HELP,
    VERSION,
    SWITCH_COUNT,
};

static const struct {
    const char *long_name, *short_name, *value, *help;
} switches[SWITCH_COUNT] = {
    [LIST_ELF] = {"list-elf", "lelf", NULL, "List the code objects."},
    [LIST_PTX] = {"list-ptx", "lptx", NULL, "List the portable code."},
    [EXTRACT_ELF] = {"extract-elf", "xelf", "NAME|all",
                     "Write code objects whose names hold NAME."},
    [EXTRACT_PTX] = {"extract-ptx", "xptx", "NAME|all", "The same for portable code."},
    [DUMP_SASS] = {"dump-sass", "sass", NULL, "Disassemble the machine code."},
    [DUMP_PTX] = {"dump-ptx", "ptx", NULL, "Print the portable code, as LLVM IR or PTX."},
    [DUMP_ELF] = {"dump-elf", "elf", NULL, "Print the code objects' headers and metadata."},
    [DUMP_SYMBOLS] = {"dump-elf-symbols", "symbols", NULL, "Print their symbols."},
    [DUMP_RESOURCES] = {"dump-resource-usage", "res-usage", NULL,
                        "Print each kernel's registers and memory."},
    [ARCHITECTURE] = {"gpu-architecture", "arch", "GPU|sm_NN", "Take only this one's images."},
    [FUNCTION] = {"function", "fun", "NAME,...", "With -sass and -res-usage, only these."},
    [ALL_FATBINS] = {"all-fatbin", "all", NULL, "Include relocatable code, as always."},
    [HELP] = {"help", "h", NULL, "List the options."},
    [VERSION] = {"version", "V", NULL, "Print the version."},
};

struct request {
    struct arena arena;
    struct diag diag;
    bool given[SWITCH_COUNT];
    string_list values[SWITCH_COUNT];
};

static void print_help(void) {
    fputs("Usage: cuobjdump [OPTION...] FILE...\n"
          "A file is an object, archive, library, program, fat binary or code object.\n\n",
          stdout);
    for (size_t i = 0; i < SWITCH_COUNT; i++)
        printf("  --%s, -%s %s\n      %s\n", switches[i].long_name, switches[i].short_name,
               switches[i].value ? switches[i].value : "", switches[i].help);
}

static bool parse(struct request *request, int argc, char **argv) {
    struct option table[2 * SWITCH_COUNT + 1] = {0};
    for (int i = 0; i < 2 * SWITCH_COUNT; i++) {
        int id = i / 2;
        table[i] = (struct option){i % 2 ? switches[id].short_name : switches[id].long_name,
                                   switches[id].value != NULL, NULL, id};
    }
    for (int id; (id = getopt_long_only(argc, argv, "", table, NULL)) != -1;) {
        if (id >= SWITCH_COUNT) return false;
        request->given[id] = true;
        for (char *rest = optarg; rest;)
            LIST_PUSH(&request->arena, request->values[id], (const char *)strsep(&rest, ","));
    }
    return true;
}

static bool is_extracted(string_list names, const struct image *image) {
    LIST_EACH (name, names)
        if (strcmp(*name, "all") == 0 || strstr(image->name, *name)) return true;
    return false;
}

/* A processor's name stands for all of its target IDs. */
static bool is_selected(string_list architectures, const struct image *image) {
    LIST_EACH (name, architectures) {
        size_t length = strlen(*name);
        if (strncmp(image->architecture, *name, length) == 0 &&
            strchr(":", image->architecture[length]))
            return true;
    }
    return !architectures.count;
}

static void print_heading(const struct image *image) {
    printf("\nFatbin %s code:\n================\narch = %s\nfile = %s\n\n",
           image->code.kind == FATBIN_CODE_OBJECT ? "elf" : "ptx", image->architecture,
           image->member);
}

static void dump_machine_code(struct request *request, const struct image *image) {
    struct arena *arena = &request->arena;
    struct diag *diag = &request->diag;
    const bool *given = request->given;
    string_list functions = request->values[FUNCTION];
    if (given[DUMP_SASS] || given[DUMP_ELF] || given[DUMP_SYMBOLS] || given[DUMP_RESOURCES])
        print_heading(image);
    if (given[DUMP_RESOURCES]) image_print_resources(arena, diag, image, functions);
    if (given[DUMP_ELF]) image_print_elf(arena, diag, image, "-hSln");
    if (given[DUMP_SYMBOLS]) image_print_elf(arena, diag, image, "--symbols");
    if (given[DUMP_SASS]) image_disassemble(arena, diag, image, functions);
}

static bool has_action(const struct request *request) {
    for (int id = LIST_ELF; id <= DUMP_RESOURCES; id++)
        if (request->given[id]) return true;
    return false;
}

static void process_file(struct request *request, const char *path) {
    image_list images = {0};
    if (!image_collect(&request->arena, &request->diag, path, &images)) return;
    bool extracted = false;
    LIST_EACH (image, images) {
        if (!is_selected(request->values[ARCHITECTURE], image)) continue;
        bool is_machine = image->code.kind == FATBIN_CODE_OBJECT;
        const char *kind = is_machine ? "ELF" : "PTX";
        if (!has_action(request)) print_heading(image);
        if (request->given[is_machine ? LIST_ELF : LIST_PTX])
            printf("%s file %4u: %s\n", kind, image->number, image->name);
        if (is_extracted(request->values[is_machine ? EXTRACT_ELF : EXTRACT_PTX], image)) {
            printf("Extracting %s file %4u: %s\n", kind, image->number, image->name);
            image_extract(&request->arena, &request->diag, image);
            extracted = true;
        }
        if (is_machine) dump_machine_code(request, image);
        if (is_machine || !request->given[DUMP_PTX]) continue;
        print_heading(image);
        image_print_portable(&request->arena, &request->diag, image);
    }
    if (!extracted && (request->given[EXTRACT_ELF] || request->given[EXTRACT_PTX]))
        diag_error(&request->diag, NOWHERE, "nothing in '%s' has such a name; see -lelf and -lptx",
                   path);
}

int main(int argc, char **argv) {
    struct request request = {0};
    if (!parse(&request, argc, argv))
        request.diag.errors++;
    else if (request.given[HELP])
        print_help();
    else if (request.given[VERSION])
        puts("cuobjdump of Carmine " CARMINE_VERSION);
    else if (optind == argc)
        diag_error(&request.diag, NOWHERE, "no input file; see --help");
    else
        for (int i = optind; i < argc; i++) process_file(&request, argv[i]);
    arena_release(&request.arena);
    return request.diag.errors || fflush(stdout) != 0;
}
