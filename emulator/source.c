#include "emulator/source.h"

#include "support/demangle.h"

#include <dwarf.h>
#include <elfutils/libdwfl.h>
#include <string.h>
#include <unistd.h>

struct frame {
    const char *function, *file;
    int line, column;
};

void source_print_name(FILE *stream, const char *symbol) {
    struct arena arena = {0};
    fputs(demangle(&arena, symbol), stream);
    arena_release(&arena);
}

static void print_frame(FILE *stream, int number, struct frame frame) {
    fprintf(stream, "    #%d ", number);
    source_print_name(stream, frame.function ? frame.function : "??");
    if (frame.file) fprintf(stream, " %s", frame.file);
    if (frame.line) fprintf(stream, ":%d", frame.line);
    if (frame.line && frame.column) fprintf(stream, ":%d", frame.column);
    fputc('\n', stream);
}

static int number_of(Dwarf_Die *entry, unsigned name) {
    Dwarf_Attribute attribute;
    Dwarf_Word value = 0;
    dwarf_formudata(dwarf_attr(entry, name, &attribute), &value);
    return value;
}

/* Prints the functions inside `scope` that hold `pc`, and leaves in *frame where the outermost
 * of them was called. */
static bool print_scopes(FILE *stream, Dwarf_Die *scope, Dwarf_Addr pc, Dwarf_Files *files,
                         struct frame *frame, int *number) {
    Dwarf_Die child;
    for (int more = dwarf_child(scope, &child); more == 0; more = dwarf_siblingof(&child, &child)) {
        int tag = dwarf_tag(&child);
        if (tag == DW_TAG_namespace && print_scopes(stream, &child, pc, files, frame, number))
            return true;
        if (dwarf_haspc(&child, pc) != 1) continue;
        print_scopes(stream, &child, pc, files, frame, number);
        if (tag != DW_TAG_subprogram && tag != DW_TAG_inlined_subroutine) return true;
        frame->function = dwarf_diename(&child);
        if (frame->line || *number == 0) print_frame(stream, (*number)++, *frame);
        *frame = (struct frame){
            NULL, dwarf_filesrc(files, number_of(&child, DW_AT_call_file), NULL, NULL),
            number_of(&child, DW_AT_call_line), number_of(&child, DW_AT_call_column)};
        return true;
    }
    return false;
}

static bool print_unit(FILE *stream, Dwarf_Die *unit, Dwarf_Addr pc, const char *function,
                       int *number) {
    Dwarf_Line *line = dwarf_haspc(unit, pc) == 1 ? dwarf_getsrc_die(unit, pc) : NULL;
    Dwarf_Files *files;
    if (!line || dwarf_getsrcfiles(unit, &files, NULL) != 0) return false;
    struct frame frame = {function, dwarf_linesrc(line, NULL, NULL), 0, 0};
    dwarf_lineno(line, &frame.line);
    dwarf_linecol(line, &frame.column);
    if (!print_scopes(stream, unit, pc, files, &frame, number))
        print_frame(stream, (*number)++, frame);
    return true;
}

/* Tries every unit, since Clang writes no table of their addresses. `dwarf` may be NULL. */
static bool print_lines(FILE *stream, Dwarf *dwarf, Dwarf_Addr pc, const char *function,
                        int *number) {
    Dwarf_CU *unit = NULL;
    Dwarf_Die entry;
    while (dwarf && dwarf_get_units(dwarf, unit, &unit, NULL, NULL, &entry, NULL) == 0)
        if (print_unit(stream, &entry, pc, function, number)) return true;
    return false;
}

void source_print_device_frames(FILE *stream, const struct program *program, uint64_t pc) {
    Dwarf *dwarf = dwarf_begin_elf(program->elf, DWARF_C_READ, NULL);
    uint64_t offset;
    print_lines(stream, dwarf, pc - program->image->base, program_function_at(program, pc, &offset),
                &(int){0});
    if (!dwarf) fputs("    (compile with -lineinfo to see the source line)\n", stream);
    dwarf_end(dwarf);
}

/* Only what the files themselves hold: libdw's own search may ask a server. */
static int find_no_debug_file(Dwfl_Module *module, void **data, const char *name, Dwarf_Addr base,
                              const char *file, const char *link, GElf_Word checksum,
                              char **found) {
    (void)module, (void)data, (void)name, (void)base, (void)file, (void)link, (void)checksum,
        (void)found;
    return -1;
}

static bool is_runtime(const char *file) {
    return strstr(file, "/libhsa-runtime64.so") || strstr(file, "/libcarmine.so");
}

void source_print_host_frames(FILE *stream, void *const *frames, int count) {
    static const Dwfl_Callbacks callbacks = {.find_elf = dwfl_linux_proc_find_elf,
                                             .find_debuginfo = find_no_debug_file};
    Dwfl *process = dwfl_begin(&callbacks);
    if (!process) return;
    dwfl_linux_proc_report(process, getpid());
    dwfl_report_end(process, NULL, NULL);
    for (int i = 0, number = 0; i < count; i++) {
        Dwarf_Addr call = (uintptr_t)frames[i] - 1, bias = 0;
        Dwfl_Module *module = dwfl_addrmodule(process, call);
        const char *file = dwfl_module_info(module, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
        if (!file || (number == 0 && is_runtime(file))) continue;
        const char *function = dwfl_module_addrname(module, call);
        Dwarf *dwarf = dwfl_module_getdwarf(module, &bias);
        if (!print_lines(stream, dwarf, call - bias, function, &number))
            print_frame(stream, number++, (struct frame){.function = function, .file = file});
        if (function && strcmp(function, "main") == 0) break;
    }
    dwfl_end(process);
}
