/* Writes a graph in Graphviz's language. */
#include "runtime/graph/graph.h"
#include "support/demangle.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

static void print_details(FILE *file, const struct work *work) {
    const struct command *command = &work->command;
    if (work->type == cudaGraphNodeTypeKernel) {
        dim3 grid = command->launch.grid, block = command->launch.block;
        fprintf(file, "\\n<<<(%u,%u,%u),(%u,%u,%u),%zu>>>", grid.x, grid.y, grid.z, block.x,
                block.y, block.z, command->launch.shared_size);
    } else if (work->type == cudaGraphNodeTypeMemcpy || work->type == cudaGraphNodeTypeMemset) {
        struct cudaExtent extent =
            work->type == cudaGraphNodeTypeMemcpy ? command->copy.extent : command->fill.extent;
        fprintf(file, "\\n%zu x %zu x %zu bytes", extent.width, extent.height, extent.depth);
    }
}

static void print_graph(FILE *file, struct arena *arena, const struct graph *graph,
                        unsigned flags) {
    static const char *const names[] = {
        "KERNEL",       "MEMCPY", "MEMSET", "HOST",      "GRAPH",    "EMPTY",        "EVENT_WAIT",
        "EVENT_RECORD", "",       "",       "MEM_ALLOC", "MEM_FREE", "BATCH_MEM_OP", "CONDITIONAL"};
    LIST_EACH (each, graph->nodes) {
        const struct node *node = *each;
        const struct work *work = &node->work;
        fprintf(file, "node_%ju [label=\"%zu\\n%s", (uintmax_t)node->id, node->index,
                names[work->type]);
        if (work->type == cudaGraphNodeTypeKernel && !work_check_alive(work))
            fprintf(file, "\\n%s", demangle(arena, work->command.launch.function->code->name));
        if (flags) print_details(file, work);
        fputs("\"];\n", file);
        LIST_EACH (edge, node->in)
            fprintf(file, "node_%ju -> node_%ju;\n", (uintmax_t)edge->node->id,
                    (uintmax_t)node->id);
        if (!work->child) continue;
        fprintf(file, "subgraph cluster_%ju {\nlabel=\"in %zu\";\n", (uintmax_t)node->id,
                node->index);
        print_graph(file, arena, work->child, flags);
        fputs("}\n", file);
    }
}

cudaError_t cudaGraphDebugDotPrint(cudaGraph_t graph, const char *path, unsigned flags) {
    FIND_GRAPH(found, graph);
    VALID(path);
    FILE *file = fopen(path, "we");
    REQUIRE(file, cudaErrorOperatingSystem, "cannot write %s: %s", path, strerror(errno));
    struct arena arena = {0};
    fputs("digraph dot {\n", file);
    print_graph(file, &arena, found, flags);
    fputs("}\n", file);
    arena_release(&arena);
    REQUIRE(fclose(file) == 0, cudaErrorOperatingSystem, "cannot write %s: %s", path,
            strerror(errno));
    return cudaSuccess;
}
