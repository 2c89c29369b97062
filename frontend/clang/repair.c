#include "frontend/clang/mend.h"

#include <string.h>

static bool insert_typename(struct fault f) {
    edit_before(f.source, f.token, "typename ");
    return true;
}

/* Clang points at the name, or at the start of what qualifies it. */
static bool insert_template(struct fault f) {
    for (struct token *t = f.token; t->kind != TOKEN_END && t->kind != ';'; t++) {
        if (t->kind != TOKEN_NAME || t[1].kind != '<' || t[-1].kind == TOKEN_TEMPLATE) continue;
        const char *name = arena_format(f.source->arena, "%s'", source_join(f.source, t, t + 1));
        if (!strstr(f.message->text, name)) continue;
        edit_before(f.source, t, "template ");
        return true;
    }
    return false;
}

static bool insert_this(struct fault f) {
    if (f.token[1].kind != '(' && f.token[1].kind != '<') return false;
    edit_before(f.source, f.token, "this->");
    return true;
}

static bool cast_through_integer(struct fault f) {
    if (f.token->kind == '(') {
        edit_after(f.source, f.token + f.token->partner, "(unsigned long)");
        return true;
    }
    struct token *open = token_find(f.token, "(;");
    if (!token_opens(open)) return false;
    if (source_spells(f.source, f.token, "reinterpret_cast"))
        edit_instead(f.source, f.token, "static_cast");
    edit_after(f.source, open, "(unsigned long)(");
    edit_before(f.source, open + open->partner, ")");
    return true;
}

/* nvcc takes a `void *` only on the left of +, -, += and -=. */
static bool step_in_bytes(struct fault f) {
    bool is_increment = f.token[1].kind == '+' && f.token[1].offset == f.token->offset + 1;
    if ((f.token->kind != '+' && f.token->kind != '-') || is_increment) return false;
    edit_after(f.source, f.token - 1, " + ::__carmine_in_bytes()");
    return true;
}

/* Whether the message names one pointer to an array twice. */
static bool names_array_pointer_twice(struct fault f) {
    const char *type = strchr(f.message->text, '\''), *end = type ? strchr(type + 1, '\'') : NULL;
    if (!end) return false;
    type = arena_copy(f.source->arena, type, end + 1 - type);
    return strstr(type, ")[") && strstr(end + 1, type);
}

/* To Clang two arrays of variable length never have one type. It points at the variable that is
 * declared, or into the value that is assigned. */
static bool cast_to_own_type(struct fault f) {
    if (!names_array_pointer_twice(f)) return false;
    struct token *name = f.token, *equals = f.token;
    if (strstr(f.message->text, "assigning")) {
        while (!strchr("=;{}", equals->kind)) equals = token_skip_back(equals);
        name = equals - 1;
    } else {
        equals = token_find(name + 2, "=,;");
    }
    if (name->kind != TOKEN_NAME || equals->kind != '=') return false;
    edit_after(
        f.source, equals,
        arena_format(f.source->arena, "(__typeof__(%s))(", source_join(f.source, name, name + 1)));
    edit_after(f.source, token_find(equals + 1, ",;") - 1, ")");
    return true;
}

/* As in `main(unsigned argc, char *argv)`. Clang points at the function. */
static bool retype_parameter_of_main(struct fault f) {
    bool is_count = strstr(f.message->text, "first parameter");
    struct token *first = is_count ? f.token + 2 : token_find(f.token + 2, ",") + 1;
    struct token *name = token_find(first, ",[") - 1;
    if (f.token[1].kind != '(' || name <= first || name->kind != TOKEN_NAME || name[1].kind == '[')
        return false;
    edit_drop(first, name);
    edit_before(f.source, name, is_count ? "int " : "char **");
    return true;
}

static bool give_main_a_type(struct fault f) {
    if (!source_spells(f.source, f.token, "main")) return false;
    edit_before(f.source, f.token, "int ");
    return true;
}

/* The note ends with the type's name, which is all that it says about the enum. */
static bool widen_enum(struct fault f) {
    const char *name = strrchr(f.message->text, '\'');
    const char *end = name;
    while (name && name > f.message->text && name[-1] != '\'' && name[-1] != ':') name--;
    if (!name) return false;
    name = arena_copy(f.source->arena, name, end - name);
    bool mended = false;
    SOURCE_EACH (key, f.source) {
        struct token *brace = key + 1 + (key[1].kind == TOKEN_NAME);
        if (key->kind != TOKEN_ENUM || brace->kind != '{' || brace->edit) continue;
        if (!source_spells(f.source, brace == key + 1 ? token_skip(brace) : key + 1, name))
            continue;
        edit_before(f.source, brace, " : int ");
        mended = true;
    }
    return mended;
}

/* In this form Clang folds any expression that it can, as GCC does. */
static bool fold_array_bound(struct fault f) {
    struct token *open = token_find(f.token, "[;");
    if (open->kind != '[' || !token_opens(open)) return false;
    const char *bound = source_join(f.source, open + 1, open + open->partner);
    edit_after(f.source, open,
               arena_format(f.source->arena, "__builtin_constant_p(%s) ? (%s) : (", bound, bound));
    edit_before(f.source, open + open->partner, ")");
    return true;
}

/* `T a[n] = {x}` becomes `T a[n], *unused = (fill a, nullptr)`, so more declarators may follow. */
static bool fill_variable_array(struct fault f) {
    /* Clang points at the name or into the bound. */
    struct token *name = f.token + (f.token[1].kind == '[' && f.token[-1].kind != '[');
    while (name->kind != '[' && !strchr(";{}", name->kind)) name--;
    while (name[-1].kind == ']' && name[-1].partner) name += name[-1].partner - 1;
    if (name->kind != '[') return false;
    struct token *value = token_find(name--, "{=,;"), *end = token_find(value, ",;");
    value += value->kind == '=';
    if (value >= end) return false;
    struct arena *arena = f.source->arena;
    const char *array = source_join(f.source, name, name + 1);
    if (value[-1].kind == '=') edit_drop(value - 1, value);
    edit_before(f.source, value,
                arena_format(arena, ", *__fill_%s = ({ __remove_extent(decltype(%s)) __first[] = ",
                             array, array));
    edit_after(f.source, end - 1,
               arena_format(arena,
                            "; __builtin_memset((void *)%1$s, 0, sizeof %1$s);"
                            "__builtin_memcpy((void *)%1$s, __first, sizeof __first < sizeof %1$s"
                            " ? sizeof __first : sizeof %1$s); nullptr; })",
                            array));
    return true;
}

/* `T x = e;` becomes `T x; x = e;`. */
static bool split_declaration(struct fault f, struct token *first) {
    struct token *name = f.token, *end = token_find(name, ",;");
    if (name[1].kind != '=' || end->kind == TOKEN_END || name[-1].kind == '&') return false;

    const char *spelling = source_join(f.source, name, name + 1);
    const char *value = source_join(f.source, name + 2, end);
    struct token *comma = token_find(first, ",;=");
    while (comma->kind == ',' && comma < name) comma = token_find(comma + 1, ",;=");
    if (comma != name + 1 || end->kind != ';') return false;
    for (struct token *t = first; t < name; t++) {
        if (t->kind == TOKEN_CONST && (name[-1].kind != '*' || t + 1 == name)) edit_drop(t, t + 1);
        if (t->kind == TOKEN_AUTO && name[-1].kind != '*')
            edit_instead(f.source, t,
                         arena_format(f.source->arena, "__decay(decltype(%s))", value));
    }
    edit_after(f.source, name, arena_format(f.source->arena, "; %s", spelling));
    return true;
}

static bool is_label(const struct source *source, const struct token *token) {
    return strchr(";{}:", token[-1].kind) &&
           (source_spells(source, token, "case") || token[1].kind == ':');
}

/* Where the code after the next label does not name the variable, its scope can end there. */
static bool avoid_jump_into_scope(struct fault f) {
    struct token *first = f.token, *label = f.token;
    while (!strchr(";{:", first[-1].kind) && !(first[-1].kind == '}' && first->kind != ','))
        first = token_skip_back(first - 1) + 1;
    while (label->kind && label->partner >= 0 && !is_label(f.source, label))
        label = token_skip(label);
    const struct token *end = token_find(label, "");
    for (const struct token *t = label; t < end; t++)
        if (source_same_spelling(f.source, t, f.token)) return split_declaration(f, first);
    edit_after(f.source, first - 1, "{");
    edit_before(f.source, label, "}");
    return true;
}

static bool drop_space(struct fault f) {
    struct token *space = f.token;
    while (space->kind != TOKEN_DEVICE && !strchr(";{}(", space->kind))
        space = token_skip_back(space);
    if (space->kind != TOKEN_DEVICE || space[-1].kind == ']') return false;
    struct token *before = space;
    while (!strchr(";{}(", before->kind)) before = token_skip_back(before);
    if (before->kind != '(') return false;
    edit_drop(space, space + 1);
    return true;
}

static bool is_null(const struct source *source, const struct token *token) {
    return source_spells(source, token, "0") || source_spells(source, token, "__null") ||
           source_spells(source, token, "nullptr");
}

/* Any object pointer can be ordered against a `void *`. */
static bool compare_with_pointer(struct fault f) {
    struct token *zero = f.token + 1 + (f.token[1].kind == '=');
    if (!is_null(f.source, zero)) zero = f.token - 1;
    if (!strchr("<>", source_spelling(f.source, f.token).data[0]) || !is_null(f.source, zero))
        return false;
    edit_before(f.source, zero, "(void *)");
    return true;
}

/* Before C++11 any constant zero was a null pointer. */
static bool compare_with_null(struct fault f) {
    struct token *operands[] = {f.token - 1, f.token + 1 + (f.token[1].kind == '=')};
    for (size_t i = 0; i < ARRAY_COUNT(operands); i++) {
        if (!source_spells(f.source, operands[i], "'\\0'") &&
            !source_spells(f.source, operands[i], "false"))
            continue;
        edit_instead(f.source, operands[i], "0");
        return true;
    }
    return false;
}

/* The token pass knows functions only by name, so it can give the real attributes to just one of
 * two declarations. */
static bool match_real_spaces(struct fault f) {
    struct function *function = outline_function_at(f.rewrite->functions, f.token);
    if (!function || !f.rewrite->is_device || f.rewrite->clang_dialect) return false;
    LIST_EACH (other, f.rewrite->functions) {
        if (!(other->traits & FUNCTION_REAL_SPACES) ||
            !source_same_spelling(f.source, other->name, function->name))
            continue;
        rewrite_toggle_real_spaces(f.rewrite, function);
        return true;
    }
    return false;
}

/* Outside device code the token pass cannot tell PTX from the host's assembly. */
static bool disable_ptx(struct fault f) {
    struct token *keyword = f.token;
    while (keyword->kind != TOKEN_ASM && !strchr(";{}", keyword->kind))
        keyword = token_skip_back(keyword);
    return !f.rewrite->is_device && keyword->kind == TOKEN_ASM &&
           rewrite_disable_ptx(f.rewrite, keyword);
}

/* Clang's dialect allows a macro as the count, which preprocessing leaves unexpanded. */
static bool drop_unroll_pragma(struct fault f) {
    if (!f.rewrite->clang_dialect || f.token->kind != TOKEN_PRAGMA ||
        f.token[1].kind != TOKEN_LOOP || !f.token->edit)
        return false;
    edit_drop(f.token, f.token + 1);
    return true;
}

/* Host code that asks about the processor, which the device side emits and then drops. */
static bool drop_processor_query(struct fault f) {
    if (!f.rewrite->is_device || f.token->flags & IN_DEVICE_CODE || !token_opens(f.token + 1))
        return false;
    edit_instead(f.source, f.token, "0");
    edit_drop(f.token + 1, token_skip(f.token + 1));
    return true;
}

/* The same for a function that has a copy for each processor. */
static bool drop_processor_clones(struct fault f) {
    const struct function *function = outline_function_at(f.rewrite->functions, f.token);
    if (!f.rewrite->is_device || !function) return false;
    for (struct token *t = function->first; t < function->name; t++) {
        if (!source_spells(f.source, t, "target_clones") &&
            !source_spells(f.source, t, "__target_clones__"))
            continue;
        edit_drop(t, token_skip(t + 1));
        return true;
    }
    return false;
}

/* Clang cannot pack a class for the device's printf, which it takes host code to call too. */
static bool pack_printf(struct fault f) {
    struct token *name = f.token + (f.token->kind == TOKEN_SCOPE);
    if (name[1].kind == TOKEN_SCOPE) name += 2;
    if (!f.rewrite->is_device || !source_spells(f.source, name, "printf")) return false;
    edit_drop(f.token, name);
    edit_instead(f.source, name, "::__carmine_printf");
    return true;
}

/* GCC's extension. A template may be given other types too. */
static bool size_void_as_char(struct fault f) {
    if (!source_spells(f.source, f.token, "sizeof") || f.token[1].kind != '(' ||
        f.token->flags & IN_TEMPLATE)
        return false;
    edit_instead(f.source, f.token, "sizeof(char)");
    edit_drop(f.token + 1, token_skip(f.token + 1));
    return true;
}

/* Clang allows the wide type only in what it takes for host functions. */
static bool shorten_long_double(struct fault f) {
    bool is_new = !f.repair->short_long_double;
    f.repair->short_long_double = true;
    return is_new;
}

static const struct remedy {
    const char *text; /* part of an error, or of one of its notes */
    bool (*mend)(struct fault fault);
} remedy_table[] = {
    {"missing 'typename' prior to dependent type", insert_typename},
    {"use 'template' keyword to treat", insert_template},
    {"missing 'template' keyword prior to", insert_template},
    {"explicit qualification required to use member", insert_this},
    {"cast from pointer to smaller type", cast_through_integer},
    {"arithmetic on a pointer to void", step_in_bytes},
    {"cannot initialize a variable of type", cast_to_own_type},
    {"incompatible pointer types assigning to", cast_to_own_type},
    {"a type specifier is required for all declarations", give_main_a_type},
    {"first parameter of 'main'", retype_parameter_of_main},
    {"second parameter of 'main'", retype_parameter_of_main},
    {"is outside the valid range of values", widen_enum},
    {"variable-length arrays in __", fold_array_bound},
    {"variable length arrays are not supported", fold_array_bound},
    {"variable-sized object may not be initialized", fill_variable_array},
    {"jump bypasses variable initialization", avoid_jump_into_scope},
    {"not allowed on non-static local variables", drop_space},
    {"ordered comparison between pointer and zero", compare_with_pointer},
    {"' and 'std::nullptr_t')", compare_with_pointer},
    {"('std::nullptr_t' and '", compare_with_pointer},
    {"comparison between pointer and integer", compare_with_null},
    {"extra qualification on member", mend_extra_qualification},
    {"explicit instantiation cannot", mend_instantiation_specifier},
    {"an attribute list cannot appear here", mend_late_attributes},
    {"shadows template parameter", mend_hidden_template_parameter},
    {"must be initialized by a constant expression", mend_undefined_arithmetic},
    {"read of non-constexpr variable", mend_const_variables},
    {"is not a constant expression", mend_const_variables},
    {"cannot be implicitly captured", mend_const_variables},
    {"no matching function for call", mend_template_arguments},
    {"no matching member function for call", mend_template_arguments},
    {">= width of type", mend_shift},
    {"left shift of negative value", mend_shift},
    {"signed left shift discards bits", mend_shift},
    {"non-constexpr function '", mend_library_call},
    {"in call to '", mend_library_call},
    {"dynamic initialization is not supported", mend_device_initializer},
    {"default arguments cannot be added to an out-of-line definition", mend_late_default_arguments},
    {"function template partial specialization", mend_repeated_template_parameters},
    {"cannot overload __host__", match_real_spaces},
    {"does not match any declaration in", match_real_spaces},
    {"use of undeclared identifier", drop_unroll_pragma},
    {"builtin is not supported on this target", drop_processor_query},
    {"function multiversioning is not supported", drop_processor_clones},
    {"non-scalar arg to printf", pack_printf},
    {"'sizeof' to an incomplete type 'void'", size_void_as_char},
    {"requires 128 bit size", shorten_long_double},
    {"in asm", disable_ptx},
    {"in inline assembly string", disable_ptx},
    {"for constraint '", disable_ptx},
};

static bool mend(struct repair *repair, const struct message *message) {
    struct source *source = repair->rewrite->source;
    for (size_t i = 0; message->token && i < ARRAY_COUNT(remedy_table); i++) {
        if (!strstr(message->text, remedy_table[i].text)) continue;
        size_t key[] = {i, message->token - source->first};
        if ((*table_at(source->arena, &repair->done, (struct bytes){(char *)key, sizeof key}))++)
            return false;
        return remedy_table[i].mend(
            (struct fault){repair, repair->rewrite, source, message, message->token});
    }
    return false;
}

bool repair_errors(struct repair *repair, message_list messages) {
    bool changed = false;
    LIST_EACH (message, messages) {
        if (!message->is_error) continue;
        changed |= mend(repair, message);
        LIST_EACH (note, message->notes) changed |= mend(repair, note);
    }
    return changed;
}

bool repair_suspects_unused_templates(message_list messages) {
    static const char *const always_found[] = {"expected ", "use of undeclared", "unknown type"};
    unsigned suspects = 0;
    LIST_EACH (message, messages) {
        if (!message->is_error) continue;
        unsigned in_body = IN_TEMPLATE | IN_FUNCTION;
        if (!message->token || (message->token->flags & in_body) != in_body) return false;
        for (size_t i = 0; i < ARRAY_COUNT(always_found); i++)
            if (strncmp(message->text, always_found[i], strlen(always_found[i])) == 0) return false;
        /* nvcc finds an operator that is declared after the template, as a delayed one does. */
        bool is_late =
            strstr(message->text, "'operator") && strstr(message->text, "neither visible");
        LIST_EACH (note, message->notes)
            if (!is_late && strncmp(note->text, "in instantiation of", 19) == 0) return false;
        suspects++;
    }
    return suspects;
}
