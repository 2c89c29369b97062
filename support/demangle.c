#include "support/demangle.h"

#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>

typedef char *demangler(const char *name, char *buffer, size_t *size, int *status);

const char *demangle(struct arena *arena, const char *name) {
    if (strncmp(name, "_Z", 2) != 0) return name;
    /* Loaded only now, so that C programs do not depend on it for the sake of a message. */
    void *library = dlopen("libstdc++.so.6", RTLD_LAZY | RTLD_NODELETE);
    if (!library) return name;
    demangler *run = (demangler *)dlsym(library, "__cxa_demangle");
    char *text = run ? run(name, NULL, NULL, NULL) : NULL;
    dlclose(library);
    const char *result = text ? arena_copy(arena, text, strlen(text)) : name;
    free(text);
    return result;
}
