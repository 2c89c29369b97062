/* Loads and unloads a plugin while another thread makes the process's first CUDA call. */
#include "../../harness/check.h"

#include <cuda_runtime_api.h>
#include <dlfcn.h>
#include <pthread.h>

static int is_done;

static void *start_runtime(void *unused) {
    CHECK(cudaFree(NULL) == cudaSuccess);
    __atomic_store_n(&is_done, 1, __ATOMIC_RELEASE);
    return unused;
}

int main(void) {
    pthread_t thread;
    int version;
    CHECK(cudaRuntimeGetVersion(&version) == cudaSuccess);
    CHECK(pthread_create(&thread, NULL, start_runtime, NULL) == 0);
    while (!__atomic_load_n(&is_done, __ATOMIC_ACQUIRE)) {
        void *plugin = dlopen("./plugin.so", RTLD_NOW);
        CHECK(plugin && dlclose(plugin) == 0);
    }
    return pthread_join(thread, NULL);
}
