// cublas.h, from C: letters, scalars by value, returned results and the kept error.
// RUN: nvcc -x c -Xcompiler -Wall,-Wextra,-Werror -I"$SOURCE" %s -lcublas -o program
// RUN: for gpu in $GPUS; do CARMINE_EMULATE=$gpu ./program; done
#include "tests/harness/check.h"

#include <cublas.h>

static float *on_device(float first, float second, float third, float fourth) {
    void *memory;
    CHECK(!cublasAlloc(4, sizeof(float), &memory));
    CHECK(
        !cublasSetVector(4, sizeof(float), (float[]){first, second, third, fourth}, 1, memory, 1));
    return memory;
}

static int holds(const float *memory, float first, float second, float third, float fourth) {
    float got[4];
    CHECK(!cublasGetVector(4, sizeof(float), memory, 1, got, 1));
    return got[0] == first && got[1] == second && got[2] == third && got[3] == fourth;
}

int main(void) {
    CHECK(!cublasInit());
    float *a = on_device(1, 2, 3, 4), *b = on_device(5, 6, 7, 8), *c = on_device(1, 1, 1, 1);
    CHECK(cublasSdot(4, a, 1, b, 1) == 70 && cublasIsamax(4, a, 1) == 4);
    cuComplex dot = cublasCdotc(2, (cuComplex *)a, 1, (cuComplex *)b, 1);
    CHECK(dot.x == 70 && dot.y == -8);

    cublasSgemm('t', 'N', 2, 2, 2, 2, a, 2, b, 2, -1, c, 2);
    CHECK(holds(c, 33, 77, 45, 105));
    cublasStrmm('R', 'u', 'n', 'U', 2, 2, 1, a, 2, b, 2);
    CHECK(holds(b, 5, 6, 22, 26));
    cublasCscal(2, make_cuComplex(0, 1), (cuComplex *)a, 1);
    CHECK(holds(a, -2, 1, -4, 3) && !cublasGetError());

    cublasSgemv('L', 2, 2, 1, a, 2, b, 1, 0, c, 1);
    CHECK(holds(c, 33, 77, 45, 105));
    CHECK(cublasGetError() == CUBLAS_STATUS_INVALID_VALUE && !cublasGetError());
    CHECK(!cublasFree(a) && !cublasShutdown());
}
