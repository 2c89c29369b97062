/* Code objects. The runtime relies on what is checked here, once one has been read. */
#include "support/code_object.h"
#include "tests/fuzz/fuzz.h"

#include <string.h>

static void check_arguments(code_argument_list arguments, uint32_t segment_size) {
    LIST_EACH (argument, arguments)
        CHECK(argument->size <= segment_size && argument->offset <= segment_size - argument->size);
}

void fuzz(struct arena *arena, struct diag *diag, struct bytes input) {
    (void)diag;
    struct code_object object;
    if (code_object_read(arena, input, &object)) return;
    CHECK(object.size == input.size && strlen(object.target) < input.size);
    LIST_EACH (kernel, object.kernels) {
        CHECK(code_object_kernel(&object, kernel->name));
        CHECK(kernel->explicit_size <= kernel->kernarg_size);
        check_arguments(kernel->arguments, kernel->explicit_size);
        check_arguments(kernel->hidden, kernel->kernarg_size);
    }
    LIST_EACH (variable, object.variables) CHECK(code_object_variable(&object, variable->name));
}
