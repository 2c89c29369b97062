/* Loading code objects: target matching, symbols, and the life of an executable. */
#include "tests/emulator/rig.h"

#include <string.h>

static void start_on(const char *gpus) {
    setenv("CARMINE_EMULATE", gpus, 1);
    start_hsa();
}

static hsa_status_t load_named(hsa_agent_t agent, const char *name) {
    return load(agent, code_object(name), &(hsa_executable_t){0});
}

static void processor_must_match(void) {
    start_on("gfx1030,gfx942");
    OK(load_named(gpu, "gfx1030"));
    FAILS(load_named(gpu, "gfx1031"), INCOMPATIBLE_ARGUMENTS);
    FAILS(load_named(gpu, "generic"), INCOMPATIBLE_ARGUMENTS);
    FAILS(load_named(peer, "gfx1030"), INCOMPATIBLE_ARGUMENTS);
}

static void named_modes_must_match(void) {
    start_on("gfx942");
    OK(load_named(gpu, "xnack_off"));
    FAILS(load_named(gpu, "xnack_on"), INCOMPATIBLE_ARGUMENTS);
}

static void new_rocr_loads_version_6(void) {
    start_on("gfx1030");
    OK(load_named(gpu, "version6"));
}

static void old_rocr_rejects_version_6_and_new_attributes(void) {
    start_on("gfx1030");
    FAILS(load_named(gpu, "version6"), INVALID_CODE_OBJECT);
    FAILS(hsa_agent_get_info(gpu, (hsa_agent_info_t)ROCR_AGENT_MEMORY_AVAILABLE, &(uint64_t){0}),
          INVALID_ARGUMENT);
}

static void undefined_symbol_needs_a_definition(void) {
    start_on("gfx942,gfx942");
    FAILS(load(gpu, code_object("undefined"), &kernels), VARIABLE_UNDEFINED);
    uint32_t *words = host_words(2);
    words[1] = 77;
    OK(hsa_executable_agent_global_variable_define(kernels, gpu, "imported", words + 1));
    OK(load(gpu, code_object("undefined"), &kernels));
    OK(hsa_executable_freeze(kernels, NULL));
    wait_for_zero(submit_to(new_queue(gpu, HSA_QUEUE_TYPE_MULTI),
                            launch("read_import", 1, 1, words, NULL, 0)));
    CHECK(words[0] == 77);
}

static void symbols_are_defined_once(void) {
    hsa_executable_t executable = {0};
    OK(load(gpu, code_object(gpu_name), &executable));
    FAILS(load(gpu, code_object(gpu_name), &executable), VARIABLE_ALREADY_DEFINED);
    FAILS(hsa_executable_agent_global_variable_define(executable, gpu, "table", host_words(1)),
          VARIABLE_ALREADY_DEFINED);
}

static void damaged_files_never_crash(void) {
    const struct bytes whole = code_object(gpu_name);
    char *copy = malloc(whole.size);
    for (size_t size = 1; size < whole.size; size += size / 2 + 1)
        FAILS(load(gpu, (struct bytes){whole.data, size}, &(hsa_executable_t){0}),
              INVALID_CODE_OBJECT);
    unsigned seed = 1, rejected = 0;
    for (int round = 0; round < 500; round++) {
        memcpy(copy, whole.data, whole.size);
        /* Headers, the note and the section table lie at the two ends. */
        for (int i = 0; i < 4; i++) copy[rand_r(&seed) % (i ? whole.size : 700)] = rand_r(&seed);
        copy[whole.size - 1 - rand_r(&seed) % 1500] = rand_r(&seed);
        hsa_executable_t executable = {0};
        rejected += load(gpu, (struct bytes){copy, whole.size}, &executable) != HSA_STATUS_SUCCESS;
        OK(hsa_executable_destroy(executable));
    }
    CHECK(rejected > 0);
    free(copy);
}

static void variables_are_relocated(void) {
    uint32_t *table, size, *result = host_words(1);
    hsa_executable_symbol_t symbol = symbol_of(kernels, gpu, "table");
    OK(hsa_executable_symbol_get_info(symbol, HSA_EXECUTABLE_SYMBOL_INFO_VARIABLE_ADDRESS,
                                      (void *)&table));
    OK(hsa_executable_symbol_get_info(symbol, HSA_EXECUTABLE_SYMBOL_INFO_VARIABLE_SIZE, &size));
    CHECK(size == 16 && word_at(table + 1) == 11);
    OK(hsa_memory_copy(table + 2, &(uint32_t){99}, 4));
    run(launch("read_chosen", 1, 1, result, NULL, 0));
    CHECK(*result == 99);
    FAILS(hsa_executable_get_symbol_by_name(kernels, "fill", &gpu, &symbol), INVALID_SYMBOL_NAME);
    FAILS(hsa_executable_get_symbol_by_name(kernels, "table", &peer, &symbol), INVALID_SYMBOL_NAME);
    FAILS(load(gpu, code_object(gpu_name), &kernels), FROZEN_EXECUTABLE);
}

static void launch_from(hsa_agent_t agent, bool freeze, bool destroy) {
    hsa_executable_t other = {0};
    OK(load(agent, code_object(gpu_name), &other));
    if (freeze) OK(hsa_executable_freeze(other, NULL));
    packet bad = launch("set", 1, 1, host_words(1), NULL, 1);
    bad.kernel_object = kernel_object(other, agent, "set");
    if (destroy) OK(hsa_executable_destroy(other));
    submit(bad);
    FAILS(wait_for_failure().status, INVALID_CODE_OBJECT);
}

static void unfrozen_kernel(void) { launch_from(gpu, false, false); }
static void destroyed_kernel(void) { launch_from(gpu, true, true); }
static void kernel_of_another_gpu(void) { launch_from(peer, true, false); }

static void executable_destroyed_in_use(void) {
    submit(launch("wait_for", 1, 1, host_words(1), host_words(1), 1));
    hsa_executable_destroy(kernels);
}

static const struct scenario scenarios[] = {
    SAYS(processor_must_match, "it is for gfx1031, and the GPU is gfx1030", .is_bare = true),
    SAYS(named_modes_must_match, "xnack+, and the GPU is gfx942:sramecc+:xnack-", .is_bare = true),
    WORKS(new_rocr_loads_version_6, .is_bare = true),
    SAYS(old_rocr_rejects_version_6_and_new_attributes, "its version is 6", .is_bare = true,
         .variable = "CARMINE_EMULATE_ROCR=5.2"),
    SAYS(undefined_symbol_needs_a_definition, "imported is undefined", .is_bare = true),
    WORKS(symbols_are_defined_once),
    SAYS(damaged_files_never_crash, "cannot load a code object"),
    WORKS(variables_are_relocated),
    SAYS(unfrozen_kernel, "is not frozen"),
    SAYS(destroyed_kernel, "was destroyed"),
    SAYS(kernel_of_another_gpu, "was loaded for another GPU"),
    ABORTS(executable_destroyed_in_use, "freed while a kernel or copy uses them"),
};

int main(void) { return run_scenarios(scenarios, ARRAY_COUNT(scenarios)); }
