// Debian's Thrust and CUB 1.17, which older projects bring along, in place of the toolkit's.
// RUN: mkdir old && ln -s /usr/include/thrust /usr/include/cub old/
// RUN: nvcc -arch=sm_86 -std=c++14 -w -Iold %s -o program
// RUN: for gpu in $GPUS; do CARMINE_EMULATE=$gpu ./program; done
#include "../harness/check.h"

#include <algorithm>
#include <cub/block/block_scan.cuh>
#include <numeric>
#include <thrust/device_vector.h>
#include <thrust/host_vector.h>
#include <thrust/scan.h>
#include <thrust/sort.h>

static_assert(THRUST_VERSION / 100 == 1017 && CUB_VERSION / 100 == 1017, "not the old copies");

__global__ void scan_block(int *values) {
    using Scan = cub::BlockScan<int, 96>;
    __shared__ Scan::TempStorage storage;
    Scan(storage).InclusiveSum(values[threadIdx.x], values[threadIdx.x]);
}

int main() {
    thrust::host_vector<int> expected(20000);
    for (int &value : expected) value = rand() % 1000 - 500;
    thrust::device_vector<int> values = expected;

    thrust::sort(values.begin(), values.end());
    std::sort(expected.begin(), expected.end());
    CHECK(thrust::host_vector<int>(values) == expected);
    CHECK(thrust::reduce(values.begin(), values.end()) ==
          std::accumulate(expected.begin(), expected.end(), 0));

    scan_block<<<1, 96>>>(values.data().get());
    std::partial_sum(expected.begin(), expected.begin() + 96, expected.begin());
    thrust::inclusive_scan(values.begin(), values.end(), values.begin());
    std::partial_sum(expected.begin(), expected.end(), expected.begin());
    CHECK(thrust::host_vector<int>(values) == expected);
}
