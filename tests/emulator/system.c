/* The HSA runtime as a whole: starting it, shutting it down, forking, and its extensions. */
#include "tests/emulator/rig.h"

#include <sys/wait.h>
#include <unistd.h>

static void calls_outside_init_and_shut_down(void) {
    hsa_signal_t signal;
    FAILS(hsa_signal_create(1, 0, NULL, &signal), NOT_INITIALIZED);
    OK(hsa_init());
    OK(hsa_init());
    OK(hsa_shut_down());
    OK(hsa_signal_create(1, 0, NULL, &signal));
    OK(hsa_shut_down());
    FAILS(hsa_signal_destroy(signal), NOT_INITIALIZED);
}

static void shut_down_frees_everything(void) {
    uint64_t before, after;
    device_words(1 << 20);
    submit(launch("wait_for", 4, 64, host_words(1), host_words(1), 0));
    OK(hsa_agent_get_info(peer, (hsa_agent_info_t)ROCR_AGENT_MEMORY_AVAILABLE, &before));
    OK(hsa_shut_down());
    start_hsa();
    OK(hsa_agent_get_info(gpu, (hsa_agent_info_t)ROCR_AGENT_MEMORY_AVAILABLE, &after));
    CHECK(after == before);
    FAILS(hsa_queue_destroy(queue), INVALID_QUEUE);
    FAILS(hsa_executable_destroy(kernels), INVALID_EXECUTABLE);
    wait_for_zero(submit_to(new_queue(gpu, HSA_QUEUE_TYPE_MULTI), barrier((hsa_signal_t){0})));
}

static int signal_that_ends_child(void (*body)(uint32_t *), uint32_t *argument) {
    int status;
    if (fork() == 0) {
        body(argument);
        _exit(0);
    }
    CHECK(wait(&status) > 0);
    return WIFSIGNALED(status) ? WTERMSIG(status) : 0;
}

static void call_hsa(uint32_t *value) { hsa_agent_get_info(gpu, HSA_AGENT_INFO_NODE, value); }
static void touch(uint32_t *word) { *(volatile uint32_t *)word = 1; }

static void forked_child_has_no_gpu(void) {
    CHECK(signal_that_ends_child(touch, host_words(1)) == SIGSEGV);
    CHECK(signal_that_ends_child(call_hsa, &(uint32_t){0}) == SIGABRT);
}

static void does_not_start(void) { FAILS(hsa_init(), OUT_OF_RESOURCES); }

static void images_are_refused(void) {
    bool supported = true;
    OK(hsa_agent_extension_supported(HSA_EXTENSION_IMAGES, gpu, 1, 0, &supported));
    CHECK(!supported);
    CHECK(hsa_ext_sampler_create(gpu, &(hsa_ext_sampler_descriptor_t){0},
                                 &(hsa_ext_sampler_t){0}) == HSA_STATUS_ERROR);
}

static const struct scenario scenarios[] = {
    SAYS(calls_outside_init_and_shut_down, "before hsa_init*after hsa_shut_down", .is_bare = true),
    WORKS(shut_down_frees_everything),
    SAYS(forked_child_has_no_gpu, "an HSA call in the forked child"),
    SAYS(does_not_start, "'gfx1200', which is not emulated; choose from*gfx942", .is_bare = true,
         .variable = "CARMINE_EMULATE=gfx942,gfx1200"),
    SAYS(does_not_start, "CARMINE_SCHEDULE must be a number", .is_bare = true,
         .variable = "CARMINE_SCHEDULE=-1"),
    SAYS(images_are_refused, "hsa_ext_sampler_create is not supported"),
};

int main(void) { return run_scenarios(scenarios, ARRAY_COUNT(scenarios)); }
