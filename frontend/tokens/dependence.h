/* Whether a call in a template depends on the template's arguments, as far as tokens show it. */
#pragma once

#include "frontend/tokens/outline.h"

/* Also true of a function with a parameter of type `auto`. */
bool dependence_is_template(const struct function *function);
/* The name of the function that `call` starts to call, if every instantiation of `around` makes
 * that call with the same types. NULL when it does not, and in any doubt. */
const struct token *dependence_fixed_callee(const struct source *source,
                                            const struct function *around, struct token *call);
