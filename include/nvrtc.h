/* NVRTC: compiles CUDA device code while a program runs (docs/nvrtc.md). */
#ifndef __NVRTC_H__
#define __NVRTC_H__

#include <stdlib.h>

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

#define CARMINE_NVRTC_RESULTS(X)                                                                   \
    X(NVRTC_SUCCESS, 0)                                                                            \
    X(NVRTC_ERROR_OUT_OF_MEMORY, 1)                                                                \
    X(NVRTC_ERROR_PROGRAM_CREATION_FAILURE, 2)                                                     \
    X(NVRTC_ERROR_INVALID_INPUT, 3)                                                                \
    X(NVRTC_ERROR_INVALID_PROGRAM, 4)                                                              \
    X(NVRTC_ERROR_INVALID_OPTION, 5)                                                               \
    X(NVRTC_ERROR_COMPILATION, 6)                                                                  \
    X(NVRTC_ERROR_BUILTIN_OPERATION_FAILURE, 7)                                                    \
    X(NVRTC_ERROR_NO_NAME_EXPRESSIONS_AFTER_COMPILATION, 8)                                        \
    X(NVRTC_ERROR_NO_LOWERED_NAMES_BEFORE_COMPILATION, 9)                                          \
    X(NVRTC_ERROR_NAME_EXPRESSION_NOT_VALID, 10)                                                   \
    X(NVRTC_ERROR_INTERNAL_ERROR, 11)                                                              \
    X(NVRTC_ERROR_TIME_FILE_WRITE_FAILED, 12)                                                      \
    X(NVRTC_ERROR_NO_PCH_CREATE_ATTEMPTED, 13)                                                     \
    X(NVRTC_ERROR_PCH_CREATE_HEAP_EXHAUSTED, 14)                                                   \
    X(NVRTC_ERROR_PCH_CREATE, 15)                                                                  \
    X(NVRTC_ERROR_CANCELLED, 16)                                                                   \
    X(NVRTC_ERROR_TIME_TRACE_FILE_WRITE_FAILED, 17)

#define CARMINE_NVRTC_ENUMERATOR(name, value) name = value,
typedef enum { CARMINE_NVRTC_RESULTS(CARMINE_NVRTC_ENUMERATOR) } nvrtcResult;
#undef CARMINE_NVRTC_ENUMERATOR

typedef struct _nvrtcProgram *nvrtcProgram;

const char *nvrtcGetErrorString(nvrtcResult result);
nvrtcResult nvrtcVersion(int *major, int *minor);
nvrtcResult nvrtcGetNumSupportedArchs(int *count);
nvrtcResult nvrtcGetSupportedArchs(int *list);

nvrtcResult nvrtcCreateProgram(nvrtcProgram *program, const char *source, const char *name,
                               int header_count, const char *const *headers,
                               const char *const *header_names);
nvrtcResult nvrtcDestroyProgram(nvrtcProgram *program);
nvrtcResult nvrtcAddNameExpression(nvrtcProgram program, const char *expression);
/* The callback is asked between the steps of a compilation, and cancels it by returning 1. */
nvrtcResult nvrtcSetFlowCallback(nvrtcProgram program, int (*callback)(void *, void *),
                                 void *payload);
nvrtcResult nvrtcCompileProgram(nvrtcProgram program, int option_count, const char *const *options);
/* The name lives as long as the program. */
nvrtcResult nvrtcGetLoweredName(nvrtcProgram program, const char *expression, const char **name);

/* The sizes of the log and the PTX count a final zero byte. */
nvrtcResult nvrtcGetProgramLogSize(nvrtcProgram program, size_t *size);
nvrtcResult nvrtcGetProgramLog(nvrtcProgram program, char *log);
nvrtcResult nvrtcGetPTXSize(nvrtcProgram program, size_t *size);
nvrtcResult nvrtcGetPTX(nvrtcProgram program, char *ptx);
nvrtcResult nvrtcGetCUBINSize(nvrtcProgram program, size_t *size);
nvrtcResult nvrtcGetCUBIN(nvrtcProgram program, char *cubin);
nvrtcResult nvrtcGetLTOIRSize(nvrtcProgram program, size_t *size);
nvrtcResult nvrtcGetLTOIR(nvrtcProgram program, char *ir);
nvrtcResult nvrtcGetOptiXIRSize(nvrtcProgram program, size_t *size);
nvrtcResult nvrtcGetOptiXIR(nvrtcProgram program, char *ir);

nvrtcResult nvrtcGetPCHCreateStatus(nvrtcProgram program);
nvrtcResult nvrtcGetPCHHeapSize(size_t *size);
nvrtcResult nvrtcSetPCHHeapSize(size_t size);
nvrtcResult nvrtcGetPCHHeapSizeRequired(nvrtcProgram program, size_t *size);

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif

#if defined(__cplusplus) && defined(NVRTC_GET_TYPE_NAME) && NVRTC_GET_TYPE_NAME
#include <cxxabi.h>
#include <string>
#include <typeinfo>

inline nvrtcResult nvrtcGetTypeName(const std::type_info &type, std::string *name) {
    char *text = abi::__cxa_demangle(type.name(), NULL, NULL, NULL);
    if (!text) return NVRTC_ERROR_INTERNAL_ERROR;
    name->assign(text);
    free(text);
    return NVRTC_SUCCESS;
}

/* typeid would drop a const or a reference, but not from a template argument. */
template <class> struct __carmine_type {};

template <class T> nvrtcResult nvrtcGetTypeName(std::string *name) {
    nvrtcResult result = nvrtcGetTypeName(typeid(__carmine_type<T>), name);
    if (result == NVRTC_SUCCESS) name->erase(name->size() - 1).erase(0, name->find('<') + 1);
    return result;
}
#endif

#endif
