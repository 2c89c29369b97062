#include "runtime/core/names.h"

#include "runtime/core/log.h"
#include "runtime/core/module.h"

#include <ctype.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/uio.h>
#include <unistd.h>

enum { PAGE = 4096 };

/* How many bytes could be read. The kernel does it, so a wild pointer cannot fault. It fails a part
 * as a whole, hence one for each page. */
static size_t peek(const void *from, char text[PAGE]) {
    size_t in_page = PAGE - (uintptr_t)from % PAGE;
    struct iovec whole = {text, PAGE};
    struct iovec parts[] = {{(void *)from, in_page}, {(char *)from + in_page, PAGE - in_page}};
    ssize_t size = process_vm_readv(getpid(), &whole, 1, parts, 2, 0);
    return size < 0 ? 0 : (size_t)size;
}

/* Whether `text` is the symbol itself, or what the source calls it, as in "outer::inner". */
static bool is_named(const char *symbol, const char *text) {
    if (strcmp(symbol, text) == 0) return true;
    if (strncmp(symbol, "_Z", 2) != 0) return false;
    bool is_nested = symbol[2] == 'N';
    const char *next = symbol + 2 + is_nested;
    for (;;) {
        next += *next == 'L'; /* static */
        if (!isdigit((unsigned char)*next)) return false;
        char *part;
        size_t length = strtoul(next, &part, 10);
        if (strnlen(part, length) < length) return false;
        next = part + length;
        if (strncmp(part, "_GLOBAL__N", strlen("_GLOBAL__N")) == 0) continue; /* unnamed scope */
        if (strncmp(part, text, length) != 0) return false;
        text += length;
        if (!is_nested || *next == 'E' || *next == 'I') return *text == 0;
        if (strncmp(text, "::", 2) != 0) return false;
        text += 2;
    }
}

struct search {
    enum handle_kind kind;
    char text[PAGE];
    const void *key;
    bool is_ambiguous;
};

static void consider(const void *key, void *object, void *state) {
    struct search *search = state;
    const char *name = search->kind == HANDLE_STUB ? ((struct kernel *)object)->name
                                                   : ((struct variable *)object)->name;
    if (!is_named(name, search->text)) return;
    search->is_ambiguous |= search->key && search->key != key;
    search->key = key;
}

/* Returns what peek does. */
static size_t search_at(struct search *search, const void *string) {
    size_t size = peek(string, search->text);
    if (memchr(search->text, 0, size)) handle_visit(search->kind, consider, search);
    return size;
}

void *names_find(enum handle_kind kind, const void *symbol) {
    struct search search = {.kind = kind};
    if (api_face() != FACE_RUNTIME) return NULL;
    size_t size = search_at(&search, symbol);
    if (!search.key && size >= sizeof symbol) {
        /* The C++ forms pass their argument's address, so a `char *` arrives as a `char **`. */
        memcpy((void *)&symbol, search.text, sizeof symbol);
        search_at(&search, symbol);
    }
    if (!search.key) return NULL;
    const char *setting = getenv("CARMINE_STRING_SYMBOLS");
    bool is_allowed = setting && strcmp(setting, "1") == 0;
    if (is_allowed && !search.is_ambiguous) return handle_find(kind, search.key);
    static atomic_flag has_told = ATOMIC_FLAG_INIT;
    if (!atomic_flag_test_and_set(&has_told))
        log_tell("the string \"%s\" is refused as a symbol: %s", search.text,
                 is_allowed ? "several have that name"
                            : "CUDA 5 dropped such names. CARMINE_STRING_SYMBOLS=1 allows them");
    return NULL;
}
