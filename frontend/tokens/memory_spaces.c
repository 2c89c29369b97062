/* __shared__, __constant__, __managed__ and thread_local. A __shared__ variable is an ordinary
 * static or extern one to Clang, which would not allow it in what it takes for a host function. */
#include "frontend/tokens/origin.h"
#include "frontend/tokens/rewrite.h"

#include <string.h>

/* A declaration from its start to the end of its first declarator. */
struct specifiers {
    struct token *first, *end;
    struct token *static_keyword, *extern_keyword;
};

static bool precedes_declaration(struct token *token) {
    if (token->kind == ')') {
        uint8_t keyword = token_skip_back(token)->kind;
        return keyword != TOKEN_NOT_A_CALL && keyword != TOKEN_ALIGNAS;
    }
    return token->kind == TOKEN_PRAGMA || strchr(";{}:([", token->kind);
}

static struct specifiers specifiers_around(struct token *token) {
    struct specifiers found = {.end = token_find(token, ";={")};
    struct token *before = token - 1;
    while (!precedes_declaration(before)) before = token_skip_back(before);
    found.first = before + 1;
    for (struct token *t = found.first; t < found.end; t = token_skip(t)) {
        if (t->kind == TOKEN_STATIC) found.static_keyword = t;
        if (t->kind == TOKEN_EXTERN && t[1].kind != TOKEN_STRING) found.extern_keyword = t;
    }
    return found;
}

bool rewrite_declares_const(struct token *token) {
    struct specifiers specifiers = specifiers_around(token);
    bool is_const = false;
    for (struct token *t = specifiers.first; t < specifiers.end; t = token_skip(t)) {
        if (strchr("(<*&", t->kind)) return false;
        is_const |= t->kind == TOKEN_CONST || t->kind == TOKEN_CONSTEXPR;
    }
    return is_const;
}

/* __device__ adds nothing beside another memory space. `alignas` may not follow a specifier, which
 * the space may become, but its C spelling may. */
static void tidy_specifiers(struct source *source, struct specifiers specifiers) {
    for (struct token *t = specifiers.first; t < specifiers.end; t = token_skip(t)) {
        if (t->kind == TOKEN_DEVICE) edit_drop(t, t + 1);
        if (t->kind == TOKEN_CLASS) break;
        if (t->kind == TOKEN_ALIGNAS && t[-1].kind != ']' && token_skip(t + 1)->kind != ';' &&
            token_skip(t + 1)->kind != '[')
            edit_instead(source, t, "_Alignas");
    }
}

static bool declares_anonymous_union(struct specifiers specifiers) {
    struct token *brace = specifiers.end;
    return brace->kind == '{' && brace[-1].kind == TOKEN_CLASS && token_skip(brace)->kind == ';';
}

static void add_storage_class(struct source *source, struct token *token,
                              struct specifiers specifiers, const char *keyword) {
    bool in_declarator = token[1].kind == ';' || token[1].kind == ',';
    for (struct token *t = specifiers.first; t < token; t = token_skip(t))
        in_declarator |= t->kind == '*';
    edit_before(source, in_declarator ? specifiers.first : token, keyword);
}

void rewrite_shared(struct rewrite *rewrite, struct token *token) {
    struct source *source = rewrite->source;
    struct specifiers specifiers = specifiers_around(token);
    tidy_specifiers(source, specifiers);
    bool is_parameter = specifiers.first[-1].kind == '(';
    if (is_parameter || token->flags & IN_CLASS || declares_anonymous_union(specifiers)) {
        edit_drop(token, token + 1);
        return;
    }
    if (specifiers.end->kind == '=')
        diag_error(rewrite->diag, origin_of(source, specifiers.end),
                   "a __shared__ variable cannot have an initializer");
    if (token->flags & IN_FUNCTION && !specifiers.extern_keyword) {
        if (!specifiers.static_keyword) add_storage_class(source, token, specifiers, "static ");
        edit_instead(source, token, "__attribute__((annotate(\"" MARK_SHARED "\")))");
    } else if (specifiers.static_keyword) {
        edit_instead(source, specifiers.static_keyword, "extern");
        edit_instead(source, token, "__attribute__((section(\"" MARK_STATIC_SHARED "\")))");
    } else {
        if (!specifiers.extern_keyword) add_storage_class(source, token, specifiers, "extern ");
        edit_instead(source, token, "__attribute__((section(\"" MARK_SHARED "\")))");
    }
}

const char *rewrite_managed_attributes(bool is_declaration) {
    return is_declaration ? "__attribute__((constant,section(\"" MARK_MANAGED "\")))"
                          : "__attribute__((constant,annotate(\"" MARK_MANAGED "\")))";
}

void rewrite_variable_space(struct rewrite *rewrite, struct token *token) {
    struct specifiers specifiers = specifiers_around(token);
    tidy_specifiers(rewrite->source, specifiers);
    bool is_declaration = specifiers.extern_keyword && specifiers.end->kind == ';';
    edit_instead(rewrite->source, token,
                 token->kind == TOKEN_MANAGED ? rewrite_managed_attributes(is_declaration)
                                              : "__attribute__((constant,annotate(\"" MARK_CONSTANT
                                                "\")))");
}

/* The device side emits host functions too, and its target has no thread-local storage. */
void rewrite_thread_local(struct rewrite *rewrite, struct token *token) {
    if (!rewrite->is_device) return;
    if (token->flags & IN_DEVICE_CODE)
        diag_error(rewrite->diag, origin_of(rewrite->source, token),
                   "device code has no thread-local variables");
    struct specifiers specifiers = specifiers_around(token);
    bool is_static =
        token->flags & IN_FUNCTION && !specifiers.static_keyword && !specifiers.extern_keyword;
    edit_instead(rewrite->source, token, is_static ? "static" : "");
}
