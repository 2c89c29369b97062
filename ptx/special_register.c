#include "ptx/special_register.h"

#include "support/ir_build.h"

#define SCALAR(name, width) {"%" name, .library = name, .bits = width}
#define VECTOR(name, source) {"%" name, .library = source, .bits = 32, .is_vector = true}
#define MASK(name) {"%" name, .library = name, .bits = 64, .is_mask = true}

const struct ptx_special_register ptx_special_registers[] = {
    VECTOR("tid", "tid"),
    VECTOR("ntid", "ntid"),
    VECTOR("ctaid", "ctaid"),
    VECTOR("nctaid", "nctaid"),
    SCALAR("laneid", 32),
    SCALAR("warpid", 32),
    SCALAR("nwarpid", 32),
    SCALAR("smid", 32),
    SCALAR("nsmid", 32),
    SCALAR("gridid", 64),
    MASK("lanemask_eq"),
    MASK("lanemask_le"),
    MASK("lanemask_lt"),
    MASK("lanemask_ge"),
    MASK("lanemask_gt"),
    SCALAR("clock", 32),
    SCALAR("clock64", 64),
    SCALAR("clock_hi", 32),
    SCALAR("globaltimer", 64),
    SCALAR("globaltimer_lo", 32),
    SCALAR("globaltimer_hi", 32),
    SCALAR("dynamic_smem_size", 32),
    SCALAR("total_smem_size", 32),
    {"%aggr_smem_size", .library = "total_smem_size", .bits = 32},
    SCALAR("envreg1", 32),
    SCALAR("envreg2", 32),
    /* Every block is a cluster of its own, as on Hopper when a launch names none. */
    VECTOR("clusterid", "ctaid"),
    VECTOR("nclusterid", "nctaid"),
    {"%cluster_ctaid", .bits = 32, .is_vector = true},
    {"%cluster_nctaid", .bits = 32, .constant = 1, .is_vector = true},
    {"%cluster_ctarank", .bits = 32},
    {"%cluster_nctarank", .bits = 32, .constant = 1},
    {"%is_explicit_cluster", .bits = 1},
    /* No shared memory is reserved, no graph is launched from a device, and no profiler counts. */
    {"%reserved_smem_offset_begin", .bits = 32},
    {"%reserved_smem_offset_end", .bits = 32},
    {"%reserved_smem_offset_cap", .bits = 32},
    {"%%reserved_smem_offset_%u", .count = 2, .bits = 32},
    {"%current_graph_exec", .bits = 64},
    {"%%pm%u", .count = 8, .bits = 32},
    {"%%pm%u_64", .count = 8, .bits = 64},
    {"%%envreg%u", .count = 32, .bits = 32},
};
const size_t ptx_special_register_count = ARRAY_COUNT(ptx_special_registers);

static bool has_name(const struct ptx_special_register *special, struct ptx_span name) {
    for (unsigned number = 0; number < special->count; number++) {
        char numbered[40];
        snprintf(numbered, sizeof numbered, special->name, number);
        if (ptx_span_is(name, numbered)) return true;
    }
    return ptx_span_is(name, special->name);
}

const struct ptx_special_register *ptx_special_register_find(struct ptx_span name) {
    for (size_t i = 0; i < ptx_special_register_count; i++)
        if (has_name(&ptx_special_registers[i], name)) return &ptx_special_registers[i];
    return NULL;
}

LLVMValueRef ptx_special_register_read(struct ir *ir, const struct ptx_special_register *special,
                                       unsigned element) {
    LLVMTypeRef type = ir_int_type(ir, special->bits);
    if (element == 3) return LLVMConstNull(type);
    if (!special->library) return LLVMConstInt(type, special->constant, false);
    const char *axis = special->is_vector ? (const char *[]){"_x", "_y", "_z"}[element] : "";
    const char *name = arena_format(ir->arena, "__carmine_sreg_%s%s", special->library, axis);
    return ir_call(ir, name, type, NULL, 0);
}
