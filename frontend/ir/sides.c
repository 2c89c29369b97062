#include "frontend/ir/sides.h"

#include "frontend/clang/messages.h"
#include "frontend/tokens/origin.h"
#include "support/demangle.h"

#include <fnmatch.h>
#include <llvm-c/DebugInfo.h>
#include <string.h>

/* nvcc lets device code call the functions of these standard headers. */
static const char two_sided_headers[] = "*/@(cmath|std_abs.h|initializer_list|move.h|new)";

static struct bytes line_key(const unsigned *line) {
    return (struct bytes){(const char *)line, sizeof *line};
}

void sides_index(struct unit *unit) {
    struct arena *arena = unit->job->arena;
    unsigned number = 0;
    LIST_EACH (function, unit->rewrite->functions) {
        struct bytes name = source_spelling(unit->rewrite->source, function->name);
        unsigned *by_name = table_at(arena, &unit->last_with_name, name);
        unsigned *by_line = table_at(arena, &unit->last_on_line, line_key(&function->name->line));
        function->same_name = *by_name;
        function->same_line = *by_line;
        *by_name = *by_line = ++number;
    }
}

static const struct function *numbered(struct unit *unit, unsigned number) {
    return number ? &unit->rewrite->functions.items[number - 1] : NULL;
}

#define EACH_IN_CHAIN(each, unit, first, link)                                                     \
    for (const struct function *each = numbered(unit, first); each;                                \
         each = numbered(unit, each->link))

/* As the source spells it, followed by any template arguments. */
static struct bytes name_in_source(struct ir *ir, LLVMValueRef function) {
    enum { NAME_OPERAND = 2 };
    LLVMMetadataRef subprogram = LLVMGetSubprogram(function);
    if (!subprogram) return (struct bytes){"", 0};
    LLVMValueRef node = LLVMMetadataAsValue(ir->context, subprogram);
    LLVMValueRef *operands =
        arena_alloc(ir->arena, LLVMGetMDNodeNumOperands(node) * sizeof(LLVMValueRef));
    LLVMGetMDNodeOperands(node, operands);
    unsigned length = 0;
    const char *name =
        operands[NAME_OPERAND] ? LLVMGetMDString(operands[NAME_OPERAND], &length) : "";
    return (struct bytes){arena_copy(ir->arena, name, length), length};
}

static bool is_named(const struct source *source, const struct function *function,
                     const char *name) {
    if ((*name == '~') != !!(function->traits & FUNCTION_DESTRUCTOR)) return false;
    struct lexeme word = lexer_next(name + (*name == '~'));
    struct bytes written = source_spelling(source, function->name);
    if (word.length != written.size || memcmp(word.start, written.data, written.size) != 0)
        return false;
    if (word.kind != TOKEN_OPERATOR) return true;
    uint8_t symbol = lexer_next(word.start + word.length).kind;
    return symbol == function->name[1].kind || symbol >= TOKEN_NAME;
}

const struct function *sides_declaration(struct unit *unit, LLVMValueRef function) {
    const struct source *source = unit->rewrite->source;
    struct location where = ir_location(&unit->ir, function);
    const char *name = name_in_source(&unit->ir, function).data;
    const struct function *found = NULL;
    EACH_IN_CHAIN (candidate, unit, table_get(&unit->last_on_line, line_key(&where.line)),
                   same_line) {
        if (!where.file || !origin_is_in_file(source, candidate->name, where.file) ||
            !is_named(source, candidate, name))
            continue;
        /* A macro can put overloads on one line. The one that allows most is the safe guess. */
        if (!found || candidate->traits & (FUNCTION_CONSTEXPR | FUNCTION_DEFAULTED))
            found = candidate;
    }
    return found;
}

/* Spaces add up over declarations, and one that names none means the host. */
static bool has_plain_prototype(struct unit *unit, const struct function *defined) {
    if (!(defined->traits & FUNCTION_DEVICE) || defined->name->flags & IN_CLASS) return false;
    EACH_IN_CHAIN (other, unit, defined->same_name, same_name)
        if (!(other->traits & FUNCTION_SPACES) && !other->body &&
            !other->owner == !defined->owner &&
            other->parameters->partner <= defined->parameters->partner &&
            !(other->name->flags & IN_TEMPLATE))
            return true;
    return false;
}

bool sides_declares_for_device(struct unit *unit, struct bytes name) {
    EACH_IN_CHAIN (function, unit, table_get(&unit->last_with_name, name), same_name)
        if (function->traits & FUNCTION_DEVICE) return true;
    return false;
}

bool sides_names_free_function(struct unit *unit, struct bytes name, LLVMValueRef function) {
    unsigned last = table_get(&unit->last_with_name, name);
    EACH_IN_CHAIN (declared, unit, last, same_name)
        if (declared->owner) return false;
    return last && memmem(ir_name(function), strlen(ir_name(function)), name.data, name.size);
}

bool sides_is_allocator(const char *name) {
    return fnmatch("_Z@(n[wa]m|d[la]Pv?(m))?(St11align_val_t)?(RKSt9nothrow_t)", name,
                   FNM_EXTMATCH) == 0;
}

/* Clang calls C functions for its builtins without their annotations, so the name must tell. One
 * that the text never declares is the compiler's own. */
static enum side side_of_undefined(struct unit *unit, const char *name) {
    if (sides_is_allocator(name) || strcmp(name, "vprintf") == 0) return SIDE_BOTH;
    if (strncmp(name, "_Z", 2) == 0) return SIDE_HOST;
    enum side side = SIDE_INFERRED;
    struct bytes key = {name, strlen(name)};
    EACH_IN_CHAIN (function, unit, table_get(&unit->last_with_name, key), same_name) {
        if (function->owner) continue;
        if (function->traits & FUNCTION_DEVICE) return SIDE_BOTH;
        side = SIDE_HOST;
    }
    return side;
}

static enum side side_of_unmarked(struct unit *unit, const struct function *declared) {
    if (!declared || declared->traits & (FUNCTION_DEFAULTED | FUNCTION_DEVICE) ||
        declared->name->flags & IN_DEVICE_CODE)
        return SIDE_INFERRED;
    const char *file = unit->rewrite->source->files.items[declared->name->file].name;
    if (declared->name->flags & IN_SYSTEM_HEADER &&
        (unit->job->clang_dialect || fnmatch(two_sided_headers, file, FNM_EXTMATCH) == 0))
        return SIDE_INFERRED;
    if (!(declared->traits & FUNCTION_CONSTEXPR)) return SIDE_HOST;
    return unit->job->clang_dialect ? SIDE_INFERRED : SIDE_HOST_CONSTEXPR;
}

static enum side find_side(struct unit *unit, LLVMValueRef function) {
    unsigned marks = unit_marks(unit, function);
    if (ir_is_kernel(function)) return SIDE_DEVICE;
    if (marks & MARKED_HOST && marks & MARKED_DEVICE) return SIDE_BOTH;
    if (unit->job->default_device && !(marks & MARKED_HOST)) return SIDE_DEVICE;
    if (LLVMIsDeclaration(function))
        return marks & MARKED_DEVICE ? SIDE_DEVICE : side_of_undefined(unit, ir_name(function));
    if (marks & MARKED_DEVICE && unit->job->is_device) return SIDE_DEVICE;
    const struct function *declared = sides_declaration(unit, function);
    if (!(marks & MARKED_DEVICE)) return side_of_unmarked(unit, declared);
    bool both =
        declared && (declared->traits & FUNCTION_CONSTEXPR || has_plain_prototype(unit, declared));
    return both ? SIDE_BOTH : SIDE_DEVICE;
}

enum side sides_of(struct unit *unit, LLVMValueRef function) {
    unsigned *side = table_at(unit->job->arena, &unit->sides, unit_key(function));
    if (!*side) *side = find_side(unit, function);
    return *side;
}

struct token *sides_token(struct unit *unit, LLVMValueRef inst) {
    const struct source *source = unit->rewrite->source;
    LLVMValueRef function = LLVMIsAInstruction(inst) ? ir_function_of(inst) : inst;
    struct location where = ir_location(&unit->ir, inst);
    if (!where.line) where = ir_location(&unit->ir, function);
    const struct function *around = sides_declaration(unit, function);
    struct token *token =
        around ? origin_find(source, where, around->first, around->last + 1) : NULL;
    return token ? token : origin_find(source, where, source->first, source->end);
}

struct location sides_location(struct unit *unit, LLVMValueRef inst) {
    struct token *token = sides_token(unit, inst);
    return token ? origin_of(unit->rewrite->source, token)
                 : (struct location){.file = unit->job->input};
}

const char *sides_name(struct unit *unit, LLVMValueRef global) {
    const char *plain = ir_name(global);
    unit_unique_name(unit, plain, &plain);
    return messages_reword(unit->job->arena, demangle(unit->job->arena, plain));
}
