#include "tools/carmine/rocr_probe.h"

#include "support/rocr_library.h"

#include <dlfcn.h>
#include <hsa/hsa.h>
#include <limits.h>
#include <link.h>
#include <stdlib.h>

#define FUNCTION(library, name) ((__typeof__(name) *)dlsym(library, #name))

struct listing {
    struct arena *arena;
    __typeof__(hsa_agent_get_info) *get_info;
    string_list *gpus;
};

static hsa_status_t list_agent(hsa_agent_t agent, void *data) {
    struct listing *listing = data;
    hsa_device_type_t type = HSA_DEVICE_TYPE_CPU;
    char name[64] = "";
    listing->get_info(agent, HSA_AGENT_INFO_DEVICE, &type);
    listing->get_info(agent, HSA_AGENT_INFO_NAME, name);
    if (type == HSA_DEVICE_TYPE_GPU)
        LIST_PUSH(listing->arena, *listing->gpus, arena_format(listing->arena, "%.63s", name));
    return HSA_STATUS_SUCCESS;
}

/* Returns NULL, or why it could not. */
static const char *list_gpus(struct arena *arena, void *library, string_list *gpus) {
    struct listing listing = {arena, FUNCTION(library, hsa_agent_get_info), gpus};
    if (!listing.get_info) return "it is not an HSA runtime";
    hsa_status_t status = FUNCTION(library, hsa_init)();
    if (status != HSA_STATUS_SUCCESS) return arena_format(arena, "hsa_init gave %#x", status);
    FUNCTION(library, hsa_iterate_agents)(list_agent, &listing);
    FUNCTION(library, hsa_shut_down)();
    return NULL;
}

struct rocr_probe rocr_probe(struct arena *arena, bool should_start) {
    struct rocr_probe probe = {0};
    struct link_map *map;
    char path[PATH_MAX];
    void *library = rocr_library_open(arena, &probe.failure);
    if (!library || dlinfo(library, RTLD_DI_LINKMAP, (void *)&map) != 0) return probe;
    probe.path = arena_format(arena, "%s", realpath(map->l_name, path) ? path : map->l_name);
    probe.failure = should_start ? list_gpus(arena, library, &probe.gpus) : NULL;
    return probe;
}
