/* Links portable code while a program runs. Machine code is linked already, so a code object can
 * only be the one input. */
#include "runtime/core/context.h"
#include "runtime/core/image.h"
#include "runtime/driver_api/face.h"
#include "support/host_file.h"

#include <errno.h>
#include <string.h>

struct link {
    struct arena arena;
    const struct device *device;
    struct jit_log log; /* points into the caller's options, which must outlive it */
    fatbin_image_list inputs;
    struct bytes machine_code;
};

CUresult cuLinkCreate(unsigned count, CUjit_option *options, void **values, CUlinkState *link) {
    CURRENT_CONTEXT(context);
    VALID(link);
    struct jit_log log;
    TRY(jit_read_options(count, options, values, &log));
    struct link *made = handle_new(HANDLE_LINK, sizeof *made);
    ALLOCATED(made);
    *made = (struct link){.device = context->device, .log = log};
    *link = (CUlinkState)made;
    return CUDA_SUCCESS;
}

static cudaError_t add_image(struct link *link, struct bytes image) {
    fatbin_image_list images;
    TRY(image_list(&link->arena, image, &images));
    const struct fatbin_image *portable = image_best_portable(images, link->device);
    if (portable) {
        LIST_PUSH(&link->arena, link->inputs, *portable);
        return cudaSuccess;
    }
    REQUIRE(!link->machine_code.data, cudaErrorNotSupported,
            "code objects cannot be linked; give PTX, or fat binaries with portable code");
    return image_select(&link->arena, image, link->device, false, NULL, &link->machine_code);
}

static cudaError_t add(struct link *link, CUjitInputType type, struct bytes file) {
    VALID((unsigned)type < CU_JIT_NUM_INPUT_TYPES);
    if (type != CU_JIT_INPUT_OBJECT && type != CU_JIT_INPUT_LIBRARY) return add_image(link, file);
    host_member_list members = {0};
    bytes_list images = {0};
    const char *problem = host_file_split(&link->arena, "the input", file, &members);
    LIST_EACH (member, members)
        if (!problem)
            problem = host_file_fatbins(&link->arena, member->contents, HOST_SECTION_RELOCATABLE,
                                        &images);
    REQUIRE(!problem, cudaErrorInvalidKernelImage, "%s", problem);
    REQUIRE(images.count, cudaErrorNoKernelImageForDevice,
            "the input holds no relocatable device code; compile it with -dc");
    LIST_EACH (image, images) TRY(add_image(link, *image));
    return cudaSuccess;
}

CUresult cuLinkAddData(CUlinkState link, CUjitInputType type, void *data, size_t size,
                       const char *name, unsigned count, CUjit_option *options, void **values) {
    (void)name;
    FIND(struct link, open_link, HANDLE_LINK, link);
    VALID(data);
    TRY(jit_read_options(count, options, values, &(struct jit_log){0}));
    struct bytes file = {image_unwrap(data), size};
    if (file.data != data || !size) file.size = SIZE_MAX;
    if (file.size == SIZE_MAX) TRY(image_measure(&file));
    file.data = arena_copy(&open_link->arena, file.data, file.size);
    return add(open_link, type, file);
}

CUresult cuLinkAddFile(CUlinkState link, CUjitInputType type, const char *path, unsigned count,
                       CUjit_option *options, void **values) {
    FIND(struct link, open_link, HANDLE_LINK, link);
    VALID(path);
    TRY(jit_read_options(count, options, values, &(struct jit_log){0}));
    struct bytes file;
    REQUIRE(file_read(&open_link->arena, path, &file), cudaErrorFileNotFound, "%s: %s", path,
            strerror(errno));
    return add(open_link, type, file);
}

CUresult cuLinkComplete(CUlinkState link, void **image, size_t *size) {
    FIND(struct link, open_link, HANDLE_LINK, link);
    struct bytes code = open_link->machine_code;
    VALID(image && (code.data || open_link->inputs.count));
    REQUIRE(!code.data || !open_link->inputs.count, cudaErrorNotSupported,
            "a code object cannot be linked with other code");
    if (!code.data)
        TRY(jit_compile(&open_link->arena, open_link->inputs, open_link->device, &open_link->log,
                        &code));
    *image = (void *)code.data;
    GIVE(size, code.size);
    return CUDA_SUCCESS;
}

CUresult cuLinkDestroy(CUlinkState link) {
    FIND(struct link, open_link, HANDLE_LINK, link);
    arena_release(&open_link->arena);
    handle_delete(HANDLE_LINK, open_link);
    return CUDA_SUCCESS;
}
