/* Finds the form of an instruction, and words the error when there is none. */
#pragma once

#include "ptx/operand.h"

struct ptx_match {
    struct ptx_inst inst; /* all but `src` */
    size_t count;
    struct ptx_operand_pattern patterns[PTX_MAX_OPERANDS]; /* settled for this statement */
    const struct ptx_operand *operands[PTX_MAX_OPERANDS];  /* NULL for one left out */
};

/* Matches `function->statement`. False with `unit->error` set. A form with a `refusal` matches. */
bool ptx_match(struct ptx_function *function, struct ptx_match *match);
/* The mnemonic and modifiers of an instruction, for a message. */
const char *ptx_opcode_text(struct arena *arena, const struct ptx_statement *statement);
