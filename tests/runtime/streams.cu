// nvcc: -w -lcuda
// Stream attributes, the driver API's streams and events, and waits for values in memory.
#include "../conformance/runtime/parts/driver.h"

#include <unistd.h>

__global__ void append(volatile int *number, int digit) { *number = *number * 10 + digit; }
static void append_on_host(void *number) {
    *static_cast<int *>(number) = *static_cast<int *>(number) * 10 + 7;
}
static void append_in_callback(CUstream, CUresult, void *number) { append_on_host(number); }

static void attributes() {
    cudaStream_t first, second;
    int device = -1;
    MUST(cudaStreamCreate(&first));
    MUST(cudaStreamCreate(&second));
    cudaStreamAttrValue value = {};
    value.syncPolicy = cudaSyncPolicyYield;
    SHOW(cudaStreamSetAttribute(first, cudaStreamAttributeSynchronizationPolicy, &value));
    SHOW(cudaStreamCopyAttributes(second, first));
    value = {};
    MUST(cudaStreamGetAttribute(second, cudaStreamAttributeSynchronizationPolicy, &value));
    VALUE(value.syncPolicy);
    SHOW(cudaStreamGetAttribute(second, cudaLaunchAttributeCooperative, &value));
    MUST(cudaStreamGetDevice(first, &device));
    VALUE(device);
    CUstreamAttrValue twin = {};
    twin.syncPolicy = CU_SYNC_POLICY_SPIN;
    SHOW(cuStreamSetAttribute(first, CU_STREAM_ATTRIBUTE_SYNCHRONIZATION_POLICY, &twin));
    SHOW(cuStreamCopyAttributes(second, first));
    twin = {};
    MUST(cuStreamGetAttribute(second, CU_STREAM_ATTRIBUTE_SYNCHRONIZATION_POLICY, &twin));
    VALUE(twin.syncPolicy);
}

static void describe(CUstream stream) {
    int priority;
    unsigned flags;
    CUdevice device;
    CUcontext context;
    unsigned long long id, runtime_id;
    MUST(cuStreamGetPriority(stream, &priority));
    MUST(cuStreamGetFlags(stream, &flags));
    MUST(cuStreamGetDevice(stream, &device));
    MUST(cuStreamGetCtx(stream, &context));
    MUST(cuStreamGetId(stream, &id));
    MUST(cudaStreamGetId(stream, &runtime_id));
    printf("priority %d, flags %u, device %d, own context %d, one id %d\n", priority, flags, device,
           context == current_context(), id == runtime_id);
}

static void values(CUstream waiter, CUstream writer, int *number) {
    const CUdeviceptr words = CUdeviceptr(device_zeros<unsigned long long>(3));
    CUevent start, end;
    float elapsed = 0;
    MUST(cuEventCreate(&start, 0));
    MUST(cuEventCreate(&end, 0));
    MUST(cuEventRecord(start, waiter));
    MUST(cuEventSynchronize(start));
    SHOW(cuStreamWaitValue32(waiter, words, 5, CU_STREAM_WAIT_VALUE_GEQ));
    SHOW(cuStreamWaitValue64(waiter, words + 8, 1ull << 40, CU_STREAM_WAIT_VALUE_AND));
    append<<<1, 1, 0, waiter>>>(number, 2);
    MUST(cuEventRecordWithFlags(end, waiter, 0));
    SHOW(cuStreamWriteValue32(writer, words, 6, 0));
    MUST(cuStreamSynchronize(writer));
    usleep(30000);
    SHOW(cuStreamQuery(waiter));
    SHOW(cuEventQuery(end));
    VALUE(*number);
    SHOW(cuStreamWriteValue64(writer, words + 8, (1ull << 40) + 3, 0));
    MUST(cuStreamWaitEvent(writer, end, 0));
    MUST(cuLaunchHostFunc(writer, append_on_host, number));
    MUST(cuStreamAddCallback(writer, append_in_callback, number, 0));
    CUstreamBatchMemOpParams batch[2] = {};
    batch[0].waitValue.operation = CU_STREAM_MEM_OP_WAIT_VALUE_32;
    batch[0].waitValue.address = words;
    batch[0].waitValue.value = 6;
    batch[0].waitValue.flags = CU_STREAM_WAIT_VALUE_EQ;
    batch[1].writeValue.operation = CU_STREAM_MEM_OP_WRITE_VALUE_32;
    batch[1].writeValue.address = words + 20;
    batch[1].writeValue.value = 9;
    SHOW(cuStreamBatchMemOp(writer, 2, batch, 0));
    MUST(cuStreamSynchronize(writer));
    VALUE(*number);
    print_driver<unsigned, 6>("words", words);
    MUST(cuEventElapsedTime(&elapsed, start, end));
    FACT(elapsed > 20);
    SHOW(cuEventDestroy(start));
}

// One stream is held, and an event carries that to every stream of a second context.
static void whole_contexts(CUstream held, int *number) {
    CUcontext primary = current_context(), other;
    CUevent all;
    int *gate;
    MUST(cudaMallocHost(&gate, sizeof *gate));
    *gate = 0;
    MUST(cuCtxCreate(&other, nullptr, 0, 0));
    append<<<1, 1>>>(number, 3);
    MUST(cuCtxSynchronize());
    MUST(cuCtxSetCurrent(primary));
    MUST(cuEventCreate(&all, CU_EVENT_DISABLE_TIMING));
    MUST(cuStreamWaitValue32(held, CUdeviceptr(gate), 1, CU_STREAM_WAIT_VALUE_EQ));
    append<<<1, 1, 0, held>>>(number, 4);
    SHOW(cuCtxRecordEvent(primary, all));
    SHOW(cuCtxWaitEvent(other, all));
    MUST(cuCtxSetCurrent(other));
    append<<<1, 1>>>(number, 5);
    usleep(30000);
    VALUE(*number);
    __atomic_store_n(gate, 1, __ATOMIC_RELEASE);
    MUST(cuCtxSynchronize());
    VALUE(*number);
}

int main() {
    int *number;
    MUST(cudaHostAlloc(&number, sizeof *number, cudaHostAllocPortable));
    *number = 0;
    append<<<1, 1>>>(number, 1);
    MUST(cudaDeviceSynchronize());
    attributes();
    CUstream waiter, writer;
    cudaEvent_t event;
    MUST(cuStreamCreateWithPriority(&waiter, CU_STREAM_NON_BLOCKING, -1));
    MUST(cuStreamCreate(&writer, CU_STREAM_NON_BLOCKING));
    describe(waiter);
    describe(writer);
    MUST(cudaEventCreate(&event));
    SHOW(cudaEventRecordWithFlags(event, writer, cudaEventRecordDefault));
    SHOW(cudaEventRecordWithFlags(event, writer, 8));
    values(waiter, writer, number);
    SHOW(cuStreamDestroy(writer));
    whole_contexts(waiter, number);
}
