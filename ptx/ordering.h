/* PTX's memory orders and scopes, as AMDGPU has them. */
#pragma once

#include "ptx/form.h"

#define PTX_SCOPES ".cta|.cluster|.gpu|.sys"
#define PTX_SHARED ".shared|.shared::cta|.shared::cluster"

/* The order that the modifiers name, else `otherwise`. */
LLVMAtomicOrdering ptx_ordering(const struct ptx_inst *inst, LLVMAtomicOrdering otherwise);
/* The ID of the sync scope that the modifiers name, else of the whole GPU's. */
unsigned ptx_sync_scope(struct ir *ir, const struct ptx_inst *inst);
/* Emits nothing for a relaxed order. */
void ptx_fence(struct ir *ir, LLVMAtomicOrdering ordering, unsigned scope);
/* The halves of the statement's order, for an operation that is itself relaxed. */
void ptx_fence_before(struct ir *ir, const struct ptx_inst *inst);
void ptx_fence_after(struct ir *ir, const struct ptx_inst *inst);
