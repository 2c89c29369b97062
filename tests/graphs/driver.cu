// nvcc: -w -lcuda
// Every graph function of the driver API.
#include "report.h"

#include <atomic>

static CUcontext context;
static CUstream stream;
static CUdeviceptr cells;
static CUgraph graph;
static CUgraphExec exec;

static void start() {
    graph = MADE(CUgraph, cuGraphCreate, 0);
    const int values[] = {1, 2, 3, 4};
    cells = reinterpret_cast<CUdeviceptr>(device_copy(values));
}

static void instantiate() { exec = MADE(CUgraphExec, cuGraphInstantiateWithFlags, graph, 0); }

static void run(const char *label) {
    MUST(cuGraphLaunch(exec, stream));
    MUST(cuStreamSynchronize(stream));
    print_driver<int, 4>(label, cells);
}

static CUDA_KERNEL_NODE_PARAMS *appending(int digit) {
    static int value;
    static void *arguments[] = {&cells, &value};
    static CUDA_KERNEL_NODE_PARAMS params;
    value = digit;
    params = {
        MADE(CUfunction, cudaGetFuncBySymbol, (void *)append), 1, 1, 1, 1, 1, 1, 0, arguments};
    return &params;
}

static CUDA_MEMCPY3D *copying(int to, int from) {
    static CUDA_MEMCPY3D copy;
    copy.srcMemoryType = copy.dstMemoryType = CU_MEMORYTYPE_DEVICE;
    copy.dstDevice = cells + 4 * to, copy.srcDevice = cells + 4 * from;
    copy.WidthInBytes = 4, copy.Height = copy.Depth = 1;
    return &copy;
}

static void CUDA_CB say(void *text) { puts(static_cast<char *>(text)); }

static void nodes() {
    start();
    CUDA_MEMSET_NODE_PARAMS fill = {cells + 12, 0, 9, 4, 1, 1}, read_fill;
    CUDA_HOST_NODE_PARAMS call = {say, (void *)"first"}, read_call;
    CUDA_KERNEL_NODE_PARAMS read_kernel;
    CUDA_MEMCPY3D read_copy;
    auto kernel = MADE(CUgraphNode, cuGraphAddKernelNode, graph, nullptr, 0, appending(1));
    auto copy = MADE(CUgraphNode, cuGraphAddMemcpyNode, graph, &kernel, 1, copying(1, 2), context);
    auto set = MADE(CUgraphNode, cuGraphAddMemsetNode, graph, &copy, 1, &fill, context);
    auto host = MADE(CUgraphNode, cuGraphAddHostNode, graph, &set, 1, &call);
    fill.value = 8, call.userData = (void *)"second";
    SHOW(cuGraphKernelNodeSetParams(kernel, appending(2)));
    SHOW(cuGraphMemcpyNodeSetParams(copy, copying(1, 0)));
    SHOW(cuGraphMemsetNodeSetParams(set, &fill));
    SHOW(cuGraphHostNodeSetParams(host, &call));
    FACT(!cuGraphKernelNodeGetParams(kernel, &read_kernel) &&
         *(int *)read_kernel.kernelParams[1] == 2);
    FACT(!cuGraphMemcpyNodeGetParams(copy, &read_copy) && read_copy.srcDevice == cells);
    FACT(!cuGraphMemsetNodeGetParams(set, &read_fill) && read_fill.value == 8);
    FACT(!cuGraphHostNodeGetParams(host, &read_call) && read_call.userData == call.userData);
    instantiate();
    run("nodes");
    fill.value = 7, call.userData = (void *)"third";
    SHOW(cuGraphExecKernelNodeSetParams(exec, kernel, appending(3)));
    SHOW(cuGraphExecMemcpyNodeSetParams(exec, copy, copying(2, 0), context));
    SHOW(cuGraphExecMemsetNodeSetParams(exec, set, &fill, context));
    SHOW(cuGraphExecHostNodeSetParams(exec, host, &call));
    run("changed");
    unsigned enabled = 1;
    FACT(!cuGraphNodeSetEnabled(exec, kernel, 0) &&
         !cuGraphNodeGetEnabled(exec, kernel, &enabled) && !enabled);
    CUgraphExecUpdateResultInfo update;
    SHOW(cuGraphExecUpdate(exec, graph, &update));
    run("updated");

    CUkernelNodeAttrValue value = {};
    value.cooperative = 1;
    auto other = MADE(CUgraphNode, cuGraphAddKernelNode, graph, nullptr, 0, appending(1));
    SHOW(cuGraphKernelNodeCopyAttributes(other, kernel));
    SHOW(cuGraphKernelNodeSetAttribute(kernel, CU_LAUNCH_ATTRIBUTE_COOPERATIVE, &value));
    value.cooperative = 0;
    FACT(!cuGraphKernelNodeGetAttribute(kernel, CU_LAUNCH_ATTRIBUTE_COOPERATIVE, &value) &&
         value.cooperative);
}

static CUgraphNodeParams *generic(int digit) {
    static CUgraphNodeParams params = {CU_GRAPH_NODE_TYPE_KERNEL};
    memcpy(&params.kernel, appending(digit), sizeof params.kernel);
    return &params;
}

static void events_and_children() {
    start();
    CUgraph child = MADE(CUgraph, cuGraphCreate, 0), embedded;
    CUevent first = MADE(CUevent, cuEventCreate, 0), second = MADE(CUevent, cuEventCreate, 0), read;
    auto inner = MADE(CUgraphNode, cuGraphAddNode, child, nullptr, nullptr, 0, generic(1));
    auto nest = MADE(CUgraphNode, cuGraphAddChildGraphNode, graph, nullptr, 0, child);
    auto outer = MADE(CUgraphNode, cuGraphAddNode, graph, &nest, nullptr, 1, generic(2));
    auto record = MADE(CUgraphNode, cuGraphAddEventRecordNode, graph, &outer, 1, first);
    auto wait = MADE(CUgraphNode, cuGraphAddEventWaitNode, graph, &record, 1, first);
    FACT(!cuGraphChildGraphNodeGetGraph(nest, &embedded) && embedded != child);
    FACT(!cuGraphEventRecordNodeSetEvent(record, second) &&
         !cuGraphEventRecordNodeGetEvent(record, &read) && read == second);
    FACT(!cuGraphEventWaitNodeSetEvent(wait, second) &&
         !cuGraphEventWaitNodeGetEvent(wait, &read) && read == second);
    CUDA_GRAPH_INSTANTIATE_PARAMS params = {};
    cuuint64_t flags = 9;
    FACT(!cuGraphInstantiateWithParams(&exec, graph, &params) &&
         !cuGraphExecGetFlags(exec, &flags) && !flags);
    SHOW(cuGraphUpload(exec, stream));
    run("nested");
    SHOW(cuGraphNodeSetParams(inner, generic(3)));
    SHOW(cuGraphExecChildGraphNodeSetParams(exec, nest, child));
    SHOW(cuGraphExecNodeSetParams(exec, outer, generic(4)));
    SHOW(cuGraphExecEventRecordNodeSetEvent(exec, record, first));
    SHOW(cuGraphExecEventWaitNodeSetEvent(exec, wait, second));
    run("changed");
    float time;
    SHOW(cuEventElapsedTime(&time, second, first));
}

static void shape() {
    start();
    CUgraphNode a = MADE(CUgraphNode, cuGraphAddEmptyNode, graph, nullptr, 0), from, to;
    CUgraphNode b = MADE(CUgraphNode, cuGraphAddEmptyNode, graph, nullptr, 0);
    CUgraphNodeType type;
    size_t count = 1;
    SHOW(cuGraphAddDependencies(graph, &b, &a, nullptr, 1));
    FACT(!cuGraphGetEdges(graph, &from, &to, nullptr, &count) && from == b && to == a);
    FACT(!cuGraphGetRootNodes(graph, &from, &count) && from == b);
    FACT(!cuGraphNodeGetDependencies(a, &from, nullptr, &count) && from == b);
    FACT(!cuGraphNodeGetDependentNodes(b, &to, nullptr, &count) && to == a);
    FACT(!cuGraphNodeGetType(a, &type) && type == CU_GRAPH_NODE_TYPE_EMPTY);
    SHOW(cuGraphRemoveDependencies(graph, &b, &a, nullptr, 1));
    CUgraph clone = MADE(CUgraph, cuGraphClone, graph);
    SHOW(cuGraphDestroyNode(MADE(CUgraphNode, cuGraphNodeFindInClone, a, clone)));
    FACT(!cuGraphGetNodes(clone, nullptr, &count) && count == 1);
    FACT(!cuGraphDebugDotPrint(clone, "clone.dot", 0) && !remove("clone.dot"));
    SHOW(cuGraphDestroy(clone));
}

static void capture() {
    start();
    CUgraphNode first = MADE(CUgraphNode, cuGraphAddKernelNode, graph, nullptr, 0, appending(5));
    CUstreamCaptureStatus status;
    CUstreamCaptureMode mode = CU_STREAM_CAPTURE_MODE_RELAXED;
    size_t count;
    SHOW(cuStreamBeginCaptureToGraph(stream, graph, nullptr, nullptr, 0, mode));
    SHOW(cuStreamUpdateCaptureDependencies(stream, &first, nullptr, 1, 0));
    FACT(!cuStreamGetCaptureInfo(stream, &status, nullptr, nullptr, nullptr, nullptr, &count) &&
         count == 1);
    MUST(cuMemcpyDtoDAsync(cells + 4, cells, 4, stream));
    SHOW(cuStreamEndCapture(stream, &graph));
    instantiate();
    run("captured");
    CUgraph other;
    SHOW(cuStreamBeginCapture(stream, mode));
    FACT(!cuStreamIsCapturing(stream, &status) && status == CU_STREAM_CAPTURE_STATUS_ACTIVE);
    MUST(cuStreamEndCapture(stream, &other));
    FACT(!cuThreadExchangeStreamCaptureMode(&mode) && mode == CU_STREAM_CAPTURE_MODE_GLOBAL);
}

static std::atomic<int> destroyed;
static void CUDA_CB count(void *) { destroyed++; }

static void resources() {
    start();
    CUDA_MEM_ALLOC_NODE_PARAMS params = {}, read;
    params.poolProps.allocType = CU_MEM_ALLOCATION_TYPE_PINNED;
    params.poolProps.location.type = CU_MEM_LOCATION_TYPE_DEVICE;
    params.bytesize = 256;
    auto allocate = MADE(CUgraphNode, cuGraphAddMemAllocNode, graph, nullptr, 0, &params);
    auto release = MADE(CUgraphNode, cuGraphAddMemFreeNode, graph, &allocate, 1, params.dptr);
    CUdeviceptr address;
    FACT(!cuGraphMemAllocNodeGetParams(allocate, &read) &&
         !cuGraphMemFreeNodeGetParams(release, &address) && address == read.dptr);
    auto object = MADE(CUuserObject, cuUserObjectCreate, nullptr, count, 1,
                       CU_USER_OBJECT_NO_DESTRUCTOR_SYNC);
    SHOW(cuUserObjectRetain(object, 1));
    SHOW(cuGraphRetainUserObject(graph, object, 2, 0));
    SHOW(cuGraphReleaseUserObject(graph, object, 1));
    SHOW(cuUserObjectRelease(object, 2));
    instantiate();
    run("memory");
    VALUE(destroyed.load());
    SHOW(cuGraphExecDestroy(exec));
    MUST(cuGraphDestroy(graph));
    while (!destroyed) MUST(cuCtxSynchronize());
    cuuint64_t high, zero = 0;
    FACT(!cuDeviceGetGraphMemAttribute(0, CU_GRAPH_MEM_ATTR_RESERVED_MEM_HIGH, &high) &&
         high >= 256);
    SHOW(cuDeviceGraphMemTrim(0));
    SHOW(cuDeviceSetGraphMemAttribute(0, CU_GRAPH_MEM_ATTR_RESERVED_MEM_HIGH, &zero));
    FACT(!cuDeviceGetGraphMemAttribute(0, CU_GRAPH_MEM_ATTR_RESERVED_MEM_HIGH, &high) && !high);
}

int main() {
    enter_primary_context();
    context = current_context();
    stream = MADE(CUstream, cuStreamCreate, 0);
    nodes();
    events_and_children();
    shape();
    capture();
    resources();
}
