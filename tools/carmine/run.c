/* carmine run: becomes the program, so its signals and exit status are the program's own. */
#include "tools/carmine/commands.h"
#include "tools/carmine/emulation.h"
#include "tools/carmine/hardware.h"

#include <string.h>
#include <unistd.h>

int command_run(struct arena *arena, char **words) {
    const char *gpus = emulation_requested();
    for (; *words && **words == '-'; words++) {
        if (strcmp(*words, "--") == 0) {
            words++;
            break;
        }
        if (strncmp(*words, "--emulate=", strlen("--emulate=")) == 0)
            gpus = strchr(*words, '=') + 1;
        else if (strcmp(*words, "--emulate") != 0)
            return usage_error("unknown option '%s'", *words);
        else if (!(gpus = *++words))
            return usage_error("--emulate needs a GPU");
    }
    if (!*words) return usage_error("run needs a program");
    if (!gpus && !hardware_is_usable(hardware_inspect(arena, ""))) {
        gpus = emulation_choose_gpu(arena, *words);
        fprintf(
            stderr,
            "carmine: no usable AMD GPU ('carmine info' says why), so %s runs on the %s emulator\n",
            *words, gpus);
    }
    if (gpus && !emulation_enable(arena, &(struct diag){0}, gpus)) return 2;
    execvp(*words, words);
    return emulation_cannot_start(*words);
}
