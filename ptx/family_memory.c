/* Loads, stores, addresses and the stack. Cache hints change no result, and most are dropped. */
#include "ptx/operand.h"
#include "ptx/ordering.h"

/* .cg and its like go past NVIDIA's L1, and programs rely on that to see other blocks' writes. */
static bool is_coherent(const struct ptx_inst *inst) {
    bool is_private = inst->space == SPACE_LOCAL || inst->space == SPACE_CONSTANT ||
                      ptx_has(inst, ".nc|" PTX_PARAMETER);
    return !is_private && ptx_has(inst, ".relaxed|.acquire|.release|.cg");
}

/* LLVM has atomic accesses up to 64 bits. A wider one is volatile, which is one instruction that
 * goes past the caches, between fences. */
static bool is_atomic(const struct ptx_inst *inst, LLVMTypeRef type) {
    return is_coherent(inst) && ir_type_bits(type) <= 64;
}

static void set_properties(struct ir *ir, const struct ptx_inst *inst, LLVMValueRef access,
                           LLVMTypeRef type) {
    LLVMSetAlignment(access, ir_type_bits(type) / 8);
    if (is_atomic(inst, type)) {
        LLVMSetOrdering(access, ptx_ordering(inst, LLVMAtomicOrderingMonotonic));
        LLVMSetAtomicSyncScopeID(access, ptx_sync_scope(ir, inst));
    }
    LLVMSetVolatile(access, ptx_has(inst, ".volatile|.mmio|.cv|.wt") ||
                                (is_coherent(inst) && !is_atomic(inst, type)));
    if (!ptx_has(inst, ".cs")) return;
    LLVMValueRef one = ir_u32(ir, 1);
    LLVMSetMetadata(access, ir_metadata_kind(ir, "nontemporal"),
                    LLVMMDNodeInContext(ir->context, &one, 1));
}

static const char *check_size(const struct ptx_inst *inst) {
    unsigned elements = 1 << (ptx_choice(inst, ".v2|.v4|.v8") + 1);
    return elements * inst->type[0]->bits > 256 ? "a vector holds at most 256 bits" : NULL;
}

static LLVMValueRef lower_load(struct ir *ir, const struct ptx_inst *inst) {
    LLVMTypeRef type = inst->result_type;
    if (is_atomic(inst, type)) type = ir_int_type(ir, ir_type_bits(type));
    LLVMValueRef load = LLVMBuildLoad2(ir->builder, type, inst->src[0], "");
    set_properties(ir, inst, load, type);
    if (!is_atomic(inst, type)) ptx_fence_after(ir, inst);
    return load;
}

static LLVMValueRef lower_store(struct ir *ir, const struct ptx_inst *inst) {
    LLVMValueRef value = inst->src[1];
    if (is_atomic(inst, LLVMTypeOf(value)))
        value = ir_bits(ir, value);
    else
        ptx_fence_before(ir, inst);
    set_properties(ir, inst, LLVMBuildStore(ir->builder, value, inst->src[0]), LLVMTypeOf(value));
    return NULL;
}

static LLVMValueRef lower_cvta(struct ir *ir, const struct ptx_inst *inst) {
    bool is_from_generic = ptx_has(inst, ".to");
    LLVMValueRef pointer =
        ptx_pointer_into(ir, inst->src[0], is_from_generic ? SPACE_GENERIC : inst->space);
    if (inst->space != SPACE_SHARED && inst->space != SPACE_LOCAL) return inst->src[0];
    pointer = LLVMBuildPointerCast(
        ir->builder, pointer, ir_pointer_type(ir, is_from_generic ? inst->space : SPACE_GENERIC),
        "");
    return ptx_reinterpret(ir, pointer, inst->result_type);
}

/* Constant memory has no window of its own on AMD: it is the module's variables in that space. */
static LLVMValueRef is_constant(struct ir *ir, LLVMValueRef address) {
    LLVMValueRef found = LLVMConstNull(ir->i1);
    IR_EACH_GLOBAL (global, ir->module) {
        if (LLVMGetPointerAddressSpace(LLVMTypeOf(global)) != SPACE_CONSTANT) continue;
        uint64_t size =
            LLVMABISizeOfType(LLVMGetModuleDataLayout(ir->module), LLVMGlobalGetValueType(global));
        LLVMValueRef offset = ir_sub(ir, address, ptx_reinterpret(ir, global, ir->i64));
        found = ir_or(ir, found, ir_ult(ir, offset, ir_u64(ir, size)));
    }
    return found;
}

static LLVMValueRef lower_isspacep(struct ir *ir, const struct ptx_inst *inst) {
    if (inst->space == SPACE_CONSTANT) return is_constant(ir, inst->src[0]);
    LLVMValueRef pointer = ptx_pointer_into(ir, inst->src[0], SPACE_GENERIC);
    if (inst->space == SPACE_GENERIC)
        return ir_call(ir, "__carmine_is_parameter", ir->i1, &pointer, 1);
    LLVMValueRef is_shared = ir_intrinsic(ir, "llvm.amdgcn.is.shared", NULL, &pointer, 1);
    if (inst->space == SPACE_SHARED) return is_shared;
    LLVMValueRef is_local = ir_intrinsic(ir, "llvm.amdgcn.is.private", NULL, &pointer, 1);
    return inst->space == SPACE_LOCAL ? is_local : ir_not(ir, ir_or(ir, is_shared, is_local));
}

static LLVMValueRef lower_alloca(struct ir *ir, const struct ptx_inst *inst) {
    uint64_t wanted = inst->src[1] ? LLVMConstIntGetZExtValue(inst->src[1]) : 0, align = 8;
    while (align < wanted) align *= 2;
    LLVMValueRef memory =
        LLVMBuildArrayAlloca(ir->builder, ir->i8, ir_resize(ir, inst->src[0], ir->i32), "");
    LLVMSetAlignment(memory, align < 1 << 23 ? align : 1 << 23);
    return ptx_reinterpret(ir, memory, inst->result_type);
}

static LLVMValueRef lower_stacksave(struct ir *ir, const struct ptx_inst *inst) {
    return ptx_reinterpret(
        ir, ir_intrinsic(ir, "llvm.stacksave", ir_pointer_type(ir, SPACE_LOCAL), NULL, 0),
        inst->result_type);
}

static LLVMValueRef lower_stackrestore(struct ir *ir, const struct ptx_inst *inst) {
    return ir_unary_intrinsic(ir, "llvm.stackrestore",
                              ptx_pointer_into(ir, inst->src[0], SPACE_LOCAL));
}

#define STORED                                                                                     \
    (B8 | B16 | B32 | B64 | B128 | U8 | U16 | U32 | U64 | S8 | S16 | S32 | S64 | F32 | F64)
#define WRITABLE ".global|" PTX_SHARED "|.local|.param|.param::func"
#define READABLE WRITABLE "|.param::entry|.const"
#define EVICTION                                                                                   \
    "{.L1::evict_normal|.L1::evict_unchanged|.L1::evict_first|.L1::evict_last|.L1::no_allocate}{.L2::cache_hint}"
#define PREFETCH "{.L2::64B|.L2::128B|.L2::256B}"
#define LOADED "{.v2|.v4|.v8}.T d:T+*n, [a]{, c:policy}"
#define WRITTEN "{.v2|.v4|.v8}.T [a], b:T+*n{, c:policy}"
#define PRIORITY                                                                                   \
    "(.L2::evict_last|.L2::evict_normal|.L2::evict_first|.L2::evict_unchanged){.L2::evict_first|.L2::evict_unchanged}"
#define LOADS STORED, .lower = lower_load, .check = check_size
#define STORES STORED, .lower = lower_store, .check = check_size

static const struct ptx_form forms[] = {
    {"ld{.weak}{" READABLE "}{.ca|.cg|.cs|.lu|.cv}" EVICTION PREFETCH LOADED, LOADS},
    {"ld.global{.ca|.cg|.cs}.nc" EVICTION PREFETCH LOADED, LOADS},
    {"ld.volatile{" READABLE "}" PREFETCH LOADED, LOADS},
    {"ld{.mmio}(.relaxed|.acquire)(" PTX_SCOPES "){.global|" PTX_SHARED
     "}" EVICTION PREFETCH LOADED,
     LOADS},
    {"ldu{.global}{.v2|.v4}.T d:T+*n, [a]", LOADS},
    {"st{.weak}{" WRITABLE "}{.wb|.cg|.cs|.wt}" EVICTION WRITTEN, STORES},
    {"st.volatile{" WRITABLE "}" WRITTEN, STORES},
    {"st{.mmio}(.relaxed|.release)(" PTX_SCOPES "){.global|" PTX_SHARED "}" EVICTION WRITTEN,
     STORES},
    {"cvta{.to}(" READABLE ").u64 d, a", .lower = lower_cvta},
    {"isspacep(" READABLE ") p, a:u64", .lower = lower_isspacep},
    {"prefetch{.global|.local}(.L1|.L2|.L2::evict_last|.L2::evict_normal) [a]",
     .lower = ptx_lower_hint},
    {"prefetchu.L1 [a]", .lower = ptx_lower_hint},
    {"applypriority{.global}.L2::evict_normal [a], b:u32", .lower = ptx_lower_hint},
    {"discard{.global}.L2 [a], b:u32", .lower = ptx_lower_hint},
    {"createpolicy{.fractional}" PRIORITY ".b64 d{, a:f32}", .lower = ptx_lower_hint},
    {"createpolicy.range{.global}" PRIORITY ".b64 d, [a], b:u32, c:u32", .lower = ptx_lower_hint},
    {"createpolicy.cvt.L2.b64 d, a", .lower = ptx_lower_hint},
    {"alloca.T d, a{, b:imm}", U32 | U64, .lower = lower_alloca},
    {"stacksave.T d", U32 | U64, .lower = lower_stacksave},
    {"stackrestore.T a", U32 | U64, .lower = lower_stackrestore},
};
PTX_FAMILY(memory, "Loads, stores and addresses", forms);
