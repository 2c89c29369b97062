// y0 and y1 keep their bound of 7 ulps beside their zeros, where the C library's long double cannot
// judge them. The values are mpmath's.
// RUN: nvcc -arch=sm_86 %s -o zeros && for gpu in $GPUS; do CARMINE_EMULATE=$gpu ./zeros; done
#include <cassert>

struct point {
    int order;
    double x, value;
};

__device__ point points[] = {
    {0, 0x1.c982eb8d417eap-1, -0x1.af74bfa0f1304p-56},
    {0, 0x1.c982eb95d8849p-1, 0x1.e37777d4b6974p-31},
    {0, 0x1.c9843b189a0cep-1, 0x1.27153fc098ef2p-17},
    {0, 0x1.fa9534d98569cp+1, -0x1.8fa8956b4b481p-55},
    {0, 0x1.fa9534dbab2b4p+1, -0x1.ba99b5f1c1d1bp-32},
    {0, 0x1.fa9588bc5b8d5p+1, -0x1.0e243790a9bacp-18},
    {1, 0x1.193bed4dff243p+1, 0x1.cf9f8d5e1a475p-56},
    {1, 0x1.193bed5024e5bp+1, 0x1.1e4e2e657aab7p-31},
    {1, 0x1.193c4130d547cp+1, 0x1.5d7e388490753p-18},
    {1, 0x1.5b7fe4e87b02ep+2, 0x1.46a40b234169cp-53},
    {1, 0x1.5b7fe4e98de3ap+2, -0x1.762efb6327da1p-32},
    {1, 0x1.5b800ed9e614bp+2, -0x1.c8c4484a25eb4p-19},
};

__global__ void check() {
    for (point p : points)
        assert(fabs((p.order ? y1(p.x) : y0(p.x)) - p.value) <= ldexp(7, ilogb(p.value) - 52));
}

int main() {
    check<<<1, 1>>>();
    return cudaGetLastError() || cudaDeviceSynchronize();
}
