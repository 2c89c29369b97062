/* `#pragma unroll` asks for a loop to be unrolled whole. Where that cannot be done, LLVM makes as
 * many copies as its limit for the pragma allows, which gains no constant index, spills registers
 * and takes long to compile. So target.c turns that limit off, and each such loop gets one here
 * that holds only for unrolling it whole. */
#include "codegen/passes.h"
#include "support/ir_build.h"
#include "support/pointer_map.h"

#include <llvm-c/DebugInfo.h>
#include <string.h>

enum { MOST_INSTRUCTIONS = 16 * 1024 };

static value_list operands_of(struct ir *ir, LLVMValueRef node) {
    size_t count = LLVMGetMDNodeNumOperands(node);
    value_list operands = {arena_alloc(ir->arena, count * sizeof(LLVMValueRef)), count, count};
    LLVMGetMDNodeOperands(node, operands.items);
    return operands;
}

static bool asks_to_unroll(struct ir *ir, LLVMValueRef loop) {
    static const char request[] = "llvm.loop.unroll.enable";
    LLVMMetadataRef name = LLVMMDStringInContext2(ir->context, request, strlen(request));
    LLVMMetadataRef wanted = LLVMMDNodeInContext2(ir->context, &name, 1);
    value_list properties = operands_of(ir, loop);
    LIST_EACH (property, properties)
        if (*property && LLVMValueAsMetadata(*property) == wanted) return true;
    return false;
}

/* A loop's node lists itself, and then its properties. */
static LLVMValueRef with_limit(struct ir *ir, LLVMValueRef loop) {
    static const char key[] = "amdgpu.loop.unroll.threshold";
    LLVMMetadataRef limit[] = {LLVMMDStringInContext2(ir->context, key, strlen(key)),
                               LLVMValueAsMetadata(ir_u32(ir, MOST_INSTRUCTIONS))};
    value_list old = operands_of(ir, loop);
    LLVMMetadataRef *operands = arena_alloc(ir->arena, (old.count + 1) * sizeof(LLVMMetadataRef));
    operands[0] = LLVMTemporaryMDNode(ir->context, NULL, 0);
    for (size_t i = 1; i < old.count; i++)
        operands[i] = old.items[i] ? LLVMValueAsMetadata(old.items[i]) : NULL;
    operands[old.count] = LLVMMDNodeInContext2(ir->context, limit, ARRAY_COUNT(limit));
    LLVMMetadataRef node = LLVMMDNodeInContext2(ir->context, operands, old.count + 1);
    LLVMMetadataReplaceAllUsesWith(operands[0], node);
    return LLVMMetadataAsValue(ir->context, node);
}

void codegen_limit_unrolling(struct ir *ir) {
    unsigned kind = LLVMGetMDKindIDInContext(ir->context, "llvm.loop", strlen("llvm.loop"));
    struct pointer_map limited = {0}; /* all the back edges of a loop must name one node */
    IR_EACH_FUNCTION (function, ir->module)
        IR_EACH_BLOCK (block, function) {
            LLVMValueRef branch = LLVMGetBasicBlockTerminator(block);
            LLVMValueRef loop = LLVMGetMetadata(branch, kind);
            if (!loop || !asks_to_unroll(ir, loop)) continue;
            if (!pointer_map_get(&limited, loop))
                pointer_map_set(ir->arena, &limited, loop, (uintptr_t)with_limit(ir, loop));
            LLVMSetMetadata(branch, kind, (LLVMValueRef)pointer_map_get(&limited, loop));
        }
}
