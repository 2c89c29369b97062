/* What the files that build a plan share. A function that takes `output` plans the jobs that write
 * it; the others name the file themselves and return its path. */
#pragma once

#include "driver/steps.h"
#include "support/path.h"
#include "support/table.h"
#include "support/text.h"
#include "support/words.h"

struct planner {
    struct arena *arena;
    struct diag *diag;
    struct options options;
    struct survey survey;
    struct plan *plan;
    struct table paths; /* how often each was asked for */
    /* The Make rules that the jobs planned so far write, and that no merge has taken yet. */
    string_list rules;
};

/* One input on its way through the plan, or the result of the device link. */
struct unit {
    struct input input;
    const char *stem;
    const char *source;          /* the path that compilers read */
    const char *module_id;       /* under -rdc */
    bool has_wrapper;            /* as in struct module */
    planned_image_list portable; /* what exists or is planned so far */
};

typedef LIST(struct unit) unit_list;

/* planner.c: files and jobs */
#define PLAN_TEXT(planner, ...) arena_format((planner)->arena, __VA_ARGS__)
#define PLAN_ADD(planner, list, ...) words_append((planner)->arena, &(list), WORDS(__VA_ARGS__))
/* A new path for an intermediate file, named `stem` and `suffix` if that is still free. */
const char *planner_file(struct planner *planner, const char *stem, const char *suffix);
/* The path that jobs write in order to make `destination`. */
const char *planner_product(struct planner *planner, const char *destination);
/* These copy the lists. The job that they return is valid until the next one is added. */
struct job *planner_run(struct planner *planner, string_list command, string_list inputs,
                        const char *output);
struct job *planner_step(struct planner *planner, const char *name, job_step *step,
                         const void *detail, string_list inputs, const char *output);
const char *planner_write(struct planner *planner, const char *stem, const char *suffix,
                          struct bytes contents);
void planner_bundle(struct planner *planner, planned_image_list images, const char *output);
const char *planner_image_path(struct planner *planner, const char *stem,
                               struct planned_image *image);

/* plan_flags.c: options as the compilers spell them */
void plan_add_prefixed(struct planner *planner, string_list *flags, const char *prefix,
                       string_list values);
const char *plan_arch_list_macro(struct planner *planner);
string_list plan_source_flags(struct planner *planner, const struct unit *unit);
string_list plan_frontend_options(struct planner *planner, const struct unit *unit);
/* Those of them that also shape PTX text, for codegen. */
string_list plan_ptx_options(struct planner *planner);
/* The flags that the host compiler gets both to compile and to link. */
string_list plan_host_flags(struct planner *planner, bool for_frontend);

/* plan_source.c: one source */
struct unit plan_unit(struct planner *planner, struct input input);
bool plan_is_host_source(const struct unit *unit);
bool plan_is_machine_code(const struct unit *unit);
void plan_preprocess(struct planner *planner, struct unit *unit, const char *output);
void plan_scan_headers(struct planner *planner, struct unit *unit);
/* `action` is -c, -S or -E. */
void plan_host_compile(struct planner *planner, struct unit *unit, const char *action,
                       const char *output);
void plan_bitcode(struct planner *planner, struct unit *unit, struct arch arch, const char *output);
const char *plan_host_side(struct planner *planner, struct unit *unit);
void plan_embed(struct planner *planner, struct unit *unit, const char *host_side,
                const char *fatbin, const char *output);

/* plan_device.c: device code, of one unit or of several linked */
arch_list plan_compiled_archs(struct planner *planner);
/* The unit's portable code that suits `arch` best. */
struct planned_image plan_portable(struct planner *planner, struct unit *unit, struct arch arch);
void plan_join(struct planner *planner, unit_list units, struct arch arch, const char *emit,
               const char *output);
/* `emit` is NULL for a code object. */
void plan_machine_code(struct planner *planner, unit_list units, struct machine_code code,
                       const char *emit, const char *output);
planned_image_list plan_images(struct planner *planner, unit_list units, const char *stem,
                               bool with_portable);
/* What one input comes to. Under -rdc that is portable code alone. */
planned_image_list plan_unit_images(struct planner *planner, struct unit *unit, bool with_portable);
/* Machine code that is given as assembly or as a binary. */
planned_image_list plan_given_images(struct planner *planner, struct unit *unit);

/* plan_stub.c: host objects that hold a fat binary and no user code */
void plan_link_stub(struct planner *planner, unit_list units, const char *fatbin,
                    const char *output);
void plan_module_stub(struct planner *planner, struct unit *unit, const char *fatbin,
                      const char *output);
void plan_external_stub(struct planner *planner, const char *fatbin, const char *output);

/* plan_link.c: objects, and what is made of several inputs */
void plan_object(struct planner *planner, struct unit *unit, const char *output);
bool plan_archive(struct planner *planner, const char *output);
bool plan_program(struct planner *planner, const char *output);
/* The units whose device code a device link joins. */
bool plan_device_link_units(struct planner *planner, unit_list *units);
void plan_device_link_object(struct planner *planner, unit_list units, const char *output);
