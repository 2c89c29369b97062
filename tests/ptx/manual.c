/* Prints docs/ptx-forms.md from the tables of ptx/. */
#include "ptx/pattern.h"
#include "ptx/special_register.h"

static const char introduction[] =
    "# PTX forms\n\n"
    "Generated from the tables in `ptx/` by `build/tests/ptx/ptx-manual`. [Inline PTX](ptx.md) has the\n"
    "rules around them.\n\n"
    "`{.a|.b}` is at most one of those modifiers and `(.a|.b)` exactly one, in any order. An operand\n"
    "has the first type written, unless it names another: `:U` is the second, `:2T` twice the first,\n"
    "`+` allows a wider register, and `*4` is four in braces. `d`, `p` and `q` are results. A form\n"
    "marked with a target needs that one on NVIDIA; Carmine takes it for any.\n";

static void print_family(struct arena *arena, const struct ptx_family *family) {
    printf("\n## %s\n\n", family->title);
    for (const struct ptx_form *form = family->forms; form < family->forms + family->count;
         form++) {
        printf("    %s", ptx_describe_form(arena, form));
        if (form->min_sm) printf("  // sm_%u", form->min_sm);
        if (form->refusal) printf("  // refused: %s", form->refusal);
        putchar('\n');
    }
}

static void print_special_registers(void) {
    puts(
        "\n## Special registers\n\nThe first row that names one holds. A number is its fixed value.\n");
    for (size_t i = 0; i < ptx_special_register_count; i++) {
        const struct ptx_special_register *special = &ptx_special_registers[i];
        fputs("    ", stdout);
        if (special->count) {
            printf(special->name, 0);
            fputs(" to ", stdout);
            printf(special->name, special->count - 1);
        } else {
            printf("%s%s", special->name, special->is_vector ? "(.x|.y|.z)" : "");
        }
        if (!special->library) printf("  // %u", special->constant);
        putchar('\n');
    }
}

int main(void) {
    struct arena arena = {0};
    fputs(introduction, stdout);
    for (const struct ptx_family *const *family = ptx_families; *family; family++)
        print_family(&arena, *family);
    print_special_registers();
}
