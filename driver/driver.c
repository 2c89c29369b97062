#include "driver/driver.h"

#include "driver/child.h"
#include "driver/report.h"
#include "driver/runner.h"
#include "driver/scheduler.h"
#include "support/path.h"
#include "support/words.h"

#include <string.h>

/* CMake reads these lines, even from a command that fails. */
static void show_toolkit(struct arena *arena, const struct survey *survey) {
    const char *cccl = survey->library_headers;
    fprintf(stderr, "#$ TOP=%s\n", survey->root);
    fprintf(stderr, "#$ NVVMIR_LIBRARY_DIR=%s/nvvm/libdevice\n", survey->root);
    fprintf(stderr, "#$ INCLUDES=\"-I%s/include\"\n", survey->root);
    fprintf(stderr, "#$ SYSTEM_INCLUDES=%s\n",
            cccl ? arena_format(arena, "\"-isystem\" \"%s\"", cccl) : "");
    fprintf(stderr, "#$ LIBRARIES= %s\n", words_quote(arena, plan_library_flags(arena, survey)));
}

/* CMake takes its default architecture from here, in the spelling of the compiler that it expects.
 */
static void show_architectures(struct arena *arena, const struct options *options,
                               arch_list named) {
    const char *prefix = options->clang_dialect ? "-target-cpu sm_" : "-arch compute_";
    fputs("#$ ARCHITECTURES=", stderr);
    LIST_EACH (arch, named) fprintf(stderr, " %s%s", prefix, cuda_arch_name(arena, *arch));
    fputs("\n", stderr);
}

static int run_program(struct arena *arena, struct diag *diag, const struct options *options,
                       const char *program) {
    string_list command = {0};
    LIST_PUSH(arena, command,
              strchr(program, '/') ? program : arena_format(arena, "./%s", program));
    words_append(arena, &command, options->run_arguments);
    if (options->dry_run || options->verbose) scheduler_show(arena, command);
    if (options->dry_run) return 0;
    child_become(arena, command);
    return !report_failure(diag, "run", program);
}

static bool is_lone_program(const struct options *options) {
    enum input_kind kind;
    return options->inputs.count == 1 &&
           !survey_classify(options->inputs.items[0], options->language, &kind);
}

int driver_run(struct arena *arena, struct diag *diag, const struct options *options) {
    bool shows = options->verbose || options->dry_run;
    bool runs = options->run && options->mode == MODE_LINK;
    struct survey survey = {0};
    survey_toolkit(arena, options, &survey);
    if (shows) show_toolkit(arena, &survey);
    if (runs && is_lone_program(options))
        return run_program(arena, diag, options, path_unquote(arena, options->inputs.items[0]));

    struct plan plan;
    if (!survey_targets(arena, diag, options, &survey) ||
        !survey_inputs(arena, diag, options, &survey) ||
        (plan_links_device_code(options) && !survey_modules(arena, diag, options, &survey)) ||
        !plan_build(arena, diag, options, &survey, &plan))
        return 1;
    if (shows) show_architectures(arena, options, plan.selection.named);

    int status = 0;
    if (options->dry_run)
        runner_show(arena, plan);
    else if (options->clean)
        return !runner_clean(diag, plan);
    else
        status = runner_run(arena, diag, options, &survey, plan);
    if (status || !runs) return status;
    return run_program(arena, diag, options, plan.products.items[0].destination);
}
