/* Modules, libraries, kernels and functions. */
#include "runtime/driver_api/face.h"
#include "runtime/runtime_api/kernels.h"

static cudaError_t load(struct library *library, struct context *context, struct jit_log *log,
                        CUmodule *module) {
    cudaError_t error = module_load(library, context, log, (struct module **)module);
    if (error) library_free(library);
    return error;
}

CUresult cuModuleLoadDataEx(CUmodule *module, const void *image, unsigned count,
                            CUjit_option *options, void **values) {
    CURRENT_CONTEXT(context);
    VALID(module && image);
    struct jit_log log;
    struct library *library;
    TRY(jit_read_options(count, options, values, &log));
    TRY(library_create(image, LIBRARY_OF_MODULE, &library));
    return load(library, context, &log, module);
}

CUresult cuModuleLoadData(CUmodule *module, const void *image) {
    return cuModuleLoadDataEx(module, image, 0, NULL, NULL);
}
CUresult cuModuleLoadFatBinary(CUmodule *module, const void *image) {
    return cuModuleLoadData(module, image);
}

CUresult cuModuleLoad(CUmodule *module, const char *path) {
    CURRENT_CONTEXT(context);
    VALID(module && path);
    struct library *library;
    TRY(library_create_from_file(path, LIBRARY_OF_MODULE, &library));
    return load(library, context, NULL, module);
}

#define FIND_MODULE(handle)                                                                        \
    TRY(platform_require());                                                                       \
    FIND(struct module, loaded_module, HANDLE_MODULE, handle)

CUresult cuModuleUnload(CUmodule module) {
    FIND_MODULE(module);
    REQUIRE(loaded_module->library->origin == LIBRARY_OF_MODULE, cudaErrorNotPermitted,
            "the module belongs to a library");
    TRY(context_check(loaded_module->resource.context));
    library_destroy(loaded_module->library);
    return CUDA_SUCCESS;
}

CUresult cuModuleGetLoadingMode(CUmoduleLoadingMode *mode) {
    VALID(mode);
    *mode = CU_MODULE_LAZY_LOADING;
    return CUDA_SUCCESS;
}

CUresult cuModuleGetFunction(CUfunction *function, CUmodule module, const char *name) {
    FIND_MODULE(module);
    VALID(function && name);
    return module_function(loaded_module, name, (struct function **)function);
}

CUresult cuModuleGetFunctionCount(unsigned *count, CUmodule module) {
    FIND_MODULE(module);
    VALID(count);
    *count = loaded_module->code.kernels.count;
    return CUDA_SUCCESS;
}

CUresult cuModuleEnumerateFunctions(CUfunction *functions, unsigned count, CUmodule module) {
    FIND_MODULE(module);
    VALID(functions);
    for (size_t i = 0; i < count && i < loaded_module->code.kernels.count; i++)
        functions[i] = (CUfunction)&loaded_module->functions[i];
    return CUDA_SUCCESS;
}

CUresult cuModuleGetGlobal(CUdeviceptr *address, size_t *size, CUmodule module, const char *name) {
    FIND_MODULE(module);
    return module_global(loaded_module, name, AS(void *, address), size);
}

CUresult cuLibraryLoadData(CUlibrary *library, const void *image, CUjit_option *jitOptions,
                           void **jitValues, unsigned jitCount, CUlibraryOption *options,
                           void **values, unsigned count) {
    return cudaLibraryLoadData(library, image, AS(enum cudaJitOption, jitOptions), jitValues,
                               jitCount, AS(enum cudaLibraryOption, options), values, count);
}

CUresult cuLibraryLoadFromFile(CUlibrary *library, const char *path, CUjit_option *jitOptions,
                               void **jitValues, unsigned jitCount, CUlibraryOption *options,
                               void **values, unsigned count) {
    return cudaLibraryLoadFromFile(library, path, AS(enum cudaJitOption, jitOptions), jitValues,
                                   jitCount, AS(enum cudaLibraryOption, options), values, count);
}

CUresult cuLibraryUnload(CUlibrary library) { return cudaLibraryUnload(library); }
CUresult cuLibraryGetKernel(CUkernel *kernel, CUlibrary library, const char *name) {
    return cudaLibraryGetKernel(kernel, library, name);
}
CUresult cuLibraryGetKernelCount(unsigned *count, CUlibrary library) {
    return cudaLibraryGetKernelCount(count, library);
}
CUresult cuLibraryEnumerateKernels(CUkernel *kernels, unsigned count, CUlibrary library) {
    return cudaLibraryEnumerateKernels(kernels, count, library);
}
CUresult cuLibraryGetGlobal(CUdeviceptr *address, size_t *size, CUlibrary library,
                            const char *name) {
    return cudaLibraryGetGlobal(AS(void *, address), size, library, name);
}
CUresult cuLibraryGetManaged(CUdeviceptr *address, size_t *size, CUlibrary library,
                             const char *name) {
    return cudaLibraryGetManaged(AS(void *, address), size, library, name);
}

CUresult cuLibraryGetModule(CUmodule *module, CUlibrary library) {
    CURRENT_CONTEXT(context);
    VALID(module);
    return library_find_module(library, (struct module **)module);
}

CUresult cuKernelGetFunction(CUfunction *function, CUkernel kernel) {
    return cudaGetFuncBySymbol(function, kernel);
}

CUresult cuKernelGetLibrary(CUlibrary *library, CUkernel kernel) {
    FIND(struct kernel, found_kernel, HANDLE_KERNEL, kernel);
    VALID(library);
    *library = (CUlibrary)found_kernel->library;
    return CUDA_SUCCESS;
}

CUresult cuKernelGetName(const char **name, CUkernel kernel) {
    FIND(struct kernel, found_kernel, HANDLE_KERNEL, kernel);
    VALID(name);
    *name = found_kernel->name;
    return CUDA_SUCCESS;
}

CUresult cuKernelGetParamInfo(CUkernel kernel, size_t index, size_t *offset, size_t *size) {
    return cudaFuncGetParamInfo(kernel, index, offset, size);
}

CUresult cuKernelGetAttribute(int *value, CUfunction_attribute attribute, CUkernel kernel,
                              CUdevice device) {
    struct function *function;
    TRY(kernel_on_device(kernel, device, &function));
    return function_attribute(function, attribute, value);
}

CUresult cuKernelSetAttribute(CUfunction_attribute attribute, int value, CUkernel kernel,
                              CUdevice device) {
    return cudaKernelSetAttributeForDevice(kernel, attribute, value, device);
}

CUresult cuKernelSetCacheConfig(CUkernel kernel, CUfunc_cache preference, CUdevice device) {
    VALID((unsigned)preference <= CU_FUNC_CACHE_PREFER_EQUAL);
    return kernel_on_device(kernel, device, &(struct function *){NULL});
}

CUresult cuFuncGetAttribute(int *value, CUfunction_attribute attribute, CUfunction function) {
    FIND_FUNCTION(found, function);
    return function_attribute(found, attribute, value);
}

CUresult cuFuncSetAttribute(CUfunction function, CUfunction_attribute attribute, int value) {
    return cudaFuncSetAttribute(function, attribute, value);
}
CUresult cuFuncSetCacheConfig(CUfunction function, CUfunc_cache preference) {
    return cudaFuncSetCacheConfig(function, preference);
}
CUresult cuFuncSetSharedMemConfig(CUfunction function, CUsharedconfig banks) {
    return cudaFuncSetSharedMemConfig(function, banks);
}
CUresult cuFuncGetName(const char **name, CUfunction function) {
    return cudaFuncGetName(name, function);
}
CUresult cuFuncGetParamInfo(CUfunction function, size_t index, size_t *offset, size_t *size) {
    return cudaFuncGetParamInfo(function, index, offset, size);
}

CUresult cuFuncGetModule(CUmodule *module, CUfunction function) {
    FIND_FUNCTION(found, function);
    VALID(module);
    return library_module(found->module->library, found->module->resource.context, NULL,
                          (struct module **)module);
}

/* A function is loaded with its module. */
CUresult cuFuncIsLoaded(CUfunctionLoadingState *state, CUfunction function) {
    VALID(state);
    TRY(cuFuncLoad(function));
    *state = CU_FUNCTION_LOADING_STATE_LOADED;
    return CUDA_SUCCESS;
}

CUresult cuFuncLoad(CUfunction function) {
    FIND_FUNCTION(found, function);
    return function_load(found);
}
