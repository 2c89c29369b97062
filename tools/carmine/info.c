/* carmine info: what this machine has, and a remedy for each thing that it lacks. */
#include "support/config.h"
#include "support/emulated_gpu.h"
#include "support/gpu.h"
#include "support/hardware.h"
#include "support/toolkit.h"
#include "support/words.h"
#include "tools/carmine/commands.h"
#include "tools/carmine/emulation.h"
#include "tools/carmine/rocr_probe.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

enum { LABEL_WIDTH = 10, LINE_WIDTH = 100 };

struct findings {
    struct arena *arena;
    string_list problems;
};

static void show(const char *label, const char *value) {
    printf("%-*s%s\n", LABEL_WIDTH, label, value);
}

#define TEXT(...) arena_format(findings->arena, __VA_ARGS__)

static void problem(struct findings *findings, const char *what, const char *remedy) {
    LIST_PUSH(findings->arena, findings->problems, TEXT("Problem: %s\n Remedy: %s", what, remedy));
}

static void check_toolkit(struct findings *findings) {
    static const char *const parts[] = {
        "bin/nvcc",   TOOLKIT_FRONTEND,        TOOLKIT_CODEGEN, TOOLKIT_DEVICE_LIBRARY,
        TOOLKIT_OCML, "lib64/libcarmine.so.1", TOOLKIT_EMULATOR};
    show("Carmine",
         TEXT("%s, as CUDA %d.%d", CARMINE_VERSION, CARMINE_CUDA_MAJOR, CARMINE_CUDA_MINOR));
    show("Toolkit", toolkit_path(findings->arena, ""));
    for (size_t i = 0; i < ARRAY_COUNT(parts); i++)
        if (access(toolkit_path(findings->arena, parts[i]), R_OK) != 0)
            problem(findings, TEXT("The toolkit lacks %s.", parts[i]), "Install Carmine again.");
}

static void check_llvm(struct findings *findings, const char *root) {
    static const struct {
        const char *path, *package;
    } parts[] = {{CARMINE_CLANG, "clang-22"},
                 {CARMINE_LLD, "lld-22"},
                 {CARMINE_LLVM_ROOT "/lib/libclang-22.so.1", "libclang1-22"}};
    bool is_whole = true;
    for (size_t i = 0; i < ARRAY_COUNT(parts); i++) {
        if (access(TEXT("%s%s", root, parts[i].path), R_OK) == 0) continue;
        is_whole = false;
        problem(findings, TEXT("%s is missing, so nothing can be compiled.", parts[i].path),
                TEXT("Install the package %s.", parts[i].package));
    }
    show("LLVM", TEXT("%s%s", CARMINE_LLVM_ROOT, is_whole ? "" : " (incomplete)"));
}

static void show_gpus(const char *label, bool only_emulated) {
    int column = printf("%-*s", LABEL_WIDTH - 1, label);
    for (const struct gpu *gpu = gpu_table; gpu < gpu_table + gpu_count; gpu++) {
        if (only_emulated && !emulated_gpu_find(gpu->name, strlen(gpu->name))) continue;
        if (column + 1 + strlen(gpu->name) > LINE_WIDTH)
            column = printf("\n%*s", LABEL_WIDTH - 1, "") - 1;
        column += printf(" %s", gpu->name);
    }
    putchar('\n');
}

static void check_device_file(struct findings *findings, const struct device_file *file) {
    const char *what = TEXT("%s cannot be opened: %s.", file->path, strerror(file->error));
    if (file->error == EACCES && file->group && strcmp(file->group, "root") != 0)
        problem(findings, what,
                TEXT("Run 'sudo usermod -aG %s $USER', then log in again.", file->group));
    else if (file->error == EACCES)
        problem(findings, what,
                "Give it to the group render, with mode 0660, and join that group.");
    else if (file->error)
        problem(
            findings, what,
            "In a container, pass --device /dev/kfd --device /dev/dri. Otherwise check that udev is running.");
}

static void check_driver(struct findings *findings, const struct hardware *hardware) {
    const struct device_file *kfd = &hardware->kfd;
    show("Driver", TEXT("%s: %s", kfd->path, kfd->error ? strerror(kfd->error) : "ready"));
    if (!hardware->cards && !hardware->gpus.count)
        problem(findings,
                TEXT("This machine has no AMD GPU%s.",
                     kfd->error == ENOENT ? ", and so no /dev/kfd" : ""),
                "Compiling needs none. 'carmine run PROGRAM' runs a program on the emulator.");
    else if (kfd->error == ENOENT && !hardware->gpus.count)
        problem(
            findings, "There is an AMD GPU but no /dev/kfd: the amdgpu driver is not loaded.",
            "Install firmware-amd-graphics and run 'sudo modprobe amdgpu'; 'sudo dmesg' says why it fails.");
    else if (kfd->error)
        check_device_file(findings, kfd);
    else if (!hardware->gpus.count)
        problem(findings, "The amdgpu driver offers no GPU for computing.",
                "Look for kfd in 'sudo dmesg'. A new GPU needs a newer kernel and firmware.");
}

static const char *rocm_needed_for(const char *gpu) {
    static const char *const first_releases[][2] = {{"gfx1100", "ROCm 5.3 or later"},
                                                    {"gfx942", "ROCm 5.7 or later"}};
    for (size_t i = 0; i < ARRAY_COUNT(first_releases); i++)
        if (strcmp(gpu, first_releases[i][0]) == 0) return first_releases[i][1];
    return "a newer ROCm";
}

static void check_gpu(struct findings *findings, const struct hardware_gpu *gpu,
                      const struct rocr_probe *started) {
    check_device_file(findings, &gpu->render_node);
    if (!gpu->name) return;
    if (!gpu_find(gpu->name))
        problem(
            findings, TEXT("Carmine does not know %s.", gpu->name),
            "Use a newer Carmine. If a listed target has the same instructions, build for it and set "
            "HSA_OVERRIDE_GFX_VERSION to its version, such as 10.3.0.");
    else if (started && !gpu->render_node.error && !words_contain(started->gpus, gpu->name))
        problem(
            findings,
            TEXT(
                "ROCr does not offer %s: it is too old for that GPU, or ROCR_VISIBLE_DEVICES hides it.",
                gpu->name),
            TEXT("Install the hsa-rocr package of %s, and put its lib folder in LD_LIBRARY_PATH.",
                 rocm_needed_for(gpu->name)));
}

static void check_gpus(struct findings *findings, const struct hardware *hardware) {
    const bool is_usable = hardware_is_usable(hardware);
    const struct rocr_probe rocr = rocr_probe(findings->arena, is_usable);
    show("ROCr", !rocr.path     ? "not found"
                 : rocr.failure ? TEXT("%s (%s)", rocr.path, rocr.failure)
                                : rocr.path);
    if (!rocr.path && (hardware->cards || hardware->gpus.count))
        problem(
            findings, TEXT("AMD's HSA runtime cannot be loaded: %s.", rocr.failure),
            "Install libhsa-runtime64-1, or ROCm's hsa-rocr; if that is not in /opt/rocm, set ROCM_PATH.");
    if (!hardware->gpus.count) show("GPUs", "none");
    for (size_t i = 0; i < hardware->gpus.count; i++) {
        const struct hardware_gpu *gpu = &hardware->gpus.items[i];
        show(TEXT("GPU %zu", i), TEXT("%s, %s", gpu->name ? gpu->name : "unnamed by this kernel",
                                      gpu->render_node.path));
        check_gpu(findings, gpu, is_usable && rocr.path ? &rocr : NULL);
    }
}

int command_info(struct arena *arena, char **words) {
    const bool has_root = words[0] && strcmp(words[0], "--root") == 0;
    if (has_root ? !words[1] || words[2] : words[0] != NULL)
        return usage_error("info takes only --root FOLDER");
    const char *root = has_root ? words[1] : "";
    const struct hardware *hardware = hardware_inspect(arena, root);
    struct findings *findings = &(struct findings){.arena = arena};
    check_toolkit(findings);
    check_llvm(findings, root);
    show_gpus("Targets", false);
    show_gpus("Emulated", true);
    if (emulation_requested())
        show("",
             TEXT(EMULATE_VARIABLE " is %s, so programs use no real GPU", emulation_requested()));
    check_driver(findings, hardware);
    check_gpus(findings, hardware);
    LIST_EACH (each, findings->problems) printf("\n%s\n", *each);
    return 0;
}
