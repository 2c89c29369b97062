#include "ptx/match.h"

#include <stdlib.h>

struct mnemonic {
    LIST(const struct ptx_form *) forms;
    struct ptx_pattern *patterns; /* made when a statement first needs them */
};

/* A statement's modifiers, and the row that has come closest to it. */
struct search {
    struct ptx_function *function;
    const struct ptx_statement *statement;
    struct ptx_inst inst;
    const struct ptx_type *types[PTX_MAX_MODIFIERS]; /* NULL for a modifier that is none */
    unsigned vector;
    struct attempt {
        const struct ptx_pattern *pattern;
        int progress;
        struct ptx_error error; /* without a message while the modifiers differ */
    } closest;
};

enum { PROGRESS_OPERANDS = 1000 };

static void index_forms(struct ptx_unit *unit) {
    struct arena *arena = unit->ir->arena;
    for (const struct ptx_family *const *family = ptx_families; *family; family++) {
        for (const struct ptx_form *form = (*family)->forms;
             form < (*family)->forms + (*family)->count; form++) {
            struct ptx_span name = {.text = form->syntax, .length = ptx_mnemonic_length(form)};
            struct mnemonic *mnemonic = ptx_table_get(&unit->mnemonics, name);
            if (!mnemonic)
                ptx_table_set(arena, &unit->mnemonics, name,
                              mnemonic = arena_alloc(arena, sizeof *mnemonic));
            LIST_PUSH(arena, mnemonic->forms, form);
        }
    }
}

static struct mnemonic *find_mnemonic(struct ptx_unit *unit, struct ptx_span name) {
    if (!unit->mnemonics.count) index_forms(unit);
    struct mnemonic *mnemonic = ptx_table_get(&unit->mnemonics, name);
    if (!mnemonic || mnemonic->patterns) return mnemonic;
    mnemonic->patterns =
        arena_alloc(unit->ir->arena, mnemonic->forms.count * sizeof *mnemonic->patterns);
    for (size_t i = 0; i < mnemonic->forms.count; i++)
        mnemonic->patterns[i] = ptx_pattern_of(unit->ir->arena, mnemonic->forms.items[i]);
    return mnemonic;
}

static void read_modifiers(struct search *search) {
    struct ptx_inst *inst = &search->inst;
    size_t type_count = 0;
    bool has_space = false;
    for (size_t i = 0; i < search->statement->modifiers.count; i++) {
        struct ptx_span span = search->statement->modifiers.items[i];
        const char *word = inst->modifiers[i] =
            arena_copy(search->function->unit->ir->arena, span.text, span.length);
        search->types[i] = ptx_type_find(word + 1, span.length - 1);
        if (search->types[i])
            inst->type[type_count++] = search->types[i];
        else if (ptx_position_among(".v2|.v4|.v8|.x1|.x2|.x4", word) >= 0)
            search->vector = word[2] - '0';
        else if (!has_space)
            has_space = ptx_space_find(word + 1, &inst->space);
    }
}

static bool accepts(const struct search *search, const struct ptx_modifier_pattern *slot,
                    size_t index) {
    if (slot->choices) return ptx_position_among(slot->choices, search->inst.modifiers[index]) >= 0;
    return search->types[index] && search->types[index]->flag & slot->types;
}

/* Gives each modifier the first free slot that takes it. Progress counts those that found one. */
static bool match_modifiers(const struct search *search, struct attempt *attempt) {
    const struct ptx_pattern *pattern = attempt->pattern;
    uint64_t filled = 0;
    size_t next_type = 0, next_layout = 0, missing = 0, count = search->statement->modifiers.count,
           placed = 0;
    for (size_t i = 0; i < count; i++) {
        size_t any = 0, *first = search->types[i] ? &next_type
                                 : ptx_position_among(".row|.col", search->inst.modifiers[i]) >= 0
                                     ? &next_layout
                                     : &any;
        size_t slot = *first;
        while (slot < pattern->modifiers.count &&
               (filled >> slot & 1 || !accepts(search, &pattern->modifiers.items[slot], i)))
            slot++;
        if (slot < pattern->modifiers.count) {
            filled |= UINT64_C(1) << slot;
            *first = slot + 1;
            placed++;
        } else if (!attempt->error.at.text) {
            attempt->error.at = search->statement->modifiers.items[i];
        }
    }
    for (size_t slot = 0; slot < pattern->modifiers.count; slot++)
        missing += !(filled >> slot & 1) && !pattern->modifiers.items[slot].is_optional;
    attempt->progress = 2 * PTX_MAX_MODIFIERS + 3 * placed - missing;
    return !missing && (placed == count || pattern->form->refusal);
}

static struct ptx_operand_pattern settle(const struct search *search,
                                         struct ptx_operand_pattern pattern) {
    if (!pattern.type) pattern.type = search->inst.type[pattern.type_index];
    if (pattern.is_doubled) {
        const struct ptx_type *wide = ptx_type_table;
        while (wide->kind != pattern.type->kind || wide->bits != 2 * pattern.type->bits ||
               wide->elements > 1)
            wide++;
        pattern.type = wide;
    }
    if (pattern.is_counted_by_modifier) pattern.count = search->vector;
    if (!pattern.has_space) pattern.space = search->inst.space;
    pattern.is_parameter = pattern.role == ROLE_ADDRESS && ptx_has(&search->inst, PTX_PARAMETER);
    return pattern;
}

/* Lines the statement's operands up with the pattern's. False when their number is wrong. */
static bool align_operands(const struct search *search, const struct ptx_pattern *pattern,
                           struct ptx_match *match) {
    ptx_operand_list written = search->statement->operands;
    size_t next = 0;
    match->count = pattern->operands.count;
    for (size_t i = 0; i < match->count; i++) {
        match->patterns[i] = settle(search, pattern->operands.items[i]);
        match->operands[i] = NULL;
        const struct ptx_operand_pattern *wanted = &match->patterns[i];
        bool is_policy = wanted->role == ROLE_POLICY;
        if (wanted->shares_brackets || wanted->is_second_result) {
            const struct ptx_operand *both = match->operands[i - 1];
            bool has_two = both->items.count == 2 &&
                           both->kind == (wanted->shares_brackets ? OPERAND_ADDRESS : OPERAND_PAIR);
            if (!has_two && wanted->shares_brackets) return false;
            for (int half = 0; has_two && half < 2; half++)
                match->operands[i - 1 + half] = &both->items.items[half];
        } else if (!is_policy || ptx_has(&search->inst, ".L2::cache_hint")) {
            if (next < written.count)
                match->operands[i] = &written.items[next++];
            else if (is_policy || !wanted->is_optional)
                return false;
        }
    }
    return next == written.count || pattern->takes_any_operands;
}

static void describe_operands(struct ir *ir, struct ptx_match *match) {
    struct ptx_inst *inst = &match->inst;
    bool has_result = match->count && match->patterns[0].is_result;
    inst->result_type = has_result ? ptx_operand_type(ir, &match->patterns[0]) : ir->void_type;
    for (size_t i = 0, source = 0; i < match->count; source += !match->patterns[i++].is_result) {
        const struct ptx_operand *operand = match->operands[i];
        if (!operand) continue;
        const char *selector = match->patterns[i].may_select && operand->selector &&
                                       ptx_selected_element(operand->selector) < 0
                                   ? operand->selector
                                   : NULL;
        if (i == 0 && has_result) inst->result_selector = selector;
        if (match->patterns[i].is_result) continue;
        inst->selector[source] = selector;
        inst->negated[source] = operand->is_negated;
    }
}

static bool match_operands(const struct search *search, struct attempt *attempt,
                           struct ptx_match *match) {
    struct ir *ir = search->function->unit->ir;
    const struct ptx_form *form = attempt->pattern->form;
    attempt->progress = PROGRESS_OPERANDS;
    attempt->error.at = search->statement->at;
    if (!align_operands(search, attempt->pattern, match)) {
        const char *operands = strchr(form->syntax, ' ');
        attempt->error.message = arena_format(ir->arena, "wrong number of operands, expected %s",
                                              operands ? operands + 1 : "none");
        return false;
    }
    for (size_t i = 0; i < match->count; i++) {
        attempt->progress++;
        if (!match->operands[i]) continue;
        attempt->error =
            ptx_operand_check(search->function, &match->patterns[i], match->operands[i]);
        if (attempt->error.message) return false;
    }
    attempt->progress++;
    match->inst = search->inst;
    match->inst.form = form;
    describe_operands(ir, match);
    attempt->error =
        (struct ptx_error){search->statement->at, form->check ? form->check(&match->inst) : NULL};
    return !attempt->error.message;
}

const char *ptx_opcode_text(struct arena *arena, const struct ptx_statement *statement) {
    const char *text = arena_format(arena, "%.*s", PTX_SPAN(statement->at));
    for (size_t i = 0; i < statement->modifiers.count && i < PTX_MAX_MODIFIERS; i++)
        text = arena_format(arena, "%s%.*s", text, PTX_SPAN(statement->modifiers.items[i]));
    return text;
}

static bool fail_with_closest(const struct search *search) {
    struct ptx_unit *unit = search->function->unit;
    struct ptx_error error = search->closest.error;
    const char *opcode = ptx_opcode_text(unit->ir->arena, search->statement);
    if (error.message)
        return ptx_fail(unit, error.at, "in the PTX instruction '%s': %s", opcode, error.message);
    const char *syntax = ptx_describe_form(unit->ir->arena, search->closest.pattern->form);
    int length = (int)strcspn(syntax, " ");
    if (!error.at.text)
        return ptx_fail(unit, search->statement->at,
                        "the PTX instruction '%s' lacks a modifier; expected %.*s", opcode, length,
                        syntax);
    return ptx_fail(unit, error.at, "the PTX instruction '%s' cannot take '%.*s'; expected %.*s",
                    opcode, PTX_SPAN(error.at), length, syntax);
}

bool ptx_match(struct ptx_function *function, struct ptx_match *match) {
    struct ptx_unit *unit = function->unit;
    const struct ptx_statement *statement = function->statement;
    struct mnemonic *mnemonic = find_mnemonic(unit, statement->at);
    if (!mnemonic || statement->modifiers.count > PTX_MAX_MODIFIERS)
        return ptx_fail(unit, statement->at, "unknown PTX instruction '%s'",
                        ptx_opcode_text(unit->ir->arena, statement));
    struct search search = {
        .function = function, .statement = statement, .inst.function = function};
    const struct ptx_form *refused = NULL;
    read_modifiers(&search);
    for (size_t i = 0; i < mnemonic->forms.count; i++) {
        struct attempt attempt = {.pattern = &mnemonic->patterns[i]};
        if (match_modifiers(&search, &attempt)) {
            if (attempt.pattern->form->refusal)
                refused = refused ? refused : attempt.pattern->form;
            else if (match_operands(&search, &attempt, match))
                return true;
        }
        if (attempt.progress > search.closest.progress) search.closest = attempt;
    }
    match->inst.form = refused;
    return (refused && !search.closest.error.message) || fail_with_closest(&search);
}
