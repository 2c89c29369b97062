/* Translating 10 MB of PTX takes about ten times as long as 1 MB, whatever its shape. */
#include "ptx/ptx.h"
#include "tests/harness/check.h"
#include "tests/ptx/empty_module.h"

#include <string.h>
#include <time.h>

#define KERNEL ".entry k() { .reg .b32 %r<100000000>; .reg .pred p;\n"

/* Every # of `repeated` becomes the number of its repeat. */
static const struct shape {
    const char *name, *head, *repeated, *tail;
} shapes[] = {
    {"one function", KERNEL, "label#: mad.lo.u32 %r#, %r#, 3, %r0;\n@p bra label#;\n", "}"},
    {"scopes", KERNEL, "{ .reg .u32 t; .shared .u32 s; again: ld.shared.u32 t, [s]; }\n", "}"},
    {"functions", "", ".global .u32 g#;\n.func f#() { .reg .u32 t; ld.global.u32 t, [g#]; }\n", ""},
    {"initialiser", ".global .u32 table[] = {", "#, ", "0};"},
    {"refusals on one line", KERNEL,
     "setmaxnreg.inc.sync.aligned.u32 64; add.u32 %r#, unknown, 1; ", "}"},
};

static double seconds_for(const struct shape *shape, long size) {
    char *text;
    size_t length;
    FILE *out = open_memstream(&text, &length);
    fprintf(out, ".version 8.0\n.target sm_86\n%s", shape->head);
    for (unsigned repeat = 0; ftell(out) < size; repeat++) {
        for (const char *c = shape->repeated; *c; c++) {
            if (*c == '#')
                fprintf(out, "%u", repeat);
            else
                putc(*c, out);
        }
    }
    fputs(shape->tail, out);
    fclose(out);

    struct arena arena = {0};
    struct diag diag = {0};
    struct ir ir;
    start_empty_module(&ir, &arena, &diag);
    clock_t start = clock();
    CHECK(ptx_translate_module(&ir, "large.ptx", (struct bytes){text, length}));
    double seconds = (double)(clock() - start) / CLOCKS_PER_SEC;
    ir_release(&ir);
    arena_release(&arena);
    free(text);
    return seconds;
}

int main(void) {
    for (const struct shape *shape = shapes; shape < shapes + ARRAY_COUNT(shapes); shape++) {
        double small = seconds_for(shape, 1000000), large = seconds_for(shape, 10000000);
        printf("%s: %.2f s, then %.2f s\n", shape->name, small, large);
        CHECK(large < 30 * small); /* a quadratic step would make it 100 */
    }
}
