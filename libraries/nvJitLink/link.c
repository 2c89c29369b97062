/* Every input is linked as portable code, which NVRTC's results and nvcc's objects all carry. */
#include "include/nvJitLink.h"
#include "libraries/common/workshop.h"
#include "support/config.h"
#include "support/fatbin.h"
#include "support/host_file.h"

#include <assert.h>
#include <errno.h>
#include <fnmatch.h>
#include <string.h>

#define REQUIRE(condition, result)                                                                 \
    if (!(condition)) return NVJITLINK_ERROR_##result

struct nvJitLink {
    struct arena arena;
    struct workshop shop;
    const char *arch, *notes;
    unsigned arch_number;
    bool link_time, wants_ptx, is_complete;
    bytes_list modules;
    struct bytes cubin, ptx;
};

/* These tune NVIDIA's compiler, or repeat what each module was compiled with and still says. */
static const char ignored_options[] =
    "-@(g|lineinfo|no-cache|optimize-unused-variables|time|verbose|O[0-9]|Ofast-compile=*|"
    "@(ftz|fma|prec-div|prec-sqrt)=[01]|@(Xptxas|Xnvvm|kernels-used|variables-used)=*|"
    "@(maxrregcount|jump-table-density|split-compile?(-extended))=+([0-9]))";

nvJitLinkResult nvJitLinkVersion(unsigned *major, unsigned *minor) {
    REQUIRE(major && minor, NULL_INPUT);
    *major = CARMINE_CUDA_MAJOR;
    *minor = CARMINE_CUDA_MINOR;
    return NVJITLINK_SUCCESS;
}

static nvJitLinkResult refuse(nvJitLinkHandle link, nvJitLinkResult result, const char *subject,
                              const char *problem) {
    workshop_log(&link->shop, "error: %s: %s", subject, problem);
    return result;
}

static nvJitLinkResult read_option(nvJitLinkHandle link, const char *word) {
    struct arch arch;
    REQUIRE(word, NULL_INPUT);
    if (strncmp(word, "-arch=", 6) == 0) {
        if (!workshop_reads_arch(word + 6, &arch))
            return refuse(link, NVJITLINK_ERROR_UNRECOGNIZED_ARCH, word, "no such architecture");
        link->arch = arena_format(&link->arena, "%s", word + 6);
        link->arch_number = arch.number;
    } else if (strcmp(word, "-lto") == 0) {
        link->link_time = true;
    } else if (strcmp(word, "-ptx") == 0) {
        link->wants_ptx = true;
    } else if (fnmatch(ignored_options, word, FNM_EXTMATCH) != 0) {
        return refuse(link, NVJITLINK_ERROR_UNRECOGNIZED_OPTION, word,
                      "unknown or unsupported option");
    }
    return NVJITLINK_SUCCESS;
}

nvJitLinkResult nvJitLinkCreate(nvJitLinkHandle *handle, uint32_t option_count,
                                const char **options) {
    REQUIRE(handle && (options || !option_count), NULL_INPUT);
    nvJitLinkHandle link = *handle = calloc(1, sizeof *link);
    REQUIRE(link, INTERNAL);
    link->shop = (struct workshop){&link->arena, .log = ""};
    link->notes = "";
    for (uint32_t i = 0; i < option_count; i++) {
        nvJitLinkResult result = read_option(link, options[i]);
        if (result) return result;
    }
    if (!link->arch)
        return refuse(link, NVJITLINK_ERROR_MISSING_ARCH, "-arch", "this option is needed");
    if (link->wants_ptx && !link->link_time)
        return refuse(link, NVJITLINK_ERROR_INCOMPATIBLE_OPTIONS, "-ptx", "it needs -lto");
    return NVJITLINK_SUCCESS;
}

nvJitLinkResult nvJitLinkDestroy(nvJitLinkHandle *handle) {
    REQUIRE(handle && *handle, NULL_INPUT);
    arena_release(&(*handle)->arena);
    free(*handle);
    *handle = NULL;
    return NVJITLINK_SUCCESS;
}

static nvJitLinkResult add_fatbin(nvJitLinkHandle link, struct bytes file, const char *name) {
    fatbin_image_list images = {0};
    const char *problem = fatbin_read(&link->arena, file, &images, NULL);
    if (problem) return refuse(link, NVJITLINK_ERROR_INVALID_INPUT, name, problem);
    const struct fatbin_image *best = NULL;
    LIST_EACH (image, images)
        if (image->kind != FATBIN_CODE_OBJECT && image->arch <= link->arch_number &&
            (!best || image->arch > best->arch))
            best = image;
    if (!best)
        return refuse(link, NVJITLINK_ERROR_ARCH_MISMATCH, name,
                      "it has no portable code for this architecture");
    LIST_PUSH(&link->arena, link->modules, best->contents);
    return NVJITLINK_SUCCESS;
}

static nvJitLinkResult add_host_file(nvJitLinkHandle link, struct bytes file, const char *name) {
    host_member_list members = {0};
    bytes_list fatbins = {0};
    const char *problem = host_file_split(&link->arena, name, file, &members);
    LIST_EACH (member, members)
        if (!problem)
            problem = host_file_fatbins(&link->arena, member->contents, HOST_SECTION_RELOCATABLE,
                                        &fatbins);
    if (problem) return refuse(link, NVJITLINK_ERROR_INVALID_INPUT, name, problem);
    if (!fatbins.count)
        return refuse(
            link, NVJITLINK_ERROR_MISSING_FATBIN, name,
            "it has no relocatable device code; machine code cannot be linked, so compile with -dc");
    nvJitLinkResult result = NVJITLINK_SUCCESS;
    LIST_EACH (fatbin, fatbins)
        if (!result) result = add_fatbin(link, *fatbin, name);
    return result;
}

/* The contents tell what an input is. They are followed by a zero byte. */
static nvJitLinkResult add(nvJitLinkHandle link, nvJitLinkInputType type, struct bytes file,
                           const char *name) {
    REQUIRE(link->arch && !link->is_complete, INVALID_INPUT);
    REQUIRE((type >= NVJITLINK_INPUT_CUBIN && type <= NVJITLINK_INPUT_LIBRARY) ||
                type == NVJITLINK_INPUT_ANY,
            INCORRECT_INPUT_TYPE);
    if (type == NVJITLINK_INPUT_LTOIR && !link->link_time)
        return refuse(link, NVJITLINK_ERROR_LTO_NOT_ENABLED, name, "this input needs -lto");
    if (fatbin_has_magic(file.data)) return add_fatbin(link, file, name);
    if (bytes_start_with(file, "\177ELF") || bytes_start_with(file, "!<arch>"))
        return add_host_file(link, file, name);
    if (!bytes_start_with(file, "BC\xc0\xde")) {
        if (!strstr(file.data, ".version"))
            return refuse(link, NVJITLINK_ERROR_UNRECOGNIZED_INPUT, name,
                          "it is not PTX or anything that Carmine made");
        file.size = strlen(file.data);
    }
    LIST_PUSH(&link->arena, link->modules, file);
    return NVJITLINK_SUCCESS;
}

nvJitLinkResult nvJitLinkAddData(nvJitLinkHandle handle, nvJitLinkInputType type, const void *data,
                                 size_t size, const char *name) {
    REQUIRE(handle && data && size, NULL_INPUT);
    return add(handle, type, (struct bytes){arena_copy(&handle->arena, data, size), size},
               name ? name : "the input");
}

nvJitLinkResult nvJitLinkAddFile(nvJitLinkHandle handle, nvJitLinkInputType type,
                                 const char *path) {
    REQUIRE(handle && path, NULL_INPUT);
    struct bytes file;
    if (!file_read(&handle->arena, path, &file))
        return refuse(handle, NVJITLINK_ERROR_INVALID_INPUT, path, strerror(errno));
    return add(handle, type, file, path);
}

static bool link_modules(nvJitLinkHandle link) {
    struct workshop *shop = &link->shop;
    string_list paths = {0};
    LIST_EACH (module, link->modules) {
        const char *name = arena_format(&link->arena, "input%zu.%s", paths.count + 1,
                                        bytes_start_with(*module, "BC") ? "bc" : "ptx");
        if (!workshop_write(shop, name, *module)) return false;
        LIST_PUSH(&link->arena, paths, workshop_path(shop, name));
    }
    return workshop_make_ptx(shop, paths, &link->ptx) &&
           (link->wants_ptx || workshop_make_cubin(shop, link->arch, false, &link->cubin));
}

nvJitLinkResult nvJitLinkComplete(nvJitLinkHandle handle) {
    REQUIRE(handle, NULL_INPUT);
    REQUIRE(handle->arch && !handle->is_complete, INVALID_INPUT);
    if (!handle->modules.count)
        return refuse(handle, NVJITLINK_ERROR_INVALID_INPUT, "nvJitLinkComplete",
                      "nothing has been added");
    size_t earlier = strlen(handle->shop.log);
    handle->is_complete = workshop_open(&handle->shop) && link_modules(handle);
    workshop_close(&handle->shop);
    REQUIRE(handle->is_complete, INTERNAL);
    handle->notes = handle->shop.log + earlier;
    handle->shop.log = arena_copy(&handle->arena, handle->shop.log, earlier);
    return NVJITLINK_SUCCESS;
}

/* An empty log has no zero byte either. */
static struct bytes log_bytes(const char *log) {
    return (struct bytes){log, *log ? strlen(log) + 1 : 0};
}

#define GETTERS(Name, type, buffer, exists, result)                                                \
    nvJitLinkResult nvJitLinkGet##Name##Size(nvJitLinkHandle handle, size_t *size) {               \
        REQUIRE(handle && size, NULL_INPUT);                                                       \
        REQUIRE(exists, INVALID_INPUT);                                                            \
        *size = (result).size;                                                                     \
        return NVJITLINK_SUCCESS;                                                                  \
    }                                                                                              \
    nvJitLinkResult nvJitLinkGet##Name(nvJitLinkHandle handle, type *buffer) {                     \
        REQUIRE(handle && buffer, NULL_INPUT);                                                     \
        REQUIRE(exists, INVALID_INPUT);                                                            \
        memcpy(buffer, (result).data, (result).size);                                              \
        return NVJITLINK_SUCCESS;                                                                  \
    }

GETTERS(LinkedCubin, void, cubin, handle->is_complete && !handle->wants_ptx, handle->cubin)
GETTERS(LinkedPtx, char, ptx, handle->is_complete, handle->ptx)
GETTERS(ErrorLog, char, log, true, log_bytes(handle->shop.log))
GETTERS(InfoLog, char, log, true, log_bytes(handle->notes))

/* NVIDIA's header calls these names, so programs that open the library themselves look them up. */
#define RELEASE_NAME(name)                                                                         \
    __attribute__((visibility("default"), alias(#name))) __typeof__(name) __##name##_13_0
static_assert(CARMINE_CUDA_MAJOR == 13 && CARMINE_CUDA_MINOR == 0, "a new release adds its names");

RELEASE_NAME(nvJitLinkAddData);
RELEASE_NAME(nvJitLinkAddFile);
RELEASE_NAME(nvJitLinkComplete);
RELEASE_NAME(nvJitLinkCreate);
RELEASE_NAME(nvJitLinkDestroy);
RELEASE_NAME(nvJitLinkGetErrorLog);
RELEASE_NAME(nvJitLinkGetErrorLogSize);
RELEASE_NAME(nvJitLinkGetInfoLog);
RELEASE_NAME(nvJitLinkGetInfoLogSize);
RELEASE_NAME(nvJitLinkGetLinkedCubin);
RELEASE_NAME(nvJitLinkGetLinkedCubinSize);
RELEASE_NAME(nvJitLinkGetLinkedPtx);
RELEASE_NAME(nvJitLinkGetLinkedPtxSize);
