// nvcc: -w -lcuda
// Conditional nodes: each type, nested, captured, updated, and what CUDA does not allow.
// Recorded on an H200.
#include "report.h"

using Handle = cudaGraphConditionalHandle;

static cudaStream_t stream;
static int *number, *input;

__global__ void copy_to(Handle handle, const int *value) {
    cudaGraphSetConditional(handle, *value);
}
__global__ void count_down(Handle handle, int *left) { cudaGraphSetConditional(handle, --*left); }
__global__ void test_odd(Handle handle, int *left) { cudaGraphSetConditional(handle, *left % 2); }

static cudaGraph_t new_graph() { return MADE(cudaGraph_t, cudaGraphCreate, 0); }

static Handle new_handle(cudaGraph_t graph, unsigned initial = 0, unsigned flags = 0) {
    return MADE(Handle, cudaGraphConditionalHandleCreate, graph, initial, flags);
}

template <class Work> static void capture_into(cudaGraph_t graph, Work work) {
    MUST(cudaStreamBeginCaptureToGraph(stream, graph, nullptr, nullptr, 0,
                                       cudaStreamCaptureModeGlobal));
    work();
    MUST(cudaStreamEndCapture(stream, &graph));
}

// Adds the node to the capture in progress, and gives its bodies.
static cudaGraph_t *branch(Handle handle, cudaGraphConditionalNodeType type, unsigned size) {
    cudaStreamCaptureStatus status;
    cudaGraph_t graph;
    const cudaGraphNode_t *last;
    size_t count;
    MUST(cudaStreamGetCaptureInfo(stream, &status, nullptr, &graph, &last, nullptr, &count));
    cudaGraphNodeParams params = {cudaGraphNodeTypeConditional};
    params.conditional = {handle, type, size};
    auto node = MADE(cudaGraphNode_t, cudaGraphAddNode, graph, last, nullptr, count, &params);
    MUST(cudaStreamUpdateCaptureDependencies(stream, &node, nullptr, 1,
                                             cudaStreamSetCaptureDependencies));
    return params.conditional.phGraph_out;
}

static void fill_bodies(cudaGraph_t *bodies, int count, int first_digit) {
    for (int i = 0; i < count; i++)
        capture_into(bodies[i], [&] { append<<<1, 1, 0, stream>>>(number, first_digit + i); });
}

static cudaGraph_t choice(cudaGraphConditionalNodeType type, int size, int first_digit = 1) {
    cudaGraph_t graph = new_graph(), *bodies;
    Handle handle = new_handle(graph);
    capture_into(graph, [&] {
        copy_to<<<1, 1, 0, stream>>>(handle, input);
        bodies = branch(handle, type, size);
        append<<<1, 1, 0, stream>>>(number, 9);
    });
    fill_bodies(bodies, size, first_digit);
    return graph;
}

// The loop's handle starts from its default, and is never set before the first turn.
static cudaGraph_t loop_around_a_choice() {
    cudaGraph_t graph = new_graph(), *loop, *bodies;
    Handle goes_on = new_handle(graph, 1, cudaGraphCondAssignDefault), odd = new_handle(graph);
    capture_into(graph, [&] { loop = branch(goes_on, cudaGraphCondTypeWhile, 1); });
    capture_into(loop[0], [&] {
        test_odd<<<1, 1, 0, stream>>>(odd, input);
        bodies = branch(odd, cudaGraphCondTypeIf, 2);
        count_down<<<1, 1, 0, stream>>>(goes_on, input);
    });
    fill_bodies(bodies, 2, 1);
    return graph;
}

static cudaGraphExec_t instance(cudaGraph_t graph) {
    auto exec = MADE(cudaGraphExec_t, cudaGraphInstantiateWithFlags, graph, 0);
    MUST(cudaGraphDestroy(graph));
    return exec;
}

// The exec goes while its last launch may still run.
static void run(const char *name, cudaGraphExec_t exec, std::initializer_list<int> values) {
    printf("%s:", name);
    for (const int &value : values) {
        MUST(cudaMemset(number, 0, sizeof *number));
        MUST(cudaMemcpy(input, &value, sizeof value, cudaMemcpyDefault));
        MUST(cudaGraphLaunch(exec, stream));
        if (&value + 1 == values.end()) MUST(cudaGraphExecDestroy(exec));
        printf(" %d", fetch(number));
    }
    puts("");
}

static void mistakes() {
    cudaGraph_t graph = new_graph(), clone;
    cudaGraphExec_t exec;
    cudaGraphNode_t node;
    cudaGraphNodeParams params = {cudaGraphNodeTypeConditional};
    params.conditional = {new_handle(graph), cudaGraphCondTypeWhile, 2};
    cudaGraphInstantiateParams result = {};
    SHOW(cudaGraphInstantiateWithParams(&exec, graph, &result));
    VALUE(result.result_out);
    auto add = [&] { return cudaGraphAddNode(&node, graph, nullptr, nullptr, 0, &params); };
    SHOW(add() /* two bodies */);
    params.conditional.size = 1;
    MUST(add());
    SHOW(add() /* a handle twice */);
    SHOW(cudaGraphClone(&clone, graph));
    cudaGraph_t body = params.conditional.phGraph_out[0];
    SHOW(cudaGraphDestroy(body));
    capture_into(body, [] { MUST(cudaLaunchHostFunc(stream, [](void *) {}, nullptr)); });
    SHOW(cudaGraphInstantiate(&exec, graph, 0));
}

int main() {
    MUST(cudaStreamCreate(&stream));
    number = device_zeros<int>(1);
    input = device_zeros<int>(1);
    run("if", instance(choice(cudaGraphCondTypeIf, 1)), {0, 1, 7});
    run("else", instance(choice(cudaGraphCondTypeIf, 2)), {0, 1, 7});
    run("switch", instance(choice(cudaGraphCondTypeSwitch, 3)), {0, 2, 3, 1});
    run("while", instance(loop_around_a_choice()), {5, 1, 4});
    cudaGraphExec_t exec = instance(choice(cudaGraphCondTypeIf, 2));
    cudaGraphExecUpdateResultInfo info;
    MUST(cudaGraphExecUpdate(exec, choice(cudaGraphCondTypeIf, 2, 5), &info));
    run("updated", exec, {1, 0});
    mistakes();
}
