#include "runtime/graph/user_object.h"

#include "runtime/graph/graph.h"
#include "support/thread.h"

#include <limits.h>
#include <stdlib.h>

#define FIND_OBJECT(name, handle)                                                                  \
    FIND_IN_GRAPHS(struct user_object, name, HANDLE_USER_OBJECT, handle)

static void *destroy(void *data) {
    struct user_object *object = data;
    object->destroy(object->data);
    free(object);
    return NULL;
}

void user_object_release(struct user_object *object) {
    if (--object->references) return;
    handle_remove(HANDLE_USER_OBJECT, object, object);
    if (!thread_start("cuda objects", destroy, object)) destroy(object);
}

cudaError_t cudaUserObjectCreate(cudaUserObject_t *object, void *data, cudaHostFn_t destroy,
                                 unsigned references, unsigned flags) {
    VALID(object && destroy && references && references <= INT_MAX &&
          flags == cudaUserObjectNoDestructorSync);
    struct user_object *made = handle_new(HANDLE_USER_OBJECT, sizeof *made);
    ALLOCATED(made);
    *made = (struct user_object){references, destroy, data};
    *object = (cudaUserObject_t)made;
    return cudaSuccess;
}

cudaError_t cudaUserObjectRetain(cudaUserObject_t object, unsigned count) {
    FIND_OBJECT(found, object);
    VALID(count && count <= INT_MAX);
    found->references += count;
    return cudaSuccess;
}

cudaError_t cudaUserObjectRelease(cudaUserObject_t object, unsigned count) {
    FIND_OBJECT(found, object);
    VALID(count && count <= found->references);
    found->references -= count - 1;
    user_object_release(found);
    return cudaSuccess;
}

cudaError_t cudaGraphRetainUserObject(cudaGraph_t graph, cudaUserObject_t object, unsigned count,
                                      unsigned flags) {
    FIND_GRAPH(owner, graph);
    FIND_OBJECT(found, object);
    VALID(count && count <= INT_MAX && flags <= cudaGraphUserObjectMove);
    VALID(!flags || count <= found->references);
    while (count--) {
        APPEND(owner->objects, found);
        found->references += !flags;
    }
    return cudaSuccess;
}

cudaError_t cudaGraphReleaseUserObject(cudaGraph_t graph, cudaUserObject_t object, unsigned count) {
    FIND_GRAPH(owner, graph);
    FIND_OBJECT(found, object);
    size_t held = 0;
    LIST_EACH (each, owner->objects) held += *each == found;
    VALID(count && count <= held);
    for (size_t i = owner->objects.count, left = count; left; i--)
        if (owner->objects.items[i - 1] == found) {
            owner->objects.items[i - 1] = owner->objects.items[--owner->objects.count];
            left--;
        }
    return cudaUserObjectRelease(object, count);
}
