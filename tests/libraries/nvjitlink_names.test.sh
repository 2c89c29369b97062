# A program that opens nvJitLink itself, as Jitify does, finds each function under its release's name.
cat >open.c <<'END'
#include <assert.h>
#include <dlfcn.h>
#include <stdio.h>

int main(int count, char **names) {
    void *library = dlopen("libnvJitLink.so.13", RTLD_NOW);
    assert(library && count > 1);
    while (*++names) {
        char versioned[100];
        snprintf(versioned, sizeof versioned, "__%s_13_0", *names);
        assert(dlsym(library, versioned) && dlsym(library, versioned) == dlsym(library, *names));
    }
}
END
cc open.c -o open -ldl
mapfile -t names < <(grep -v Version "$SOURCE/libraries/nvJitLink/functions.txt")
LD_LIBRARY_PATH=$TOOLKIT/lib64 ./open "${names[@]}"
