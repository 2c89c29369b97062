// nvcc: -w -lcuda
// Each type of node: added, read back, changed in the graph and changed in its executable.
// Recorded on an H200.
#include "report.h"

__device__ int symbol[4];
static int *cells;
static cudaGraph_t graph;
static cudaGraphExec_t exec;

static void start() {
    graph = MADE(cudaGraph_t, cudaGraphCreate, 0);
    const int values[] = {1, 2, 3, 4, 5, 6, 7, 8};
    cells = device_copy(values);
}

static void instantiate() { exec = MADE(cudaGraphExec_t, cudaGraphInstantiateWithFlags, graph, 0); }

static void run(const char *label) {
    MUST(cudaGraphLaunch(exec, 0));
    print_device(label, cells, 8);
}

static void copies() {
    start();
    const cudaMemcpyKind kind = cudaMemcpyDeviceToDevice;
    auto up = MADE(cudaGraphNode_t, cudaGraphAddMemcpyNodeToSymbol, graph, nullptr, 0, symbol,
                   cells, 8, 0, kind);
    auto down = MADE(cudaGraphNode_t, cudaGraphAddMemcpyNodeFromSymbol, graph, &up, 1, cells + 4,
                     symbol, 8, 0, kind);
    auto line =
        MADE(cudaGraphNode_t, cudaGraphAddMemcpyNode1D, graph, &down, 1, cells + 7, cells, 4, kind);
    SHOW(cudaGraphMemcpyNodeSetParamsToSymbol(up, symbol, cells + 1, 8, 4, kind));
    SHOW(cudaGraphMemcpyNodeSetParamsFromSymbol(down, cells + 4, symbol, 8, 4, kind));
    SHOW(cudaGraphMemcpyNodeSetParams1D(line, cells + 6, cells, 4, kind));
    instantiate();
    run("symbols");
    SHOW(cudaGraphExecMemcpyNodeSetParamsToSymbol(exec, up, symbol, cells + 6, 8, 0, kind));
    SHOW(cudaGraphExecMemcpyNodeSetParamsFromSymbol(exec, down, cells + 2, symbol, 8, 0, kind));
    SHOW(cudaGraphExecMemcpyNodeSetParams1D(exec, line, cells, cells + 7, 4, kind));
    run("changed");

    start();
    cudaMemcpy3DParms box = {}, read;
    box.srcPtr = make_cudaPitchedPtr(cells, 8, 8, 2);
    box.dstPtr = make_cudaPitchedPtr(cells + 4, 8, 8, 2);
    box.extent = make_cudaExtent(4, 2, 1);
    box.kind = kind;
    auto node = MADE(cudaGraphNode_t, cudaGraphAddMemcpyNode, graph, nullptr, 0, &box);
    box.srcPos.x = 4;
    SHOW(cudaGraphMemcpyNodeSetParams(node, &box));
    SHOW(cudaGraphMemcpyNodeGetParams(node, &read));
    FACT(read.srcPos.x == 4 && read.dstPtr.ptr == cells + 4 && read.extent.height == 2);
    instantiate();
    run("box");
    start();
    box = {};
    box.srcPtr = make_cudaPitchedPtr(cells, 4, 4, 1);
    box.dstPtr = make_cudaPitchedPtr(cells + 3, 4, 4, 1);
    box.extent = make_cudaExtent(4, 1, 1);
    box.kind = kind;
    node = MADE(cudaGraphNode_t, cudaGraphAddMemcpyNode, graph, nullptr, 0, &box);
    instantiate();
    box.dstPtr.ptr = cells + 5;
    SHOW(cudaGraphExecMemcpyNodeSetParams(exec, node, &box));
    run("moved box");
}

static void CUDART_CB say(void *text) { puts(static_cast<char *>(text)); }

static void fills_and_calls() {
    start();
    cudaMemsetParams fill = {cells, 0, 9, 4, 2, 1}, read_fill;
    cudaHostNodeParams call = {say, (void *)"first"}, read_call;
    auto set = MADE(cudaGraphNode_t, cudaGraphAddMemsetNode, graph, nullptr, 0, &fill);
    auto host = MADE(cudaGraphNode_t, cudaGraphAddHostNode, graph, &set, 1, &call);
    fill.value = 7, call.userData = (void *)"second";
    SHOW(cudaGraphMemsetNodeSetParams(set, &fill));
    SHOW(cudaGraphHostNodeSetParams(host, &call));
    SHOW(cudaGraphMemsetNodeGetParams(set, &read_fill));
    SHOW(cudaGraphHostNodeGetParams(host, &read_call));
    FACT(read_fill.value == 7 && read_fill.elementSize == 4 && read_call.userData == call.userData);
    SHOW(cudaGraphHostNodeGetParams(set, &read_call));
    SHOW(cudaGraphMemsetNodeSetParams(host, &fill));
    instantiate();
    run("filled");
    fill.dst = cells + 4, call.userData = (void *)"third";
    SHOW(cudaGraphExecMemsetNodeSetParams(exec, set, &fill));
    SHOW(cudaGraphExecHostNodeSetParams(exec, host, &call));
    run("changed");
    unsigned enabled = 2;
    SHOW(cudaGraphNodeGetEnabled(exec, set, &enabled));
    VALUE(enabled);
    SHOW(cudaGraphNodeSetEnabled(exec, host, 0));
}

static void events() {
    start();
    cudaEvent_t first = MADE(cudaEvent_t, cudaEventCreate),
                second = MADE(cudaEvent_t, cudaEventCreate);
    cudaEvent_t third = MADE(cudaEvent_t, cudaEventCreate), read;
    auto record = MADE(cudaGraphNode_t, cudaGraphAddEventRecordNode, graph, nullptr, 0, first);
    auto wait = MADE(cudaGraphNode_t, cudaGraphAddEventWaitNode, graph, &record, 1, first);
    SHOW(cudaGraphEventRecordNodeSetEvent(record, second));
    SHOW(cudaGraphEventWaitNodeSetEvent(wait, third));
    FACT(!cudaGraphEventRecordNodeGetEvent(record, &read) && read == second);
    FACT(!cudaGraphEventWaitNodeGetEvent(wait, &read) && read == third);
    instantiate();
    run("events");
    SHOW(cudaGraphExecEventRecordNodeSetEvent(exec, record, third));
    SHOW(cudaGraphExecEventWaitNodeSetEvent(exec, wait, second));
    run("events again");
    float time;
    SHOW(cudaEventElapsedTime(&time, second, third));
    SHOW(cudaEventElapsedTime(&time, first, third));
}

static cudaGraphNodeParams *appending(int *number, int digit) {
    static int *pointer, value;
    static void *arguments[] = {&pointer, &value};
    static cudaGraphNodeParams params = {cudaGraphNodeTypeKernel};
    pointer = number, value = digit;
    params.kernel = {reinterpret_cast<void *>(append), dim3(1), dim3(1), 0, arguments, nullptr};
    return &params;
}

static cudaGraphNode_t add_append(cudaGraph_t to, int *number, int digit) {
    return MADE(cudaGraphNode_t, cudaGraphAddNode, to, nullptr, nullptr, 0,
                appending(number, digit));
}

static void kernels_and_children() {
    start();
    cudaGraph_t child = MADE(cudaGraph_t, cudaGraphCreate, 0), embedded;
    cudaGraphNode_t inner = add_append(child, cells + 1, 5), outer = add_append(graph, cells, 1);
    auto nest = MADE(cudaGraphNode_t, cudaGraphAddChildGraphNode, graph, &outer, 1, child);
    SHOW(cudaGraphChildGraphNodeGetGraph(nest, &embedded));
    FACT(embedded != child);
    cudaGraphNode_t added = add_append(embedded, cells + 2, 6);
    SHOW(cudaGraphNodeSetParams(outer, appending(cells, 2)));
    instantiate();
    run("nested");
    add_append(child, cells + 3, 7);
    SHOW(cudaGraphExecChildGraphNodeSetParams(exec, nest, child));
    SHOW(cudaGraphExecNodeSetParams(exec, outer, appending(cells, 3)));
    SHOW(cudaGraphExecNodeSetParams(exec, inner, appending(cells, 4)));
    SHOW(cudaGraphExecNodeSetParams(exec, added, appending(cells + 4, 8)));
    SHOW(cudaGraphUpload(exec, 0));
    run("changed");

    cudaLaunchAttributeValue value = {};
    value.cooperative = 1;
    SHOW(cudaGraphKernelNodeSetAttribute(outer, cudaLaunchAttributeCooperative, &value));
    for (cudaGraphNode_t node : {outer, inner}) {
        MUST(cudaGraphKernelNodeGetAttribute(node, cudaLaunchAttributeCooperative, &value));
        VALUE(value.cooperative);
    }
    cudaGraphNode_t plain = add_append(graph, cells, 1);
    SHOW(cudaGraphKernelNodeCopyAttributes(plain, inner));
    MUST(cudaGraphKernelNodeGetAttribute(plain, cudaLaunchAttributeCooperative, &value));
    VALUE(value.cooperative);
}

static void edges() {
    start();
    cudaGraphNode_t nodes[3], from[4], to[4];
    for (int i = 0; i < 3; i++) nodes[i] = add_append(graph, cells, i + 1);
    const cudaGraphNode_t earlier[] = {nodes[2], nodes[0]}, later[] = {nodes[0], nodes[1]};
    SHOW(cudaGraphAddDependencies(graph, earlier, later, nullptr, 2));
    SHOW(cudaGraphAddDependencies(graph, earlier, later, nullptr, 1));
    size_t count = 4;
    SHOW(cudaGraphGetEdges(graph, from, to, nullptr, &count));
    FACT(count == 2 && !from[2] && !to[3]);
    FACT(!cudaGraphNodeGetDependencies(nodes[0], from, nullptr, &count) && count == 1 &&
         from[0] == nodes[2]);
    FACT(!cudaGraphNodeGetDependentNodes(nodes[0], to, nullptr, &count) && count == 1 &&
         to[0] == nodes[1]);
    MUST(cudaGraphAddDependencies(graph, nodes + 1, nodes + 2, nullptr, 1));
    SHOW(cudaGraphInstantiate(&exec, graph, 0));
    SHOW(cudaGraphRemoveDependencies(graph, nodes + 1, nodes + 2, nullptr, 1));
    SHOW(cudaGraphRemoveDependencies(graph, nodes + 1, nodes + 2, nullptr, 1));

    cudaGraphInstantiateParams params = {cudaGraphInstantiateFlagUpload};
    unsigned long long flags = 99;
    SHOW(cudaGraphInstantiateWithParams(&exec, graph, &params));
    SHOW(cudaGraphExecGetFlags(exec, &flags));
    printf("result %d, flags %llu\n", params.result_out, flags);
    run("in the order of the edges");

    SHOW(cudaGraphDebugDotPrint(graph, "graph.dot", cudaGraphDebugDotFlagsVerbose));
    char text[8192] = {};
    FILE *file = fopen("graph.dot", "r");
    FACT(fread(text, 1, sizeof text - 1, file) && strstr(text, "digraph") &&
         strstr(text, "append") && strstr(text, "->"));
}

int main() {
    copies();
    fills_and_calls();
    events();
    kernels_and_children();
    edges();
}
