// nvcc: -w -lcuda
// Hints about managed memory, pools, and the driver API's allocations and pointer attributes.
#include "../conformance/runtime/parts/driver.h"

constexpr size_t page = 1 << 16;
static cudaStream_t stream;
static cudaMemLocation gpu = {cudaMemLocationTypeDevice, 0}, cpu = {cudaMemLocationTypeHost, 0};

__global__ void store(int *out, int value) { *out = value; }

static void show_hints(const char *label, const char *start, size_t size) {
    int values[6] = {};
    void *places[] = {values, values + 1, values + 2, values + 3, values + 4};
    size_t sizes[] = {4, 4, 4, 4, 8};
    cudaMemRangeAttribute asked[] = {
        cudaMemRangeAttributeReadMostly, cudaMemRangeAttributePreferredLocation,
        cudaMemRangeAttributePreferredLocationType, cudaMemRangeAttributeLastPrefetchLocation,
        cudaMemRangeAttributeAccessedBy};
    MUST(cudaStreamSynchronize(stream));
    MUST(cudaMemRangeGetAttributes(places, sizes, asked, 5, start, size));
    print_host(label, values, 6);
}

static void hints() {
    char *managed;
    MUST(cudaMallocManaged(&managed, 4 * page));
    show_hints("fresh", managed, 4 * page);
    MUST(cudaMemAdvise(managed, 2 * page, cudaMemAdviseSetReadMostly, gpu));
    MUST(cudaMemAdvise(managed + page, 2 * page, cudaMemAdviseSetPreferredLocation, cpu));
    MUST(cudaMemAdvise(managed, 4 * page, cudaMemAdviseSetAccessedBy, gpu));
    void *starts[] = {managed, managed + page};
    size_t sizes[] = {page, page}, firsts[] = {0, 1};
    cudaMemLocation places[] = {gpu, cpu};
    SHOW(cudaMemPrefetchBatchAsync(starts, sizes, 2, places, firsts, 2, 0, stream));
    for (int i = 0; i < 4; i++) show_hints("page", managed + i * page, page);
    show_hints("two pages", managed, 2 * page);
    MUST(cudaMemAdvise(managed, 4 * page, cudaMemAdviseUnsetReadMostly, gpu));
    SHOW(cudaMemDiscardBatchAsync(starts, sizes, 2, 0, stream));
    SHOW(cudaMemDiscardAndPrefetchBatchAsync(starts, sizes, 2, places, firsts, 1, 0, stream));
    show_hints("discarded", managed + page, page);
}

static void driver_hints() {
    CUdeviceptr managed;
    CUmemLocation device = {CU_MEM_LOCATION_TYPE_DEVICE, 0};
    size_t size = page, first = 0, four = 4;
    int value = -9;
    void *place = &value;
    SHOW(cuMemAllocManaged(&managed, 0, CU_MEM_ATTACH_GLOBAL));
    MUST(cuMemAllocManaged(&managed, page, CU_MEM_ATTACH_GLOBAL));
    SHOW(cuStreamAttachMemAsync(stream, managed, 0, CU_MEM_ATTACH_SINGLE));
    MUST(cuMemAdvise(managed, page, CU_MEM_ADVISE_SET_PREFERRED_LOCATION, device));
    MUST(cuMemRangeGetAttribute(&value, 4, CU_MEM_RANGE_ATTRIBUTE_PREFERRED_LOCATION, managed,
                                page));
    VALUE(value);
    SHOW(cuMemPrefetchAsync(managed, page, device, 0, stream));
    SHOW(cuMemPrefetchBatchAsync(&managed, &size, 1, &device, &first, 1, 0, stream));
    SHOW(cuMemDiscardBatchAsync(&managed, &size, 1, 0, stream));
    SHOW(cuMemDiscardAndPrefetchBatchAsync(&managed, &size, 1, &device, &first, 1, 0, stream));
    CUmem_range_attribute asked = CU_MEM_RANGE_ATTRIBUTE_LAST_PREFETCH_LOCATION_TYPE;
    MUST(cuStreamSynchronize(stream));
    MUST(cuMemRangeGetAttributes(&place, &four, &asked, 1, managed, page));
    VALUE(value);
}

static void pools() {
    cudaMemPool_t standard, found;
    cudaMemAccessFlags access;
    MUST(cudaDeviceGetDefaultMemPool(&standard, 0));
    MUST(cudaMemGetDefaultMemPool(&found, &gpu, cudaMemAllocationTypePinned));
    FACT(found == standard);
    MUST(cudaMemPoolGetAccess(&access, standard, &gpu));
    VALUE(access);
    const cudaMemAccessDesc all = {gpu, cudaMemAccessFlagsProtReadWrite};
    SHOW(cudaMemPoolSetAccess(standard, &all, 1));
    CUmemPoolProps properties = {};
    properties.allocType = CU_MEM_ALLOCATION_TYPE_PINNED;
    properties.location = {CU_MEM_LOCATION_TYPE_DEVICE, 0};
    CUmemoryPool pool;
    MUST(cuMemPoolCreate(&pool, &properties));
    SHOW(cudaMemSetMemPool(&gpu, cudaMemAllocationTypePinned, pool));
    MUST(cudaMemGetMemPool(&found, &gpu, cudaMemAllocationTypePinned));
    FACT(found == pool);
    SHOW(cuDeviceSetMemPool(0, standard));
    MUST(cuDeviceGetMemPool(&found, 0));
    FACT(found == standard);
    SHOW(cuMemSetMemPool(&properties.location, properties.allocType, pool));
    MUST(cuMemGetMemPool(&found, &properties.location, properties.allocType));
    FACT(found == pool);
    MUST(cuMemGetDefaultMemPool(&found, &properties.location, properties.allocType));
    FACT(found == standard);
    MUST(cuDeviceGetDefaultMemPool(&found, 0));
    FACT(found == standard);
    const CUmemAccessDesc grant = {properties.location, CU_MEM_ACCESS_FLAGS_PROT_READWRITE};
    CUmemAccess_flags flags;
    SHOW(cuMemPoolSetAccess(pool, &grant, 1));
    MUST(cuMemPoolGetAccess(&flags, pool, &properties.location));
    VALUE(flags);

    cuuint64_t number = 1 << 30;
    CUdeviceptr first, second;
    MUST(cuMemPoolSetAttribute(pool, CU_MEMPOOL_ATTR_RELEASE_THRESHOLD, &number));
    MUST(cuMemAllocAsync(&first, 4096, stream));
    MUST(cuPointerGetAttribute(&found, CU_POINTER_ATTRIBUTE_MEMPOOL_HANDLE, first));
    FACT(found == pool);
    MUST(cuMemFreeAsync(first, stream));
    MUST(cuMemAllocFromPoolAsync(&second, 4096, pool, stream));
    FACT(first == second);
    store<<<1, 1, 0, stream>>>(reinterpret_cast<int *>(second), 8);
    print_driver<int, 1>("pooled", second);
    MUST(cuMemPoolGetAttribute(pool, CU_MEMPOOL_ATTR_USED_MEM_CURRENT, &number));
    VALUE(number);
    MUST(cuMemFreeAsync(second, stream));
    MUST(cuStreamSynchronize(stream));
    MUST(cuMemPoolTrimTo(pool, 0));
    MUST(cuMemPoolGetAttribute(pool, CU_MEMPOOL_ATTR_RESERVED_MEM_CURRENT, &number));
    VALUE(number);
    SHOW(cuMemPoolDestroy(pool));
}

static void driver_allocations() {
    size_t available, total, pitch, size = 0;
    CUdeviceptr rows, mapped, start = 0;
    void *pinned;
    unsigned flags = 0, type = 9, one = 1;
    int ordinal = 9;
    MUST(cuMemGetInfo(&available, &total));
    FACT(available <= total);
    SHOW(cuMemAllocPitch(&rows, &pitch, 100, 3, 3));
    MUST(cuMemAllocPitch(&rows, &pitch, 100, 3, 4));
    FACT(pitch >= 100 && pitch % 32 == 0);
    CUpointer_attribute asked[] = {
        CU_POINTER_ATTRIBUTE_MEMORY_TYPE, CU_POINTER_ATTRIBUTE_DEVICE_ORDINAL,
        CU_POINTER_ATTRIBUTE_RANGE_START_ADDR, CU_POINTER_ATTRIBUTE_RANGE_SIZE};
    void *answers[] = {&type, &ordinal, &start, &size};
    MUST(cuPointerGetAttributes(4, asked, answers, rows + 5));
    VALUE(type);
    VALUE(ordinal);
    FACT(start == rows && size == 3 * pitch);
    SHOW(cuPointerGetAttributes(2, asked, answers, CUdeviceptr(&one)));
    VALUE(type);
    VALUE(ordinal);
    MUST(cuPointerSetAttribute(&one, CU_POINTER_ATTRIBUTE_SYNC_MEMOPS, rows));
    MUST(cuPointerGetAttribute(&flags, CU_POINTER_ATTRIBUTE_SYNC_MEMOPS, rows));
    VALUE(flags);
    MUST(cuMemAllocHost(&pinned, 64));
    MUST(cuMemHostGetFlags(&flags, pinned));
    VALUE(flags);
    int *own = static_cast<int *>(aligned_alloc(4096, 4096));
    MUST(cuMemHostRegister(own, 4096, CU_MEMHOSTREGISTER_DEVICEMAP));
    MUST(cuMemHostGetDevicePointer(&mapped, own + 2, 0));
    store<<<1, 1>>>(reinterpret_cast<int *>(mapped), 6);
    MUST(cuCtxSynchronize());
    VALUE(own[2]);
    SHOW(cuMemHostUnregister(own));

    CUmemAllocationProp properties = {}, kept;
    properties.type = CU_MEM_ALLOCATION_TYPE_PINNED;
    properties.location = {CU_MEM_LOCATION_TYPE_DEVICE, 0};
    CUmemGenericAllocationHandle handle, again;
    MUST(cuMemGetAllocationGranularity(&size, &properties, CU_MEM_ALLOC_GRANULARITY_MINIMUM));
    MUST(cuMemAddressReserve(&start, size, 16 * size, 0, 0));
    VALUE(start % (16 * size));
    MUST(cuMemCreate(&handle, size, &properties, 0));
    MUST(cuMemMap(start, size, 0, handle, 0));
    MUST(cuMemRetainAllocationHandle(&again, reinterpret_cast<void *>(start + 9)));
    FACT(again == handle);
    MUST(cuMemGetAllocationPropertiesFromHandle(&kept, again));
    VALUE(kept.location.type);
    SHOW(cuMemRelease(handle));
    SHOW(cuMemRelease(again));
    SHOW(cuMemUnmap(start, size));
    SHOW(cuMemAddressFree(start, size));
}

int main() {
    MUST(cudaStreamCreate(&stream));
    hints();
    driver_hints();
    pools();
    driver_allocations();
}
