/* What repair.c shares with the files that hold some of its mending functions. */
#pragma once

#include "frontend/clang/repair.h"

/* A mending function gets the token that the error, or its note, points at. It returns false when
 * the text there is not what it can mend. */
struct fault {
    struct repair *repair;
    struct rewrite *rewrite;
    struct source *source;
    const struct message *message;
    struct token *token;
};

/* mend_constants.c: nvcc takes more for a constant expression than the standard does. */
bool mend_const_variables(struct fault f);
bool mend_undefined_arithmetic(struct fault f);
bool mend_shift(struct fault f);
bool mend_library_call(struct fault f);
bool mend_device_initializer(struct fault f);

/* mend_declarations.c */
bool mend_extra_qualification(struct fault f);
bool mend_instantiation_specifier(struct fault f);
bool mend_late_attributes(struct fault f);
bool mend_hidden_template_parameter(struct fault f);
bool mend_late_default_arguments(struct fault f);
bool mend_repeated_template_parameters(struct fault f);
bool mend_template_arguments(struct fault f);
