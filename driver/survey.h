/* Everything that planning needs from outside the command line: the toolkit, the host compiler, the
 * GPUs and what the inputs hold. All reading before the jobs run happens here. */
#pragma once

#include "driver/architecture.h"
#include "support/fatbin.h"

enum input_kind {
    INPUT_CUDA,
    INPUT_C,
    INPUT_CXX,
    INPUT_HOST_OTHER, /* preprocessed text or host assembly, known to the compiler by its suffix */
    INPUT_PTX,
    INPUT_GPU_ASSEMBLY,
    INPUT_DEVICE_CODE,
    INPUT_OBJECT, /* or a library */
};

struct input {
    const char *path; /* "-" for standard input */
    enum input_kind kind;
    const char *identity;     /* the absolute path */
    struct bytes contents;    /* of standard input */
    const char *target;       /* of GPU assembly */
    fatbin_image_list images; /* of PTX and device code */
};

/* The relocatable device code of one compilation. */
struct module {
    const char *origin;
    const char *id; /* starts with an underscore */
    fatbin_image_list images;
    bool has_wrapper; /* its object defines HOST_WRAPPER_PREFIX followed by the ID */
};

typedef LIST(struct module) module_list;

struct survey {
    const char *root; /* of the toolkit, which may be one under targets/ */
    const char *frontend, *codegen, *compiler, *linker;
    bool linker_is_c_only;
    const char *scratch; /* a folder that does not exist yet */
    /* The user's folders and the toolkit's. Another toolkit's are searched last. */
    string_list include_folders, system_folders, last_folders;
    const char *library_headers; /* Thrust, CUB and libcu++, or NULL */
    struct targets targets;
    LIST(struct input) inputs;
    module_list modules; /* in objects and libraries, and not yet device-linked */
};

/* Each fills its own part. survey_toolkit comes first, and cannot fail. */
void survey_toolkit(struct arena *arena, const struct options *options, struct survey *survey);
bool survey_targets(struct arena *arena, struct diag *diag, const struct options *options,
                    struct survey *survey);
bool survey_inputs(struct arena *arena, struct diag *diag, const struct options *options,
                   struct survey *survey);
bool survey_modules(struct arena *arena, struct diag *diag, const struct options *options,
                    struct survey *survey);

/* By the name's suffix, or by `language`, the value of -x. False for an unknown kind of file. */
bool survey_classify(const char *path, const char *language, enum input_kind *kind);
