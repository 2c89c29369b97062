// nvcc: -w -lcuda
// Arrays, their copies, and the objects that describe them to kernels, through both APIs.
#include "../conformance/runtime/parts/driver.h"

static cudaStream_t stream;
static const int numbers[12] = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12};
static const cudaChannelFormatDesc integers =
    cudaCreateChannelDesc(32, 0, 0, 0, cudaChannelFormatKindSigned);

template <class T> __global__ void sample(cudaTextureObject_t texture, T *out) {
    out[threadIdx.x] = tex2D<T>(texture, threadIdx.x, 1);
}
__global__ void mark(cudaSurfaceObject_t surface) { surf2Dwrite(99, surface, 4, 2); }

static void show_array(const char *label, cudaArray_t array) {
    int host[12];
    MUST(cudaMemcpy2DFromArray(host, 16, array, 0, 0, 16, 3, cudaMemcpyDeviceToHost));
    print_host(label, host, 12);
}

static void copies(cudaArray_t a, cudaArray_t b) {
    int host[4] = {};
    MUST(cudaMemcpy2DToArray(a, 0, 0, numbers, 16, 16, 3, cudaMemcpyHostToDevice));
    MUST(cudaMemcpy2DArrayToArray(b, 0, 0, a, 0, 0, 16, 3));
    MUST(cudaMemcpy2DToArrayAsync(b, 4, 1, numbers, 4, 4, 2, cudaMemcpyHostToDevice, stream));
    show_array("column", b);
    MUST(cudaMemcpy2DFromArrayAsync(host, 8, a, 8, 1, 8, 2, cudaMemcpyDeviceToHost, stream));
    MUST(cudaStreamSynchronize(stream));
    print_host("corner", host, 4);
    MUST(cudaMemcpyToArray(b, 12, 0, numbers + 9, 12, cudaMemcpyHostToDevice));
    MUST(cudaMemcpyToArrayAsync(b, 0, 2, numbers, 4, cudaMemcpyHostToDevice, stream));
    MUST(cudaMemcpyArrayToArray(b, 0, 0, a, 8, 2, 8));
    show_array("runs", b);
    MUST(cudaMemcpyFromArray(host, a, 12, 0, 8, cudaMemcpyDeviceToHost));
    MUST(cudaMemcpyFromArrayAsync(host + 2, a, 0, 2, 8, cudaMemcpyDeviceToHost, stream));
    MUST(cudaStreamSynchronize(stream));
    print_host("runs", host, 4);
    SHOW(cudaMemcpy2DToArray(a, 4, 0, numbers, 16, 16, 3, cudaMemcpyHostToDevice));
    SHOW(cudaMemcpy2DToArray(a, 0, 0, numbers, 16, 16, 3, cudaMemcpyDeviceToHost));
}

static void objects(cudaArray_t array) {
    cudaResourceDesc resource = {}, kept;
    resource.resType = cudaResourceTypeArray;
    resource.res.array.array = array;
    cudaTextureDesc sampling = {};
    cudaTextureObject_t texture;
    cudaSurfaceObject_t surface;
    sampling.filterMode = cudaFilterModeLinear;
    SHOW(cudaCreateTextureObject(&texture, &resource, &sampling, nullptr));
    sampling = {};
    sampling.readMode = cudaReadModeNormalizedFloat;
    SHOW(cudaCreateTextureObject(&texture, &resource, &sampling, nullptr));
    sampling = {};
    sampling.addressMode[0] = cudaAddressModeBorder;
    cudaResourceViewDesc view = {};
    view.format = cudaResViewFormatUnsignedInt1;
    view.width = 4;
    view.height = 3;
    MUST(cudaCreateTextureObject(&texture, &resource, &sampling, &view));
    unsigned *out = device_zeros<unsigned>(5);
    sample<<<1, 5>>>(texture, out);
    print_device("sampled", out, 5);
    MUST(cudaGetTextureObjectResourceDesc(&kept, texture));
    FACT(kept.res.array.array == array);
    sampling = {};
    MUST(cudaGetTextureObjectTextureDesc(&sampling, texture));
    VALUE(sampling.addressMode[0]);
    view = {};
    MUST(cudaGetTextureObjectResourceViewDesc(&view, texture));
    VALUE(view.format);
    SHOW(cudaDestroyTextureObject(texture));
    MUST(cudaCreateSurfaceObject(&surface, &resource));
    mark<<<1, 1>>>(surface);
    show_array("marked", array);
    MUST(cudaGetSurfaceObjectResourceDesc(&kept, surface));
    FACT(kept.res.array.array == array);
    SHOW(cudaDestroySurfaceObject(surface));
}

static void shapes() {
    cudaArray_t array;
    cudaMipmappedArray_t mipmap;
    cudaChannelFormatDesc format;
    cudaExtent extent;
    unsigned flags;
    const cudaChannelFormatDesc odd[] = {
        cudaCreateChannelDesc(8, 8, 8, 0, cudaChannelFormatKindUnsigned),
        cudaCreateChannelDesc(8, 0, 0, 0, cudaChannelFormatKindFloat),
        cudaCreateChannelDescHalf(),
        cudaCreateChannelDescHalf1(),
        cudaCreateChannelDescHalf2(),
        cudaCreateChannelDescHalf4(),
        cudaCreateChannelDesc<ushort4>()};
    for (const auto &each : odd)
        printf("%d %d %d %d of kind %d: %s\n", each.x, each.y, each.z, each.w, each.f,
               status_name(cudaMallocArray(&array, &each, 4, 4)));
    VALUE(cudaCreateChannelDescNV12().f);
    SHOW(cudaMalloc3DArray(&array, &integers, make_cudaExtent(4, 3, 6), cudaArrayCubemap));
    MUST(cudaMallocMipmappedArray(&mipmap, &integers, make_cudaExtent(9, 4, 5), 20,
                                  cudaArrayLayered));
    for (unsigned level = 0; cudaGetMipmappedArrayLevel(&array, mipmap, level) == cudaSuccess;
         level++) {
        MUST(cudaArrayGetInfo(&format, &extent, &flags, array));
        printf("%zu x %zu x %zu, flags %u\n", extent.width, extent.height, extent.depth, flags);
    }
    SHOW(cudaFreeMipmappedArray(mipmap));
}

static void driver_arrays() {
    CUarray line, other;
    CUDA_ARRAY_DESCRIPTOR shape = {8, 0, CU_AD_FORMAT_SIGNED_INT32, 1};
    int host[8] = {};
    CUdeviceptr linear = CUdeviceptr(device_copy(numbers));
    MUST(cuArrayCreate(&line, &shape));
    MUST(cuArrayCreate(&other, &shape));
    MUST(cuMemcpyHtoA(line, 0, numbers, 32));
    MUST(cuMemcpyHtoAAsync(line, 4, numbers + 10, 4, stream));
    MUST(cuMemcpyDtoA(line, 8, linear + 44, 4));
    MUST(cuMemcpyAtoA(other, 8, line, 0, 24));
    MUST(cuMemcpyAtoH(host, other, 8, 16));
    MUST(cuMemcpyAtoHAsync(host + 4, line, 16, 16, stream));
    MUST(cuMemcpyAtoD(linear, line, 4, 8));
    print_driver<int, 4>("linear", linear);
    print_host("host", host, 8);
    shape = {};
    MUST(cuArrayGetDescriptor(&shape, line));
    printf("%zu x %zu of format %d x %u\n", shape.Width, shape.Height, shape.Format,
           shape.NumChannels);
    SHOW(cuArrayDestroy(line));
    CUmipmappedArray mipmap;
    CUDA_ARRAY3D_DESCRIPTOR solid = {8, 4, 2, CU_AD_FORMAT_HALF, 2, 0};
    MUST(cuMipmappedArrayCreate(&mipmap, &solid, 2));
    MUST(cuMipmappedArrayGetLevel(&other, mipmap, 1));
    MUST(cuArray3DGetDescriptor(&solid, other));
    printf("%zu x %zu x %zu of format %d x %u\n", solid.Width, solid.Height, solid.Depth,
           solid.Format, solid.NumChannels);
    SHOW(cuMipmappedArrayDestroy(mipmap));
}

static void driver_objects() {
    const unsigned char bytes[] = {0, 0, 0, 0, 0, 255, 0, 255};
    CUDA_ARRAY3D_DESCRIPTOR shape = {
        4, 2, 0, CU_AD_FORMAT_UNSIGNED_INT8, 1, CUDA_ARRAY3D_SURFACE_LDST};
    CUDA_RESOURCE_DESC resource = {}, kept;
    MUST(cuArray3DCreate(&resource.res.array.hArray, &shape));
    MUST(cudaMemcpy2DToArray(cudaArray_t(resource.res.array.hArray), 0, 0, bytes, 4, 4, 2,
                             cudaMemcpyHostToDevice));
    CUDA_TEXTURE_DESC sampling = {};
    CUDA_RESOURCE_VIEW_DESC view = {CU_RES_VIEW_FORMAT_UINT_1X8, 4, 2};
    CUtexObject texture;
    CUsurfObject surface;
    MUST(cuTexObjectCreate(&texture, &resource, &sampling, &view));
    float *out = device_zeros<float>(4);
    sample<<<1, 4>>>(texture, out);
    print_device("normalized", out, 4);
    MUST(cuTexObjectGetResourceDesc(&kept, texture));
    FACT(kept.res.array.hArray == resource.res.array.hArray);
    MUST(cuTexObjectGetTextureDesc(&sampling, texture));
    VALUE(sampling.flags);
    view = {};
    MUST(cuTexObjectGetResourceViewDesc(&view, texture));
    VALUE(view.width);
    SHOW(cuTexObjectDestroy(texture));
    MUST(cuSurfObjectCreate(&surface, &resource));
    MUST(cuSurfObjectGetResourceDesc(&kept, surface));
    VALUE(kept.resType);
    SHOW(cuSurfObjectDestroy(surface));
}

int main() {
    cudaArray_t a, b;
    cudaChannelFormatDesc format;
    MUST(cudaStreamCreate(&stream));
    MUST(cudaMallocArray(&a, &integers, 4, 3, cudaArraySurfaceLoadStore));
    MUST(cudaMallocArray(&b, &integers, 4, 3));
    MUST(cudaGetChannelDesc(&format, a));
    VALUE(format.x);
    copies(a, b);
    objects(a);
    SHOW(cudaFreeArray(b));
    shapes();
    driver_arrays();
    driver_objects();
}
