/* Runs each PTX statement of its input on the same operands, and prints it with a hash of the
 * results, or with `values` with every operand and result. It uses the driver API alone, so the
 * same program records NVIDIA's answers. Statements name registers as forms/prologue.ptx does. */
#include "../harness/check.h"
#include "operand_values.h"

#include <cuda.h>
#include <string.h>

enum { THREADS = 256, BATCH = 64, LINE = 256, CELL_WORDS = 2, CARRY = 4, SLOTS = 5 };

static const char classes[] = "pchrl";
static const int class_bits[] = {1, 8, 16, 32, 64};
enum { CLASSES = sizeof classes - 1, REGISTERS = 8 };

/* What one thread leaves of one statement: the memory it addressed, then results and carry. */
struct outcome {
    _Alignas(16) uint64_t cell[CELL_WORDS];
    uint64_t slots[SLOTS];
};

static uint64_t inputs[THREADS][CLASSES][REGISTERS];
static struct outcome outcomes[BATCH][THREADS];

struct operand {
    int class, number;
};

/* Finds the next register before `end`, and returns what follows it, or NULL. */
static const char *next_register(const char *text, const char *end, struct operand *found) {
    text = memchr(text, '%', end - text);
    if (!text) return NULL;
    const char *class = strchr(classes, text[1]);
    CHECK(class && text[2] >= '0' && text[2] < '0' + REGISTERS);
    *found = (struct operand){(int)(class - classes), text[2] - '0'};
    return text + 3;
}

static const char *end_of_results(const char *statement) {
    const char *first = strchr(statement, ' ') + 1;
    return *first == '[' ? first : first + strcspn(first, *first == '{' ? "}" : ",;");
}

static bool starts_with(const char *text, const char *start) {
    return strncmp(text, start, strlen(start)) == 0;
}

/* The first type of an opcode is that of its result, unless that is a predicate. */
static const struct format *result_format(const char *statement) {
    if (starts_with(statement, "setp") || starts_with(statement, "testp")) return NULL;
    for (const char *dot = statement; (dot = strpbrk(dot + 1, ". ")) && *dot == '.';) {
        for (const struct format *format = formats; format->name; format++)
            if (starts_with(dot + 1, format->name)) return format;
        if (strchr("bsu", dot[1]) && strchr("123468", dot[2])) break;
    }
    return NULL;
}

static void load_registers(FILE *ptx, const char *statement) {
    struct operand from;
    for (const char *at = statement; (at = next_register(at, strchr(statement, ';'), &from));) {
        int offset = (from.class * REGISTERS + from.number) * 8;
        if (classes[from.class] == 'p')
            fprintf(ptx, "ld.global.b64 word, [in+%d]; setp.ne.b64 %%p%d, word, 0;\n", offset,
                    from.number);
        else
            fprintf(ptx, "ld.global.b%d %%%c%d, [in+%d];\n", class_bits[from.class],
                    classes[from.class], from.number, offset);
    }
}

static void store_results(FILE *ptx, const char *statement) {
    struct operand to;
    size_t offset = offsetof(struct outcome, slots);
    for (const char *at = statement; (at = next_register(at, end_of_results(statement), &to));) {
        if (classes[to.class] == 'p')
            fprintf(ptx, "selp.b64 word, 1, 0, %%p%d; st.global.b64 [out+%zu], word;\n", to.number,
                    offset);
        else
            fprintf(ptx, "st.global.b%d [out+%zu], %%%c%d;\n", class_bits[to.class], offset,
                    classes[to.class], to.number);
        offset += 8;
    }
}

static void copy_cell(FILE *ptx, const char *from_space, const char *from, const char *to_space,
                      const char *to) {
    fprintf(ptx, "ld.%s.v2.b64 {word, high}, [%s]; st.%s.v2.b64 [%s], {word, high};\n", from_space,
            from, to_space, to);
}

static void write_statement(FILE *ptx, const char *statement) {
    const char *address = strchr(statement, '[');
    const char *space = strstr(statement, ".shared")  ? "shared"
                        : strstr(statement, ".local") ? "local"
                                                      : NULL;
    char cell[16] = "out";
    if (space) snprintf(cell, sizeof cell, "%s_cell", space);
    /* PTX leaves it open what an addition's carry means to a subtraction. */
    const char *chain = starts_with(statement, "sub") ? "sub" : "add";

    load_registers(ptx, statement);
    if (space) copy_cell(ptx, "global", "out", space, cell);
    if (address) fprintf(ptx, "mov.b64 %.3s, %s;\n", address + 1, cell);
    if (statement[3] == 'c' && statement[4] == '.')
        fprintf(ptx, "%s.cc.u32 carry, seed, 0x80000000;\n", chain);
    fprintf(ptx, "%s\n", statement);
    if (strstr(statement, ".cc."))
        fprintf(ptx, "%sc.u32 carry, 0, 0; st.global.b32 [out+%zu], carry;\n", chain,
                offsetof(struct outcome, slots[CARRY]));
    if (space) copy_cell(ptx, space, cell, "global", "out");
    store_results(ptx, statement);
    fprintf(ptx, "add.u64 out, out, %zu;\n", sizeof outcomes[0]);
}

static char *write_module(char statements[][LINE], int count) {
    char *text;
    size_t size;
    FILE *ptx = open_memstream(&text, &size);
    fprintf(ptx,
            ".version 9.0\n.target sm_86\n.address_size 64\n"
            ".entry sweep(.param .u64 inputs, .param .u64 outcomes) {\n"
            ".reg .pred %%p<8>; .reg .b8 %%c<8>; .reg .b16 %%h<8>; .reg .b32 %%r<8>;\n"
            ".reg .b64 %%l<8>, in, out, word, high, shared_cell, local_cell;\n"
            ".reg .b32 thread, seed, carry;\n"
            ".shared .align 16 .b8 in_shared[%d]; .local .align 16 .b8 in_local[16];\n"
            "mov.u32 thread, %%tid.x; mul.lo.u32 seed, thread, 0x9e3779b1;\n"
            "ld.param.u64 in, [inputs]; mad.wide.u32 in, thread, %zu, in;\n"
            "ld.param.u64 out, [outcomes]; mad.wide.u32 out, thread, %zu, out;\n"
            "mov.u64 word, in_shared; mad.wide.u32 shared_cell, thread, 16, word;\n"
            "mov.u64 local_cell, in_local;\n",
            THREADS * 16, sizeof inputs[0], sizeof(struct outcome));
    for (int i = 0; i < count; i++) write_statement(ptx, statements[i]);
    CHECK(fputs("}\n", ptx) >= 0 && fclose(ptx) == 0);
    return text;
}

static void fill_inputs(void) {
    for (int thread = 0; thread < THREADS; thread++)
        for (int class = 0; class < CLASSES; class++) {
            uint64_t *values = inputs[thread][class];
            for (int i = 0; i < REGISTERS; i++)
                values[i] = i && random_below(8) == 0 ? values[i - 1] : draw(class_bits[class]);
        }
}

static uint64_t first_cell_word(const char *statement, int thread, int word) {
    const uint64_t *words = inputs[thread][strchr(classes, 'r') - classes];
    return strstr(statement, "64 ") ? inputs[thread][strchr(classes, 'l') - classes][word + 3]
                                    : words[2 * word + 2] | words[2 * word + 3] << 32;
}

static void run(char statements[][LINE], int count) {
    memset(outcomes, 0, sizeof outcomes);
    for (int i = 0; i < count; i++)
        for (int thread = 0; thread < THREADS && strchr(statements[i], '['); thread++)
            for (int word = 0; word < CELL_WORDS; word++)
                outcomes[i][thread].cell[word] = first_cell_word(statements[i], thread, word);

    char *text = write_module(statements, count), log[4096] = "";
    CUjit_option options[] = {CU_JIT_ERROR_LOG_BUFFER, CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES};
    void *settings[] = {log, (void *)sizeof log};
    CUmodule module;
    CUresult loaded = cuModuleLoadDataEx(&module, text, 2, options, settings);
    fputs(log, stderr);
    CUfunction kernel;
    CHECK(!loaded && !cuModuleGetFunction(&kernel, module, "sweep"));
    CUdeviceptr in, out;
    CHECK(!cuMemAlloc(&in, sizeof inputs) && !cuMemcpyHtoD(in, inputs, sizeof inputs));
    CHECK(!cuMemAlloc(&out, sizeof outcomes) && !cuMemcpyHtoD(out, outcomes, sizeof outcomes));
    CHECK(!cuLaunchKernel(kernel, 1, 1, 1, THREADS, 1, 1, 0, NULL, (void *[]){&in, &out}, NULL));
    CHECK(!cuMemcpyDtoH(outcomes, out, sizeof outcomes));
    CHECK(!cuMemFree(in) && !cuMemFree(out) && !cuModuleUnload(module));
    free(text);
}

static void print_hash(const char *statement, const struct outcome *threads) {
    const struct format *format = result_format(statement);
    uint64_t hash = 0;
    for (const struct outcome *left = threads; left < threads + THREADS; left++) {
        for (int i = 0; i < CELL_WORDS; i++) hash = mix(hash + one_nan(format, left->cell[i]));
        for (int i = 0; i < SLOTS; i++) hash = mix(hash + one_nan(format, left->slots[i]));
    }
    printf("%s %08x\n", statement, (unsigned)hash);
}

static void print_values(const char *statement, const struct outcome *threads) {
    const struct format *format = result_format(statement);
    printf("%s\n", statement);
    for (int thread = 0; thread < THREADS; thread++) {
        struct operand from;
        const char *at = end_of_results(statement);
        while ((at = next_register(at, strchr(statement, ';'), &from)))
            printf(" %" PRIx64, inputs[thread][from.class][from.number]);
        printf(" ->");
        for (int i = 0; i < SLOTS; i++)
            printf(" %" PRIx64, one_nan(format, threads[thread].slots[i]));
        for (int i = 0; i < CELL_WORDS && strchr(statement, '['); i++)
            printf(" %" PRIx64 ":%" PRIx64, first_cell_word(statement, thread, i),
                   one_nan(format, threads[thread].cell[i]));
        putchar('\n');
    }
}

static int read_batch(char statements[][LINE]) {
    int count = 0;
    for (; count < BATCH && fgets(statements[count], LINE, stdin); count++) {
        char *end = strchr(statements[count], ';');
        CHECK(end);
        end[1] = 0;
    }
    return count;
}

int main(int argc, char **argv) {
    CUcontext context;
    CHECK(!cuInit(0) && !cuDevicePrimaryCtxRetain(&context, 0) && !cuCtxSetCurrent(context));
    bool shows_values = argc > 1 && strcmp(argv[1], "values") == 0;
    fill_inputs();
    static char statements[BATCH][LINE];
    for (int count; (count = read_batch(statements));) {
        run(statements, count);
        for (int i = 0; i < count; i++)
            (shows_values ? print_values : print_hash)(statements[i], outcomes[i]);
    }
}
