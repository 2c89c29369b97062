/* The token pass: edits that make Clang read a source as nvcc does (docs/dialect.md). */
#pragma once

#include "frontend/tokens/edit.h"
#include "frontend/tokens/outline.h"
#include "support/diag.h"

/* What the pass writes into the text for the IR step to find: annotations, and on a variable that
 * is only declared, sections. */
#define MARK_HOST "carmine.host"
#define MARK_DEVICE "carmine.device"
#define MARK_CONSTANT "carmine.constant"
#define MARK_CONST_DEVICE "carmine.const-device"
#define MARK_MANAGED "carmine.managed"
#define MARK_SHARED "carmine.shared"
#define MARK_STATIC_SHARED "carmine.static-shared"
/* These follow the file name in the type of an extended lambda, where the prelude's traits look. */
#define LAMBDA_TAG_DEVICE "@device"
#define LAMBDA_TAG_BOTH "@host-device"
/* The constraint that stands in for PTX's `C`. */
#define TEXT_CONSTRAINT "X"

struct rewrite {
    struct source *source;
    struct diag *diag;
    bool is_device, clang_dialect;
    function_list functions;
    struct token *last_lambda;
    unsigned lambdas_on_line;
};

/* Takes the first four fields. Returns false after reporting an error. */
bool rewrite_source(struct rewrite *rewrite);

/* The rules, each called for the tokens of its kinds. */
typedef void rewrite_rule(struct rewrite *rewrite, struct token *token);
rewrite_rule rewrite_execution_space, rewrite_shared, rewrite_variable_space, rewrite_thread_local;
rewrite_rule rewrite_asm, rewrite_launch, rewrite_pragma, rewrite_unroll_attribute;
rewrite_rule rewrite_texture_reference;

/* Whether the declaration around `token` is plainly that of a const variable. */
bool rewrite_declares_const(struct token *token);
/* What __managed__ becomes. */
const char *rewrite_managed_attributes(bool is_declaration);

/* The rules that need whole declarations. */
void rewrite_functions(struct rewrite *rewrite);
/* Gives the function FUNCTION_REAL_SPACES and the attributes that go with it, or takes them away.
 */
void rewrite_toggle_real_spaces(struct rewrite *rewrite, struct function *function);
/* Empties an asm statement whose constraints are all PTX's, keeping its operands, and makes it an
 * error to emit it. Returns false for any other. */
bool rewrite_disable_ptx(struct rewrite *rewrite, struct token *keyword);

/* `shift` opens the launch, and `arguments` is its parenthesis. */
void rewrite_device_launch(struct rewrite *rewrite, struct token *shift, struct token *arguments);
