# Loaders that use dlsym ask for a function's first symbol, which has no suffix.
cat >loader.c <<'END'
#include <dlfcn.h>
#include <stdlib.h>
#define CALL(name, ...)                                                                            \
    if (((int (*)())dlsym(library, #name))(__VA_ARGS__)) return __LINE__

int main(void) {
    void *library = dlopen("libcuda.so.1", RTLD_NOW), *context, *link, *none = 0;
    unsigned long *words = aligned_alloc(4096, 4096), address;
    words[0] = words[1] = 0;
    CALL(cuInit, 0);
    CALL(cuCtxCreate_v2, &context, 0, 0);
    CALL(cuMemHostRegister, words, 4096L, 2);
    CALL(cuMemHostGetDevicePointer_v2, &address, words, 0);
    CALL(cuStreamWriteValue32, none, address, 5, 0);
    CALL(cuStreamWaitValue32, none, address, 5, 1);
    CALL(cuStreamWriteValue64, none, address + 8, 1L << 40, 0);
    CALL(cuStreamWaitValue64, none, address + 8, 1L << 40, 1);
    CALL(cuLinkCreate, 0, none, none, &link);
    CALL(cuLinkDestroy, link);
    CALL(cuCtxSynchronize);
    return words[0] != 5 || words[1] != 1L << 40;
}
END
cc loader.c -o loader
LD_LIBRARY_PATH=$TOOLKIT/lib64 CARMINE_EMULATE=gfx1030 ./loader
