/* Values in memory that streams write or wait for. */
#include "runtime/driver_api/face.h"
#include "runtime/runtime_api/copies.h"

static cudaError_t wait_for_value(CUstream stream, CUdeviceptr address, uint64_t value,
                                  unsigned size, unsigned flags) {
    REQUIRE(!(flags & CU_STREAM_WAIT_VALUE_FLUSH), cudaErrorNotSupported,
            "remote writes cannot be flushed");
    FIND_STREAM(found, stream);
    VALID(flags <= CU_STREAM_WAIT_VALUE_NOR && address % size == 0 &&
          memory_find(POINTER(address)));
    return command_submit(found,
                          &(struct command){COMMAND_WAIT_VALUE,
                                            .value_wait = {POINTER(address), value, size, flags}});
}

static cudaError_t write_value(CUstream stream, CUdeviceptr address, uint64_t value, unsigned size,
                               unsigned flags) {
    VALID(flags <= CU_STREAM_WRITE_VALUE_NO_MEMORY_BARRIER && address % size == 0);
    struct fill fill = {{POINTER(address), size, size},
                        {size, 1, 1},
                        size == sizeof value ? value : value << 32 | value};
    FIND_STREAM(found, stream);
    queue_end_run(found->queue); /* whoever sees the value may read what came before it */
    return submit_fill(fill, IN_STREAM(stream));
}

CUresult cuStreamWaitValue32(CUstream stream, CUdeviceptr address, cuuint32_t value,
                             unsigned flags) {
    return wait_for_value(stream, address, value, sizeof value, flags);
}
CUresult cuStreamWaitValue64(CUstream stream, CUdeviceptr address, cuuint64_t value,
                             unsigned flags) {
    return wait_for_value(stream, address, value, sizeof value, flags);
}
CUresult cuStreamWriteValue32(CUstream stream, CUdeviceptr address, cuuint32_t value,
                              unsigned flags) {
    return write_value(stream, address, value, sizeof value, flags);
}
CUresult cuStreamWriteValue64(CUstream stream, CUdeviceptr address, cuuint64_t value,
                              unsigned flags) {
    return write_value(stream, address, value, sizeof value, flags);
}

static CUresult submit_memory_operation(CUstream stream,
                                        const CUstreamBatchMemOpParams *operation) {
    __typeof__(operation->waitValue) on = operation->waitValue;
    switch (operation->operation) {
    case CU_STREAM_MEM_OP_WAIT_VALUE_32:
        return cuStreamWaitValue32(stream, on.address, on.value, on.flags);
    case CU_STREAM_MEM_OP_WAIT_VALUE_64:
        return cuStreamWaitValue64(stream, on.address, on.value64, on.flags);
    case CU_STREAM_MEM_OP_WRITE_VALUE_32:
        return cuStreamWriteValue32(stream, on.address, on.value, on.flags);
    case CU_STREAM_MEM_OP_WRITE_VALUE_64:
        return cuStreamWriteValue64(stream, on.address, on.value64, on.flags);
    case CU_STREAM_MEM_OP_BARRIER: return CUDA_SUCCESS; /* every packet is one */
    case CU_STREAM_MEM_OP_FLUSH_REMOTE_WRITES:
        return api_fail(cudaErrorNotSupported, "remote writes cannot be flushed");
    }
    return api_fail(cudaErrorInvalidValue, "there is no operation %d", operation->operation);
}

CUresult cuStreamBatchMemOp(CUstream stream, unsigned count, CUstreamBatchMemOpParams *operations,
                            unsigned flags) {
    VALID(operations && !flags);
    for (unsigned i = 0; i < count; i++) TRY(submit_memory_operation(stream, &operations[i]));
    return CUDA_SUCCESS;
}
