/* carmine run: becomes the program, so its signals and exit status are the program's own. */
#include "support/hardware.h"
#include "tools/carmine/commands.h"
#include "tools/carmine/emulation.h"

#include <string.h>
#include <unistd.h>

bool read_emulate_option(char ***words, const char **gpus) {
    *gpus = emulation_requested();
    while (**words && ***words == '-') {
        const char *word = *(*words)++;
        if (strcmp(word, "--") == 0) break;
        if (strncmp(word, "--emulate=", strlen("--emulate=")) == 0)
            *gpus = strchr(word, '=') + 1;
        else if (strcmp(word, "--emulate") != 0)
            return !usage_error("unknown option '%s'", word);
        else if (!(*gpus = *(*words)++))
            return !usage_error("--emulate needs a GPU");
    }
    return true;
}

int command_run(struct arena *arena, char **words) {
    const char *gpus;
    if (!read_emulate_option(&words, &gpus)) return EXIT_USAGE;
    if (!*words) return usage_error("run needs a program");
    if (!gpus && !hardware_is_usable(hardware_inspect(arena, ""))) {
        gpus = emulation_choose_gpu(arena, *words);
        fprintf(
            stderr,
            "carmine: no usable AMD GPU ('carmine info' says why), so %s runs on the %s emulator\n",
            *words, gpus);
    }
    if (gpus && !emulation_enable(arena, &(struct diag){0}, gpus)) return EXIT_USAGE;
    execvp(*words, words);
    return emulation_cannot_start(*words);
}
