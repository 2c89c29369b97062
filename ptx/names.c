#include "ptx/names.h"

static struct table *table_of(struct ptx_names *names, const struct ptx_symbol *symbol) {
    return symbol->declaration && symbol->declaration->is_range ? &names->ranges : &names->plain;
}

void ptx_names_close(struct arena *arena, struct ptx_names *names) {
    for (; names->bound.count; names->bound.count--) {
        struct ptx_symbol *symbol = names->bound.items[names->bound.count - 1];
        if (symbol->depth < names->depth) break;
        ptx_table_set(arena, table_of(names, symbol), symbol->name, symbol->hidden);
    }
    names->depth--;
}

struct ptx_symbol *ptx_names_bind(struct arena *arena, struct ptx_names *names,
                                  struct ptx_symbol symbol) {
    struct table *table = table_of(names, &symbol);
    struct ptx_symbol *bound = arena_alloc(arena, sizeof *bound);
    *bound = symbol;
    bound->depth = names->depth;
    bound->hidden = ptx_table_get(table, symbol.name);
    ptx_table_set(arena, table, symbol.name, bound);
    LIST_PUSH(arena, names->bound, bound);
    return bound;
}

struct ptx_symbol *ptx_names_declare(struct arena *arena, struct ptx_names *names,
                                     const struct ptx_variable *variable) {
    struct ptx_symbol symbol = {
        .kind = variable->storage == STORAGE_REGISTER ? SYMBOL_REGISTER : SYMBOL_VARIABLE,
        .name = variable->name,
        .declaration = variable,
        .is_managed = variable->is_managed,
    };
    return ptx_names_bind(arena, names, symbol);
}

/* The innermost range that declares `name`: %r<8> declares %r0 to %r7. */
static struct ptx_symbol *find_range(struct ptx_names *names, struct ptx_span name) {
    struct ptx_symbol *best = NULL;
    uint64_t index = 0;
    for (uint64_t scale = 1; name.length > 1 && scale <= INT32_MAX; scale *= 10) {
        unsigned digit = name.text[--name.length] - '0';
        if (digit > 9) break;
        index += digit * scale;
        struct ptx_symbol *range = ptx_table_get(&names->ranges, name);
        while (range && index >= range->declaration->range)
            range = ptx_is_redeclared(range) ? NULL : range->hidden;
        if (range && (!best || range->depth >= best->depth)) best = range;
    }
    return best;
}

struct ptx_symbol *ptx_names_find(struct arena *arena, struct ptx_names *names,
                                  struct ptx_span name) {
    struct ptx_symbol *plain = ptx_table_get(&names->plain, name), *range = find_range(names, name);
    if (!range || (plain && plain->depth >= range->depth)) return plain;
    struct ptx_symbol *member = ptx_table_get(&range->members, name);
    if (member) return member;
    member = arena_alloc(arena, sizeof *member);
    *member = *range;
    member->name = name;
    ptx_table_set(arena, &range->members, name, member);
    return member;
}
