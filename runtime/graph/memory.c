#include "runtime/graph/memory.h"

#include "runtime/graph/capture.h"
#include "runtime/graph/nodes.h"

#include <stdlib.h>
#include <string.h>

/* Indexed by the device's ordinal, and by enum cudaGraphMemAttributeType. */
static uint64_t totals[MAX_DEVICES][cudaGraphMemAttrReservedMemHigh + 1];

/* A high mark follows its figure. */
static void account(const struct graph_memory *memory, int figure, int sign) {
    uint64_t *total = &totals[memory->params.poolProps.location.id][figure];
    total[0] += sign * memory->params.bytesize;
    if (total[0] > total[1]) total[1] = total[0];
}

void graph_memory_release(struct graph_memory *memory) {
    if (--memory->references) return;
    if (memory->is_used) account(memory, cudaGraphMemAttrUsedMemCurrent, -1);
    if (memory->allocation) {
        account(memory, cudaGraphMemAttrReservedMemCurrent, -1);
        memory->allocation->owner = NULL;
        memory_await_users(memory->allocation);
        memory_free(memory->allocation);
    }
    free((void *)memory->params.accessDescs);
    free(memory);
}

void graph_memory_set_live(struct graph_memory *memory, bool is_live) {
    if (memory->is_live == is_live) return;
    memory->is_live = is_live;
    if (!memory->is_used) account(memory, cudaGraphMemAttrUsedMemCurrent, 1);
    memory->is_used = true;
    if (is_live)
        memory->references++;
    else
        graph_memory_release(memory);
}

cudaError_t graph_memory_free(struct allocation *allocation) {
    struct graph_memory *memory = allocation->owner;
    REQUIRE(memory && memory->is_live, cudaErrorInvalidValue, "no launched graph has allocated it");
    graph_memory_set_live(memory, false);
    return cudaSuccess;
}

static cudaError_t allocate(struct graph_memory *memory,
                            const struct cudaMemAllocNodeParams *params) {
    FIND_DEVICE(device, params->poolProps.location.id);
    memory->params = *params;
    size_t access_size = params->accessDescCount * sizeof *params->accessDescs;
    void *access = malloc(access_size + 1);
    memory->params.accessDescs = access;
    ALLOCATED(access);
    if (access_size) memcpy(access, params->accessDescs, access_size);
    TRY(memory_allocate(NULL, device, MEMORY_DEVICE, ORIGIN_GRAPH, params->bytesize,
                        &memory->allocation));
    memory->allocation->owner = memory;
    memory->params.dptr = memory->allocation->address;
    account(memory, cudaGraphMemAttrReservedMemCurrent, 1);
    for (size_t i = 0; i < params->accessDescCount; i++) {
        FIND_DEVICE(peer, params->accessDescs[i].location.id);
        if (params->accessDescs[i].flags) TRY(memory_share(memory->allocation, peer));
    }
    return cudaSuccess;
}

cudaError_t cudaGraphAddMemAllocNode(cudaGraphNode_t *node, cudaGraph_t graph,
                                     const cudaGraphNode_t *dependencies, size_t dependencyCount,
                                     struct cudaMemAllocNodeParams *params) {
    VALID(params && params->bytesize && (params->accessDescs || !params->accessDescCount));
    VALID(params->poolProps.allocType == cudaMemAllocationTypePinned &&
          params->poolProps.location.type == cudaMemLocationTypeDevice &&
          !params->poolProps.handleTypes);
    struct work work = {.type = cudaGraphNodeTypeMemAlloc,
                        .memory = calloc(1, sizeof *work.memory)};
    ALLOCATED(work.memory);
    work.memory->references = 1;
    cudaError_t error = allocate(work.memory, params);
    if (!error) error = node_add(node, graph, dependencies, NULL, dependencyCount, &work);
    if (!error) params->dptr = work.memory->params.dptr;
    work_release(&work);
    return error;
}

cudaError_t cudaGraphAddMemFreeNode(cudaGraphNode_t *node, cudaGraph_t graph,
                                    const cudaGraphNode_t *dependencies, size_t dependencyCount,
                                    void *address) {
    FIND_GRAPH(found, graph);
    const struct allocation *allocation = memory_find(address);
    REQUIRE(allocation && allocation->origin == ORIGIN_GRAPH && allocation->address == address &&
                allocation->owner,
            cudaErrorInvalidValue, "%p is not from an allocation node", address);
    struct work work = {.type = cudaGraphNodeTypeMemFree, .memory = allocation->owner};
    bool is_own = false;
    LIST_EACH (other, found->nodes) {
        if ((*other)->work.memory != work.memory) continue;
        VALID((*other)->work.type != cudaGraphNodeTypeMemFree);
        is_own = true;
    }
    REQUIRE(!work.memory->has_free_node, cudaErrorInvalidValue, "its own graph frees it already");
    TRY(node_add(node, graph, dependencies, NULL, dependencyCount, &work));
    work.memory->has_free_node = is_own;
    return cudaSuccess;
}

cudaError_t cudaGraphMemAllocNodeGetParams(cudaGraphNode_t node,
                                           struct cudaMemAllocNodeParams *params) {
    FIND_NODE_OF_TYPE(found, node, MemAlloc);
    VALID(params);
    *params = found->work.memory->params;
    return cudaSuccess;
}

cudaError_t cudaGraphMemFreeNodeGetParams(cudaGraphNode_t node, void *address) {
    FIND_NODE_OF_TYPE(found, node, MemFree);
    VALID(address);
    *(void **)address = found->work.memory->params.dptr;
    return cudaSuccess;
}

/* Memory goes back as soon as no node names it, so nothing is ever left to trim. */
cudaError_t cudaDeviceGraphMemTrim(int device) {
    FIND_DEVICE(found, device);
    return cudaSuccess;
}

cudaError_t cudaDeviceGetGraphMemAttribute(int device, enum cudaGraphMemAttributeType attribute,
                                           void *value) {
    FIND_DEVICE(found, device);
    VALID(value && (unsigned)attribute <= cudaGraphMemAttrReservedMemHigh);
    memcpy(value, &totals[device][attribute], sizeof(uint64_t));
    return cudaSuccess;
}

cudaError_t cudaDeviceSetGraphMemAttribute(int device, enum cudaGraphMemAttributeType attribute,
                                           void *value) {
    FIND_DEVICE(found, device);
    VALID(attribute == cudaGraphMemAttrUsedMemHigh || attribute == cudaGraphMemAttrReservedMemHigh);
    VALID(value && *(uint64_t *)value == 0);
    totals[device][attribute] = totals[device][attribute - 1];
    return cudaSuccess;
}
