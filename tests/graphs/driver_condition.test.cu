// A conditional node made through the driver API runs its body as its handle's default says.
// RUN: %S/../runtime/parts/run-reporting %s
#include "report.h"

int main() {
    enter_primary_context();
    int *number = device_zeros<int>(1);
    for (unsigned condition : {0, 1}) {
        auto graph = MADE(CUgraph, cuGraphCreate, 0);
        CUgraphNodeParams params = {CU_GRAPH_NODE_TYPE_CONDITIONAL};
        params.conditional.handle =
            MADE(CUgraphConditionalHandle, cuGraphConditionalHandleCreate, graph, current_context(),
                 condition, CU_GRAPH_COND_ASSIGN_DEFAULT);
        params.conditional.type = CU_GRAPH_COND_TYPE_IF;
        params.conditional.size = 1;
        params.conditional.ctx = current_context();
        MADE(CUgraphNode, cuGraphAddNode, graph, nullptr, nullptr, 0, &params);
        const CUDA_MEMSET_NODE_PARAMS fill = {CUdeviceptr(number), 0, 7, sizeof(int), 1, 1};
        MADE(CUgraphNode, cuGraphAddMemsetNode, params.conditional.phGraph_out[0], nullptr, 0,
             &fill, current_context());
        MUST(cuGraphLaunch(MADE(CUgraphExec, cuGraphInstantiate, graph, 0), nullptr));
        VALUE(fetch(number));
    }
}

// CHECK: fetch(number) = 0
// CHECK-NEXT: fetch(number) = 7
