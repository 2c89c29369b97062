/* carmine-codegen: portable bitcode and PTX become one GPU's code object (docs/formats.md). */
#include "codegen/emit.h"
#include "codegen/pipeline.h"
#include "codegen/target.h"
#include "codegen/usage.h"

#include <errno.h>
#include <getopt.h>
#include <llvm-c/ErrorHandling.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { EXIT_USAGE = 1, EXIT_BAD_INPUT = 255 };

struct request {
    bool is_link;
    const char *gpu, *output;
    enum emit_kind kind;
    bool resource_usage;
    struct pipeline_options pipeline;
};

static const struct option option_table[] = {
    {"gpu", required_argument, NULL, 'g'},
    {"emit", required_argument, NULL, 'e'},
    {"stop-after", required_argument, NULL, 's'},
    {"skip", required_argument, NULL, 'k'},
    {"kernel", required_argument, NULL, '1'},
    {"shared-overflow", no_argument, NULL, 'O'},
    {"verify", no_argument, NULL, 'v'},
    {"resource-usage", no_argument, NULL, 'r'},
    {"max-registers", required_argument, NULL, 'm'},
    {"no-fma", no_argument, NULL, 'f'},
    {"debug", no_argument, NULL, 'd'},
    {"lineinfo", no_argument, NULL, 'l'},
    {"check-alignment", no_argument, NULL, 'a'},
    {0},
};

static bool parse_kind(const char *name, enum emit_kind *kind) {
    static const char *const names[] = {[EMIT_CODE_OBJECT] = "code-object",
                                        [EMIT_ASSEMBLY] = "assembly",
                                        [EMIT_IR] = "ir",
                                        [EMIT_ARMOURED] = "ptx"};
    for (*kind = 0; *kind < ARRAY_COUNT(names); ++*kind)
        if (strcmp(names[*kind], name) == 0) return true;
    return false;
}

static bool parse_option(struct request *request, int option) {
    switch (option) {
    case 'o': request->output = optarg; return true;
    case 'g': request->gpu = optarg; return true;
    case 'e': return parse_kind(optarg, &request->kind);
    case 's': return pipeline_has_pass(request->pipeline.stop_after = optarg);
    case 'k': return pipeline_has_pass(request->pipeline.skip = optarg);
    case '1': request->pipeline.kernel = optarg; return true;
    case 'O': return request->pipeline.overflows = true;
    case 'v': return request->pipeline.verify = true;
    case 'r': return request->resource_usage = true;
    case 'm': request->pipeline.max_registers = strtoul(optarg, NULL, 10); return true;
    case 'f': return request->pipeline.no_fma = true;
    case 'd': request->pipeline.debug = PORTABLE_DEBUG_FULL; return true;
    case 'l': request->pipeline.debug = PORTABLE_DEBUG_LINES; return true;
    case 'a': return request->pipeline.check_alignment = true;
    default: return false;
    }
}

static bool parse(struct request *request, int count, char **words) {
    for (int option; (option = getopt_long(count, words, "o:", option_table, NULL)) != -1;)
        if (!parse_option(request, option)) return false;
    if (count - optind < 2 || !request->output) return false;
    if (request->pipeline.overflows && !request->pipeline.kernel) return false;
    request->pipeline.inputs =
        (string_list){(const char **)words + optind + 1, count - optind - 1, 0};
    request->is_link = strcmp(words[optind], "link") == 0;
    if (request->pipeline.stop_after) request->kind = EMIT_IR;
    if (request->is_link && request->kind == EMIT_CODE_OBJECT) request->kind = EMIT_BITCODE;
    if (request->is_link) return request->kind != EMIT_ASSEMBLY;
    return strcmp(words[optind], "compile") == 0 && request->gpu && request->kind != EMIT_ARMOURED;
}

/* LLVM's warnings are about its own heuristics, such as a loop left rolled; nvcc gives none. */
static void report_llvm_diagnostic(LLVMDiagnosticInfoRef info, void *diag) {
    if (LLVMGetDiagInfoSeverity(info) != LLVMDSError) return;
    char *text = LLVMGetDiagInfoDescription(info);
    diag_error(diag, NOWHERE, "%.*s", (int)strcspn(text, "\n"), text);
    LLVMDisposeMessage(text);
}

static void report_llvm_failure(const char *reason) {
    diag_error(&(struct diag){0}, NOWHERE, "LLVM cannot compile this device code: %s", reason);
    _exit(EXIT_BAD_INPUT);
}

static bool serve(struct ir *ir, const struct request *request) {
    bool ready = request->is_link
                     ? pipeline_link(ir, request->pipeline.inputs)
                     : target_select(ir, request->gpu) && pipeline_compile(ir, &request->pipeline);
    struct bytes result;
    if (!ready || !emit_module(ir, request->kind, &result)) return false;
    if (request->resource_usage && request->kind == EMIT_CODE_OBJECT && !usage_print(ir, result))
        return false;
    return file_write(request->output, result) ||
           diag_error(ir->diag, NOWHERE, "cannot write '%s': %s", request->output, strerror(errno));
}

int main(int count, char **words) {
    struct request request = {0};
    if (!parse(&request, count, words)) {
        fputs("usage: carmine-codegen compile INPUT... --gpu=TARGET-ID -o OUTPUT\n"
              "           [--emit=assembly|ir] [--resource-usage] [--kernel=NAME]\n"
              "           [--max-registers=N] [--no-fma] [--debug|--lineinfo] [--check-alignment]\n"
              "           [--stop-after=PASS] [--skip=PASS] [--verify] [--shared-overflow]\n"
              "       carmine-codegen link INPUT... -o OUTPUT [--emit=ptx|ir]\n",
              stderr);
        return EXIT_USAGE;
    }
    struct arena arena = {0};
    struct diag diag = {0};
    struct ir ir;
    ir_init(&ir, &arena, &diag);
    LLVMContextSetDiagnosticHandler(ir.context, report_llvm_diagnostic, &diag);
    LLVMInstallFatalErrorHandler(report_llvm_failure);
    /* Taking LLVM apart again would only cost time. */
    _exit(serve(&ir, &request) ? 0 : EXIT_BAD_INPUT);
}
