/* The memory of allocation nodes. Its address is fixed when the node is made, so it is allocated
 * then, and stays while a node names it or the program owns it. */
#pragma once

#include "runtime/graph/graph.h"

struct graph_memory {
    unsigned references; /* one for each node, and one while it is live */
    bool is_live;        /* an allocation node has been launched, and no free since */
    bool is_used;        /* it has been live. Freeing it gives nothing back, so it still counts */
    bool has_free_node;
    struct allocation *allocation;
    struct cudaMemAllocNodeParams params; /* `accessDescs` is from malloc */
};

void graph_memory_release(struct graph_memory *memory);
void graph_memory_set_live(struct graph_memory *memory, bool is_live);
