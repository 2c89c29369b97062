#include "runtime/core/image.h"

#include "runtime/core/log.h"
#include "support/code_object.h"
#include "support/text.h"

#include <string.h>

struct wrapper {
    char magic[4];
    uint32_t version;
    const void *fat_binary;
};

const void *image_unwrap(const void *image) {
    return text_after(image, "\xb1\x43\x62\x46") ? ((const struct wrapper *)image)->fat_binary
                                                 : image;
}

static cudaError_t describe_code_object(struct arena *arena, struct fatbin_image *image) {
    struct code_object object;
    const char *problem = code_object_read(arena, image->contents, &object);
    REQUIRE(!problem, cudaErrorInvalidKernelImage, "cannot read the code object: %s", problem);
    *image = (struct fatbin_image){
        FATBIN_CODE_OBJECT, object.target, 0, {image->contents.data, object.size}};
    return cudaSuccess;
}

static cudaError_t list(struct arena *arena, struct bytes *file, fatbin_image_list *images) {
    REQUIRE(!text_after(file->data, "\x50\xed\x55\xba"), cudaErrorNoKernelImageForDevice,
            "NVIDIA's compiler made this fat binary; compile the program with Carmine's nvcc");
    if (fatbin_has_magic(file->data)) {
        const char *problem = fatbin_read(arena, *file, images, &file->size);
        REQUIRE(!problem, cudaErrorInvalidKernelImage, "cannot read the fat binary: %s", problem);
        return cudaSuccess;
    }
    struct fatbin_image image = {.kind = FATBIN_BITCODE, .contents = *file};
    if (code_object_has_magic(file->data)) {
        TRY(describe_code_object(arena, &image));
    } else if (text_after(file->data, "BC\xc0\xde")) {
        REQUIRE(file->size != SIZE_MAX, cudaErrorInvalidKernelImage,
                "bare bitcode does not tell its size; load it from a file");
    } else {
        image.kind = FATBIN_PTX;
        image.contents.size =
            file->size == SIZE_MAX ? strlen(file->data) : strnlen(file->data, file->size);
        REQUIRE(memmem(file->data, image.contents.size, ".version", strlen(".version")),
                cudaErrorInvalidKernelImage, "the image is no fat binary, code object or PTX");
    }
    *file = image.contents;
    LIST_PUSH(arena, *images, image);
    return cudaSuccess;
}

cudaError_t image_list(struct arena *arena, struct bytes image, fatbin_image_list *images) {
    *images = (fatbin_image_list){0};
    return list(arena, &image, images);
}

cudaError_t image_measure(struct bytes *image) {
    struct arena arena = {0};
    cudaError_t error = list(&arena, image, &(fatbin_image_list){0});
    arena_release(&arena);
    return error;
}

/* Of the code objects that run on it, the one that assumes most. */
static const struct fatbin_image *best_code_object(fatbin_image_list images,
                                                   struct gpu_target device) {
    const struct fatbin_image *best = NULL;
    int most = -1;
    LIST_EACH (image, images) {
        struct gpu_target target;
        if (image->kind != FATBIN_CODE_OBJECT || gpu_target_parse(image->target, &target)) continue;
        int assumed = __builtin_popcount(target.on | target.off);
        if (target.gpu != device.gpu || target.on & ~device.on || target.off & device.on ||
            assumed <= most)
            continue;
        best = image;
        most = assumed;
    }
    return best;
}

const struct fatbin_image *image_best_portable(fatbin_image_list images,
                                               const struct device *device) {
    const struct fatbin_image *best = NULL;
    LIST_EACH (image, images) {
        if (image->kind == FATBIN_CODE_OBJECT || image->arch > device->capability) continue;
        if (!best || image->arch > best->arch ||
            (image->arch == best->arch && image->kind == FATBIN_BITCODE))
            best = image;
    }
    return best;
}

static cudaError_t explain_mismatch(struct arena *arena, fatbin_image_list images,
                                    const struct device *device, bool is_forced) {
    const char *held = "";
    LIST_EACH (image, images) {
        const char *name = image->kind == FATBIN_CODE_OBJECT
                               ? image->target
                               : arena_format(arena, "compute_%u", image->arch);
        held = arena_format(arena, "%s%s%s", held, *held ? ", " : "", name);
    }
    return api_fail(cudaErrorNoKernelImageForDevice,
                    "the binary holds %s, and device %d is %s with capability %d.%d%s",
                    *held ? held : "no device code", device->ordinal,
                    gpu_target_id(arena, device->target), device->properties.major,
                    device->properties.minor, is_forced ? "; CUDA_FORCE_PTX_JIT is set" : "");
}

static bool forces_jit(struct bytes image) {
    return fatbin_has_magic(image.data) && jit_variable_is_set("CUDA_FORCE_PTX_JIT");
}

const struct fatbin_image *image_large_bitcode(struct arena *arena, struct bytes image,
                                               const struct device *device) {
    /* Below this, starting the compiler again for each kernel costs more than it saves. */
    enum { LARGE = 128 << 10 };
    fatbin_image_list images;
    if (image_list(arena, image, &images) ||
        (!forces_jit(image) && best_code_object(images, device->target)))
        return NULL;
    const struct fatbin_image *best = image_best_portable(images, device);
    return best && best->kind == FATBIN_BITCODE && best->contents.size >= LARGE ? best : NULL;
}

/* Only portable code can take them. Without it, *code stays the machine code that it is. */
static void add_alignment_checks(struct arena *arena, fatbin_image_list images,
                                 const struct device *device, struct bytes *code) {
    struct fatbin_image *portable = (struct fatbin_image *)image_best_portable(images, device);
    struct bytes checked;
    if (portable && jit_compile(arena, (fatbin_image_list){portable, 1, 1}, device, NULL,
                                &checked) == cudaSuccess)
        *code = checked;
    else
        log_tell("a module's alignment is not checked, since %s",
                 portable ? "compiling its portable code failed" : "it holds no portable code");
}

cudaError_t image_select(struct arena *arena, struct bytes image, const struct device *device,
                         bool is_built_in, struct jit_log *log, struct bytes *code) {
    fatbin_image_list images;
    TRY(image_list(arena, image, &images));
    bool is_forced = !is_built_in && forces_jit(image);
    const struct fatbin_image *best = is_forced ? NULL : best_code_object(images, device->target);
    if (best) {
        *code = best->contents;
        if (!is_built_in && jit_checks_alignment())
            add_alignment_checks(arena, images, device, code);
        return cudaSuccess;
    }
    best = image_best_portable(images, device);
    if (!best) return explain_mismatch(arena, images, device, is_forced);
    return jit_compile(arena, (fatbin_image_list){(struct fatbin_image *)best, 1, 1}, device, log,
                       code);
}
