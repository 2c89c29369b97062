/* Finds out which GPUs sm_NN and native mean. */
#include "driver/survey.h"

#include "driver/report.h"
#include "support/emulated_gpu.h"
#include "support/hardware.h"
#include "support/path.h"
#include "support/text.h"
#include "support/words.h"

#include <stdlib.h>
#include <string.h>

#define DEFAULT_TARGETS "gfx1030,gfx942"

static const char *variable(const char *name) {
    const char *value = getenv(name);
    return value && value[strspn(value, ", ")] ? value : NULL;
}

static string_list present_gpus(struct arena *arena) {
    const char *emulated = variable(EMULATE_VARIABLE);
    return emulated ? words_split(arena, emulated, ", ")
                    : hardware_known_gpus(arena, hardware_inspect(arena, ""));
}

/* The target IDs that every sm_NN means, or NULL when the map decides. */
static const char *fixed_targets(struct arena *arena, const struct options *options,
                                 const struct survey *survey) {
    if (options->capability_map) return NULL;
    const char *listed = variable("CARMINE_TARGETS");
    if (listed || capability_map_variable()) return listed;
    const char *name = path_base(survey->root);
    if (text_equal(path_base(path_folder(arena, survey->root)), "targets") && gpu_find(name))
        return name;
    return survey->targets.map.path ? NULL : DEFAULT_TARGETS;
}

bool survey_targets(struct arena *arena, struct diag *diag, const struct options *options,
                    struct survey *survey) {
    struct targets *targets = &survey->targets;
    if (!capability_map_load(arena, diag, options->capability_map, &targets->map)) return false;

    const char *fixed = fixed_targets(arena, options, survey);
    string_list ids = words_split(arena, fixed ? fixed : "", ", ");
    LIST_EACH (id, ids) {
        struct gpu_target target;
        const char *problem = gpu_target_parse(*id, &target);
        if (problem) return report_fatal(diag, "Bad GPU '%s' in CARMINE_TARGETS: %s", *id, problem);
        LIST_PUSH(arena, targets->fixed, gpu_target_id(arena, target));
    }

    if (text_equal(options->architecture, "native") ||
        words_contain(options->more_architectures, "native"))
        targets->present = present_gpus(arena);
    return true;
}
