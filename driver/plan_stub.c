/* Small C sources that wrap a fat binary in a host object (docs/formats.md). */
#include "driver/planner.h"

#include "support/host_file.h"

#include <string.h>

static const char registration[] =
    "extern const char linked_fatbin[] __attribute__((visibility(\"hidden\")));\n"
    "void **__cudaRegisterFatBinary(const void *wrapper);\n"
    "void __cudaRegisterFatBinaryEnd(void **handle);\n"
    "void __cudaUnregisterFatBinary(void **handle);\n"
    "int atexit(void (*function)(void));\n"
    "static const struct { int magic, version; const void *fatbin, *unused; } wrapper = {\n"
    "    0x466243b1, 1, linked_fatbin, 0};\n"
    "static void **handle;\n"
    "static void unregister(void) { __cudaUnregisterFatBinary(handle); }\n"
    "__attribute__((unused)) static void add_module(void (*register_symbols)(void **)) {\n"
    "    if (!handle) {\n"
    "        handle = __cudaRegisterFatBinary(&wrapper);\n"
    "        atexit(unregister);\n"
    "    }\n"
    "    register_symbols(handle);\n"
    "    __cudaRegisterFatBinaryEnd(handle);\n"
    "}\n";

/* Hidden, because a program and its libraries may each link the same module. */
static const char module_entry[] =
    "__attribute__((visibility(\"hidden\")))\n"
    "void " HOST_REGISTRATION_PREFIX "%s(void (*register_symbols)(void **), void *wrapper,\n"
    "        void *id, void *unused) { add_module(register_symbols); }\n";

/* Makes the host linker take the object out of its archive, so that its variables are registered
 * even when only device code uses them. */
static const char module_anchor[] = "extern const char " HOST_WRAPPER_PREFIX "%1$s[];\n"
                                    "__attribute__((used)) static const char *const anchor%1$s =\n"
                                    "    " HOST_WRAPPER_PREFIX "%1$s;\n";

/* The path passes through a C string and an assembler string, and octal is safe in both. */
static const char *include_binary(struct planner *planner, const char *section, const char *label,
                                  const char *path) {
    string_list parts = {0};
    PLAN_ADD(planner, parts, "__asm__(\".pushsection ", section, ",\\\"a\\\"\\n.balign 4096\\n",
             label, "\\n.incbin \\\"");
    for (const unsigned char *c = (const unsigned char *)path; *c; c++) {
        bool plain = *c >= ' ' && *c <= '~' && !strchr("\"\\?", *c);
        PLAN_ADD(planner, parts, PLAN_TEXT(planner, plain ? "%c" : "\\\\%03o", *c));
    }
    PLAN_ADD(planner, parts, "\\\"\\n.popsection\");\n");
    return words_concatenate(planner->arena, parts);
}

static void compile_stub(struct planner *planner, const char *stem, string_list parts,
                         const char *fatbin, const char *output) {
    const char *text = words_concatenate(planner->arena, parts);
    const char *source =
        planner_write(planner, stem, ".stub.c", (struct bytes){text, strlen(text)});
    struct job *job = planner_run(
        planner,
        WORDS(planner->survey.compiler, "-c", "-fPIC", "-w", "-x", "c", source, "-o", output),
        WORDS(source), output);
    if (fatbin) PLAN_ADD(planner, job->inputs, fatbin);
}

void plan_link_stub(struct planner *planner, unit_list units, const char *fatbin,
                    const char *output) {
    string_list parts = {0};
    if (fatbin)
        PLAN_ADD(planner, parts,
                 include_binary(planner, HOST_SECTION_FATBIN, "linked_fatbin:", fatbin),
                 registration);
    LIST_EACH (unit, units) {
        PLAN_ADD(planner, parts, PLAN_TEXT(planner, module_entry, unit->module_id));
        if (unit->has_wrapper)
            PLAN_ADD(planner, parts, PLAN_TEXT(planner, module_anchor, unit->module_id));
    }
    compile_stub(planner, "a_dlink", parts, fatbin, output);
}

void plan_module_stub(struct planner *planner, struct unit *unit, const char *fatbin,
                      const char *output) {
    bool relocatable = options_relocatable(&planner->options);
    string_list parts = {0};
    PLAN_ADD(planner, parts,
             include_binary(planner, relocatable ? HOST_SECTION_RELOCATABLE : HOST_SECTION_FATBIN,
                            "", fatbin));
    if (relocatable)
        PLAN_ADD(planner, parts,
                 "__attribute__((used, section(\"" HOST_SECTION_MODULE_IDS "\")))\n",
                 "static const char id[] = \"", unit->module_id, "\";\n");
    compile_stub(planner, unit->stem, parts, fatbin, output);
}

void plan_external_stub(struct planner *planner, const char *fatbin, const char *output) {
    const char *label = ".globl " HOST_EXTERNAL_FATBIN "\\n.hidden " HOST_EXTERNAL_FATBIN
                        "\\n" HOST_EXTERNAL_FATBIN ":";
    compile_stub(planner, "a_device",
                 WORDS(include_binary(planner, HOST_SECTION_FATBIN, label, fatbin)), fatbin,
                 output);
}
