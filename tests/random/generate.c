/* Prints random CUDA kernels from the grammar in grammar.txt, which explains its own notation. A
 * kernel depends on its seed alone, so one that fails can be printed again by itself.
 * usage: random-kernels GRAMMAR FIRST-SEED COUNT */
#include "support/file.h"
#include "tests/harness/check.h"

#include <stdint.h>
#include <string.h>

#define NAME_LETTERS "abcdefghijklmnopqrstuvwxyz0123456789_"

struct rule {
    unsigned weight;
    const char *text;
};

struct symbol {
    const char *name, *simpler;
    unsigned depth, deepest, total_weight;
    LIST(struct rule) rules;
};

struct generator {
    LIST(struct symbol) symbols;
    uint64_t seed, state;
};

/* A linear congruential generator with Knuth's constants; only its upper half is good. */
static uint32_t next_random(struct generator *generator) {
    generator->state = generator->state * 6364136223846793005u + 1442695040888963407u;
    return (generator->state ^ generator->state >> 13) >> 32;
}

static void read_grammar(struct arena *arena, char *text, struct generator *generator) {
    for (char *line; (line = strsep(&text, "\n"));) {
        if (!*line || *line == '#') continue;
        if (*line != ' ') {
            struct symbol symbol = {.name = strsep(&line, " ")};
            if (line) symbol.deepest = strtoul(strsep(&line, " "), NULL, 10);
            symbol.simpler = line;
            LIST_PUSH(arena, generator->symbols, symbol);
            continue;
        }
        CHECK(generator->symbols.count);
        struct symbol *symbol = &generator->symbols.items[generator->symbols.count - 1];
        unsigned weight = strtoul(line, &line, 10);
        CHECK(weight && *line == ' ');
        LIST_PUSH(arena, symbol->rules, (struct rule){weight, line + 1});
        symbol->total_weight += weight;
    }
}

static bool is_named(struct bytes word, const char *name) {
    return strlen(name) == word.size && memcmp(name, word.data, word.size) == 0;
}

static struct symbol *find_symbol(struct generator *generator, struct bytes name) {
    LIST_EACH (symbol, generator->symbols) {
        if (!is_named(name, symbol->name)) continue;
        if (!symbol->simpler || symbol->depth < symbol->deepest) return symbol;
        return find_symbol(generator, (struct bytes){symbol->simpler, strlen(symbol->simpler)});
    }
    fprintf(stderr, "the grammar lacks @%.*s\n", (int)name.size, name.data);
    exit(1);
}

static void expand(struct generator *generator, const char *text);

static void expand_symbol(struct generator *generator, struct symbol *symbol) {
    unsigned choice = next_random(generator) % symbol->total_weight;
    const struct rule *rule = symbol->rules.items;
    for (; choice >= rule->weight; rule++) choice -= rule->weight;
    symbol->depth++;
    expand(generator, rule->text);
    symbol->depth--;
    if (strchr(";}", rule->text[strlen(rule->text) - 1])) putchar('\n');
}

static void expand(struct generator *generator, const char *text) {
    while (*text) {
        if (*text != '@') {
            putchar(*text++);
            continue;
        }
        struct bytes name = {text + 1, strspn(text + 1, NAME_LETTERS)};
        text = name.data + name.size;
        if (is_named(name, "seed"))
            printf("%lu", generator->seed);
        else if (is_named(name, "random"))
            printf("%#xu", next_random(generator));
        else if (strspn(name.data, "0123456789"))
            printf("%lu", next_random(generator) % strtoul(name.data, NULL, 10));
        else
            expand_symbol(generator, find_symbol(generator, name));
    }
}

int main(int argc, char **argv) {
    struct arena arena = {0};
    struct bytes grammar;
    CHECK(argc == 4 && file_read(&arena, argv[1], &grammar));
    struct generator generator = {.seed = strtoull(argv[2], NULL, 10)};
    read_grammar(&arena, arena_copy(&arena, grammar.data, grammar.size), &generator);
    for (unsigned long left = strtoul(argv[3], NULL, 10); left; left--, generator.seed++) {
        generator.state = generator.seed;
        generator.state ^= (uint64_t)next_random(&generator) << 17;
        expand(&generator, "@kernel");
    }
    arena_release(&arena);
    return fflush(stdout) != 0;
}
