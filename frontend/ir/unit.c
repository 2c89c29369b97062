#include "frontend/ir/unit.h"

#include <llvm-c/BitReader.h>
#include <llvm-c/BitWriter.h>
#include <llvm-c/Support.h>
#include <string.h>

bool unit_read(struct unit *unit, struct bytes bitcode) {
    /* Reading would otherwise verify, and abort on, host code that the device side is about to
     * drop. */
    const char *options[] = {"carmine-frontend", "-disable-auto-upgrade-debug-info"};
    LLVMParseCommandLineOptions(ARRAY_COUNT(options), options, NULL);
    ir_init(&unit->ir, unit->job->arena, unit->job->diag);
    LLVMContextSetDiscardValueNames(unit->ir.context, true);
    LLVMMemoryBufferRef buffer =
        LLVMCreateMemoryBufferWithMemoryRange(bitcode.data, bitcode.size, unit->job->input, false);
    return !LLVMParseBitcodeInContext2(unit->ir.context, buffer, &unit->ir.module) ||
           diag_error(unit->job->diag, NOWHERE, "'%s' gives no bitcode", unit->job->input);
}

bool unit_write(struct unit *unit, struct bytes *bitcode) {
    LLVMMemoryBufferRef buffer = LLVMWriteBitcodeToMemoryBuffer(unit->ir.module);
    *bitcode = (struct bytes){LLVMGetBufferStart(buffer), LLVMGetBufferSize(buffer)};
    return unit->job->diag->errors == 0;
}

struct bytes unit_key(LLVMValueRef global) {
    return (struct bytes){ir_name(global), strlen(ir_name(global))};
}

unsigned unit_marks(const struct unit *unit, LLVMValueRef global) {
    return table_get(&unit->marks, unit_key(global));
}

static unsigned mark_named(const char *name) {
    static const struct {
        const char *name;
        unsigned mark;
    } mark_table[] = {
        {MARK_HOST, MARKED_HOST},
        {MARK_DEVICE, MARKED_DEVICE},
        {MARK_CONSTANT, MARKED_CONSTANT},
        {MARK_MANAGED, MARKED_MANAGED},
        {MARK_SHARED, MARKED_SHARED},
        {MARK_STATIC_SHARED, MARKED_SHARED | MARKED_STATIC},
        {MARK_CONST_DEVICE, MARKED_DEVICE | MARKED_CONST},
    };
    for (size_t i = 0; name && i < ARRAY_COUNT(mark_table); i++)
        if (strcmp(name, mark_table[i].name) == 0) return mark_table[i].mark;
    return 0;
}

static LLVMValueRef strip_casts(LLVMValueRef constant) {
    while (LLVMIsAConstantExpr(constant)) constant = LLVMGetOperand(constant, 0);
    return constant;
}

static void take_annotation(struct unit *unit, LLVMValueRef entry) {
    LLVMValueRef global = LLVMIsAGlobalValue(strip_casts(LLVMGetOperand(entry, 0)));
    LLVMValueRef text = LLVMGetInitializer(strip_casts(LLVMGetOperand(entry, 1)));
    size_t size;
    if (global && LLVMIsAConstantDataSequential(text))
        *table_at(unit->job->arena, &unit->marks, unit_key(global)) |=
            mark_named(LLVMGetAsString(text, &size));
}

/* A space on a parameter, a local variable or a field becomes a call. */
static void drop_annotation_calls(struct unit *unit, LLVMValueRef intrinsic) {
    value_list calls = ir_users(&unit->ir, intrinsic);
    LIST_EACH (call, calls) {
        if (LLVMGetFirstUse(*call)) LLVMReplaceAllUsesWith(*call, LLVMGetOperand(*call, 0));
        LLVMInstructionEraseFromParent(*call);
    }
}

void unit_take_marks(struct unit *unit) {
    LLVMValueRef list = LLVMGetNamedGlobal(unit->ir.module, "llvm.global.annotations");
    if (list) {
        LLVMValueRef entries = LLVMGetInitializer(list);
        for (int i = 0; i < LLVMGetNumOperands(entries); i++)
            take_annotation(unit, LLVMGetOperand(entries, i));
        LLVMDeleteGlobal(list);
    }
    IR_EACH_GLOBAL (global, unit->ir.module) {
        unsigned mark = mark_named(LLVMGetSection(global));
        if (!mark) continue;
        *table_at(unit->job->arena, &unit->marks, unit_key(global)) |= mark;
        LLVMSetSection(global, "");
    }
    IR_EACH_FUNCTION (function, unit->ir.module)
        if (LLVMGetIntrinsicID(function) && strstr(ir_name(function), ".annotation."))
            drop_annotation_calls(unit, function);
}

void unit_replace(struct unit *unit, LLVMValueRef old, LLVMValueRef new) {
    const char *name = arena_format(unit->job->arena, "%s", ir_name(old));
    LLVMReplaceAllUsesWith(old, LLVMConstPointerCast(new, LLVMTypeOf(old)));
    (LLVMIsAFunction(old) ? LLVMDeleteFunction : LLVMDeleteGlobal)(old);
    ir_rename(new, name);
}

void unit_delete_global(struct unit *unit, const char *name) {
    LLVMValueRef global = LLVMGetNamedGlobal(unit->ir.module, name);
    if (global) LLVMDeleteGlobal(global);
}

LLVMValueRef unit_string(struct unit *unit, const char *text) {
    LLVMValueRef value = LLVMConstStringInContext2(unit->ir.context, text, strlen(text), false);
    LLVMValueRef global = LLVMAddGlobal(unit->ir.module, LLVMTypeOf(value), "");
    LLVMSetInitializer(global, value);
    LLVMSetGlobalConstant(global, true);
    LLVMSetLinkage(global, LLVMPrivateLinkage);
    LLVMSetAlignment(global, 1);
    return global;
}

const char *unit_make_unique(struct unit *unit, const char *plain) {
    return arena_format(unit->job->arena, "%s__%s", plain, unit->job->module_id);
}

/* HIP and CUDA spell the addition differently, and the two sides are compiled as one each. */
const char *unit_unique_name(struct unit *unit, const char *name, const char **plain) {
    static const char *const infixes[] = {".static.", ".intern.", "__static__", "__intern__"};
    for (size_t i = 0; unit->job->rdc && i < ARRAY_COUNT(infixes); i++) {
        const char *infix = strstr(name, infixes[i]),
                   *hash = infix ? infix + strlen(infixes[i]) : "";
        if (!*hash || hash[strspn(hash, "0123456789abcdef")]) continue;
        *plain = arena_copy(unit->job->arena, name, infix - name);
        return unit_make_unique(unit, *plain);
    }
    return NULL;
}
