// Squares the histogram of a Poisson distribution: tall columns fill up short ones. Which counts
// have a column, and who gives to whom, decide the sequence. Both follow what NVIDIA's library
// draws.
#include "libraries/curand/histogram.h"

#include "libraries/common/launch.cuh"

#include <assert.h>
#include <curand_kernel.h>

namespace {

using Histogram = curandDiscreteDistribution_st;

__host__ __device__ double chance_of(unsigned count, double mean) {
    return exp(count * log(mean) - mean - lgamma(count + 1.0));
}

// Every count whose chance is not zero as a double.
struct Columns {
    double mean;
    unsigned first, length = 0;

    explicit Columns(double mean) : mean(mean), first(mean) {
        if (mean >= HISTOGRAM_MEAN_LIMIT) return;
        while (first && chance_of(first - 1, mean) > 0) first--;
        while (chance_of(first + length, mean) > 0) length++;
        assert(length <= Histogram::capacity);
    }
};

// While the histogram is being squared, a column's threshold holds its height, which is 1 when
// full.
__host__ __device__ void raise_column(Histogram &table, Columns columns, unsigned column) {
    table.thresholds[column] = chance_of(columns.first + column, columns.mean) * columns.length;
    table.aliases[column] = column;
}

// The last tall column always gives, and may become short itself.
__host__ __device__ void level(Histogram &table, int length) {
    double *heights = table.thresholds;
    int giver = length - 1;
    for (bool has_filled = true; has_filled;) {
        has_filled = false;
        for (int column = 0; column < length; column++) {
            if (heights[column] >= 1 || table.aliases[column] != column) continue;
            while (giver >= 0 && heights[giver] <= 1) giver--;
            if (giver < 0) return;
            heights[giver] -= 1 - heights[column];
            table.aliases[column] = giver;
            has_filled = true;
        }
    }
}

__host__ __device__ void finish_column(Histogram &to, const Histogram &from, Columns columns,
                                       unsigned column) {
    to.thresholds[column] = (column + from.thresholds[column]) / columns.length;
    to.aliases[column] = from.aliases[column];
}

__host__ __device__ void label(Histogram &table, Columns columns) {
    table.mean = columns.mean, table.first = columns.first, table.length = columns.length;
}

// In stream order, so that a graph carries its own table.
__global__ void __launch_bounds__(THREADS) build(Histogram *table, Columns columns) {
    __shared__ Histogram draft;
    if (table->mean == columns.mean) return;
    for (unsigned column = threadIdx.x; column < columns.length; column += THREADS)
        raise_column(draft, columns, column);
    __syncthreads();
    if (threadIdx.x == 0) level(draft, columns.length), label(*table, columns);
    __syncthreads();
    for (unsigned column = threadIdx.x; column < columns.length; column += THREADS)
        finish_column(*table, draft, columns, column);
}

} // namespace

size_t histogram_size() { return sizeof(Histogram); }

void histogram_build_on_host(Histogram *table, double mean) {
    if (table->mean == mean) return;
    const Columns columns(mean);
    for (unsigned column = 0; column < columns.length; column++)
        raise_column(*table, columns, column);
    level(*table, columns.length), label(*table, columns);
    for (unsigned column = 0; column < columns.length; column++)
        finish_column(*table, *table, columns, column);
}

cudaError_t histogram_build_on_device(Histogram *table, double mean, cudaStream_t stream) {
    return launch(build, 1, stream, table, Columns(mean));
}
