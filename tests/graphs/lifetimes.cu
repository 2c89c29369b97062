// nvcc: -w -lcuda
// Memory nodes, user objects, the finer points of capture, and branches that must overlap.
#include "report.h"

#include <atomic>
#include <thread>

static cudaStream_t stream;

static void begin() { MUST(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal)); }

static cudaGraph_t end() {
    cudaGraph_t graph;
    MUST(cudaStreamEndCapture(stream, &graph));
    return graph;
}

static void captured_memory() {
    int *result = device_zeros<int>(1), *scratch;
    begin();
    MUST(cudaMallocAsync(&scratch, 4, stream));
    MUST(cudaMemsetAsync(scratch, 0, 4, stream));
    append<<<1, 1, 0, stream>>>(scratch, 7);
    MUST(cudaMemcpyAsync(result, scratch, 4, cudaMemcpyDefault, stream));
    MUST(cudaFreeAsync(scratch, stream));
    cudaGraph_t graph = end(), clone;
    cudaGraphExec_t exec = MADE(cudaGraphExec_t, cudaGraphInstantiateWithFlags, graph, 0), second;
    SHOW(cudaGraphClone(&clone, graph));
    SHOW(cudaGraphInstantiate(&second, graph, 0));
    for (int i = 0; i < 2; i++) SHOW(cudaGraphLaunch(exec, stream));
    VALUE(fetch(result));
    MUST(cudaGraphExecDestroy(exec));
    MUST(cudaGraphDestroy(graph));
}

static unsigned long long figure(cudaGraphMemAttributeType attribute) {
    unsigned long long value;
    MUST(cudaDeviceGetGraphMemAttribute(0, attribute, &value));
    return value;
}

static void memory_that_outlives_its_graph() {
    cudaGraph_t maker = MADE(cudaGraph_t, cudaGraphCreate, 0),
                taker = MADE(cudaGraph_t, cudaGraphCreate, 0);
    cudaMemAllocNodeParams params = {}, read;
    params.poolProps.allocType = cudaMemAllocationTypePinned;
    params.poolProps.location.type = cudaMemLocationTypeDevice;
    params.bytesize = 4096;
    auto allocate = MADE(cudaGraphNode_t, cudaGraphAddMemAllocNode, maker, nullptr, 0, &params);
    auto release = MADE(cudaGraphNode_t, cudaGraphAddMemFreeNode, taker, nullptr, 0, params.dptr);
    void *address;
    FACT(!cudaGraphMemAllocNodeGetParams(allocate, &read) && read.dptr == params.dptr &&
         read.bytesize == 4096);
    FACT(!cudaGraphMemFreeNodeGetParams(release, &address) && address == params.dptr);
    auto make = MADE(cudaGraphExec_t, cudaGraphInstantiateWithFlags, maker, 0);
    auto take = MADE(cudaGraphExec_t, cudaGraphInstantiateWithFlags, taker, 0);
    SHOW(cudaGraphLaunch(make, stream));
    SHOW(cudaGraphLaunch(make, stream));
    SHOW(cudaGraphLaunch(take, stream));
    SHOW(cudaGraphLaunch(make, stream));
    SHOW(cudaFreeAsync(address, stream));
    MUST(cudaGraphExecDestroy(make));
    make = MADE(cudaGraphExec_t, cudaGraphInstantiateWithFlags, maker,
                cudaGraphInstantiateFlagAutoFreeOnLaunch);
    for (int i = 0; i < 2; i++) SHOW(cudaGraphLaunch(make, stream));
    MUST(cudaStreamSynchronize(stream));
    for (cudaGraphExec_t exec : {make, take}) MUST(cudaGraphExecDestroy(exec));
    for (cudaGraph_t graph : {maker, taker}) MUST(cudaGraphDestroy(graph));
    SHOW(cudaMemset(address, 1, 4096));
    FACT(figure(cudaGraphMemAttrUsedMemCurrent) >= 4096);
    SHOW(cudaFree(address));
    SHOW(cudaDeviceGraphMemTrim(0));
    VALUE(figure(cudaGraphMemAttrReservedMemCurrent));
    FACT(figure(cudaGraphMemAttrReservedMemHigh) >= 4096);
    unsigned long long zero = 0;
    SHOW(cudaDeviceSetGraphMemAttribute(0, cudaGraphMemAttrReservedMemHigh, &zero));
    VALUE(figure(cudaGraphMemAttrReservedMemHigh));
}

static std::atomic<int> destroyed, opened;
static void CUDART_CB count(void *) { destroyed++; }
static void CUDART_CB hold(void *) {
    while (!opened) std::this_thread::yield();
}

static void user_objects() {
    begin();
    MUST(cudaLaunchHostFunc(stream, hold, nullptr));
    cudaGraph_t graph = end();
    auto object = MADE(cudaUserObject_t, cudaUserObjectCreate, nullptr, count, 1,
                       cudaUserObjectNoDestructorSync);
    SHOW(cudaUserObjectRetain(object, 2));
    SHOW(cudaGraphRetainUserObject(graph, object, 2, 0));
    SHOW(cudaGraphRetainUserObject(graph, object, 1, cudaGraphUserObjectMove));
    SHOW(cudaGraphReleaseUserObject(graph, object, 2));
    SHOW(cudaUserObjectRelease(object, 2));
    auto exec = MADE(cudaGraphExec_t, cudaGraphInstantiateWithFlags, graph, 0);
    MUST(cudaGraphDestroy(graph));
    MUST(cudaGraphLaunch(exec, stream));
    MUST(cudaGraphExecDestroy(exec));
    VALUE(destroyed.load());
    opened = 1;
    MUST(cudaDeviceSynchronize());
    while (!destroyed) MUST(cudaDeviceSynchronize());
    VALUE(destroyed.load());
}

static void edited_capture() {
    int *number = device_zeros<int>(1);
    cudaGraph_t graph = MADE(cudaGraph_t, cudaGraphCreate, 0), seen;
    const cudaMemsetParams four = {number, 0, 4, 4, 1, 1};
    auto first = MADE(cudaGraphNode_t, cudaGraphAddMemsetNode, graph, nullptr, 0, &four);
    SHOW(cudaStreamBeginCaptureToGraph(stream, graph, &first, nullptr, 1,
                                       cudaStreamCaptureModeGlobal));
    append<<<1, 1, 0, stream>>>(number, 1);
    cudaStreamCaptureStatus status;
    const cudaGraphNode_t *last;
    size_t count;
    SHOW(cudaStreamGetCaptureInfo(stream, &status, nullptr, &seen, &last, nullptr, &count));
    FACT(seen == graph && count == 1);
    auto empty = MADE(cudaGraphNode_t, cudaGraphAddEmptyNode, graph, last, 1);
    SHOW(cudaStreamUpdateCaptureDependencies(stream, &empty, nullptr, 1,
                                             cudaStreamSetCaptureDependencies));
    append<<<1, 1, 0, stream>>>(number, 2);
    cudaEvent_t event = MADE(cudaEvent_t, cudaEventCreate);
    SHOW(cudaEventRecordWithFlags(event, stream, cudaEventRecordExternal));
    cudaStreamCaptureMode mode = cudaStreamCaptureModeRelaxed;
    SHOW(cudaThreadExchangeStreamCaptureMode(&mode));
    void *memory;
    SHOW(cudaMalloc(&memory, 4));
    VALUE(mode);
    MUST(cudaThreadExchangeStreamCaptureMode(&mode));
    FACT(end() == graph);
    MUST(cudaGraphGetNodes(graph, nullptr, &count));
    VALUE(count);
    MUST(cudaGraphLaunch(MADE(cudaGraphExec_t, cudaGraphInstantiateWithFlags, graph, 0), stream));
    SHOW(cudaEventSynchronize(event));
    VALUE(fetch(number));
    SHOW(cudaEventRecordWithFlags(event, stream, cudaEventRecordExternal));
}

// Many branches between a fork and a join; each level must see all of the one before.
__global__ void gather(int *levels, int level) { atomicAdd(&levels[level], levels[level - 1] + 1); }

static void wide_graph() {
    int *levels = device_zeros<int>(4);
    cudaEvent_t event = MADE(cudaEvent_t, cudaEventCreate);
    cudaStream_t sides[20];
    for (cudaStream_t &side : sides) MUST(cudaStreamCreate(&side));
    begin();
    for (int level = 1; level < 4; level++) {
        MUST(cudaEventRecord(event, stream));
        for (cudaStream_t side : sides) MUST(cudaStreamWaitEvent(side, event));
        for (cudaStream_t side : sides) {
            gather<<<1, 1, 0, side>>>(levels, level);
            MUST(cudaEventRecord(event, side));
            MUST(cudaStreamWaitEvent(stream, event));
        }
    }
    auto exec = MADE(cudaGraphExec_t, cudaGraphInstantiateWithFlags, end(), 0);
    for (int i = 0; i < 3; i++) MUST(cudaGraphLaunch(exec, sides[i]));
    print_device("levels", levels, 4);
}

int main() {
    MUST(cudaStreamCreate(&stream));
    captured_memory();
    memory_that_outlives_its_graph();
    user_objects();
    edited_capture();
    wide_graph();
}
