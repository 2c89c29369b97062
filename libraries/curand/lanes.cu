// Fills an array from a generator's lanes, with the same code on the GPU and on the host.
#include "libraries/curand/lanes.h"

#include "libraries/common/launch.cuh"

#include <curand_kernel.h>

#define BOTH __host__ __device__ __forceinline__

namespace {

namespace rng = __carmine::rng;
using Philox = curandStatePhilox4_32_10_t;

constexpr unsigned block_size = 64;

template <class State> struct Lane {
    State state;
    uint64_t epoch;
};

// Drops the values that fall outside the array. An index before its start has wrapped around.
struct Writer {
    const draw &job;
    size_t index;

    template <class T> BOTH void put(T value) {
        if (index < job.count) static_cast<T *>(job.out)[index] = value;
        index++;
    }

    template <class Pair> BOTH void put_normal(Pair pair) {
        using Real = decltype(pair.x);
        Real mean = job.mean, deviation = job.deviation;
        if (job.distribution == DRAW_LOG_NORMAL)
            pair = rng::log_normal_pair(pair, mean, deviation);
        else
            pair = {pair.x * deviation + mean, pair.y * deviation + mean};
        put(pair.x);
        put(pair.y);
    }
};

template <class State> BOTH void put_uniform_double(Writer &writer, State *state) {
    writer.put(curand_uniform_double(state));
}

BOTH void put_uniform_double(Writer &writer, Philox *state) {
    double2 pair = curand_uniform2_double(state);
    writer.put(pair.x);
    writer.put(pair.y);
}

template <class State> BOTH void put_next(Writer &writer, State *state) {
    const draw &job = writer.job;
    switch (job.distribution) {
    case DRAW_BITS: return writer.put(curand(state));
    case DRAW_UNIFORM:
        return job.is_double ? put_uniform_double(writer, state)
                             : writer.put(curand_uniform(state));
    case DRAW_NORMAL:
    case DRAW_LOG_NORMAL:
        return job.is_double ? writer.put_normal(curand_normal2_double(state))
                             : writer.put_normal(curand_normal2(state));
    case DRAW_POISSON:
        return writer.put(job.histogram ? rng::poisson_from_histogram(curand(state), job.histogram)
                                        : rng::poisson_from_normal(curand_normal(state), job.mean));
    }
}

// The offset counts 32-bit results, whatever is drawn later.
template <class State> BOTH void seed(const lanes &ring, unsigned index, State *state) {
    unsigned item_size = ring.engine == ENGINE_PHILOX ? PHILOX_ITEM_SIZE : 1;
    uint64_t items = ring.offset / item_size;
    uint64_t turns = items / ring.count + (index < items % ring.count);
    curand_init(ring.seed, index, turns * item_size, state);
}

// Makes the call's item number `turn`, and every later one that falls to the same lane.
template <class State> BOTH void run_lane(const lanes &ring, const draw &job, unsigned turn) {
    unsigned index = (job.first_lane + turn) % ring.count;
    Lane<State> &lane = static_cast<Lane<State> *>(ring.states)[index];
    State state = lane.state;
    if (lane.epoch != ring.epoch) seed(ring, index, &state);
    size_t end = job.skipped + job.count, stride = size_t(ring.count) * job.item_size;
    for (size_t start = turn * job.item_size; start < end; start += stride) {
        State next = state;
        Writer writer = {job, start - job.skipped};
        for (size_t stop = writer.index + job.item_size; writer.index != stop;)
            put_next(writer, &next);
        if (start + job.item_size <= end) state = next;
    }
    lane = {state, ring.epoch};
}

template <class State>
__global__ void __launch_bounds__(block_size) run_lanes(lanes ring, draw job, unsigned busy) {
    unsigned turn = blockIdx.x * block_size + threadIdx.x;
    if (turn < busy) run_lane<State>(ring, job, turn);
}

unsigned busy_lanes(const lanes *ring, const draw *job) {
    size_t items = (job->skipped + job->count - 1) / job->item_size + 1;
    return items < ring->count ? items : ring->count;
}

struct Engine {
    size_t state_size;
    void (*on_host)(const lanes &, const draw &, unsigned);
    void (*kernel)(lanes, draw, unsigned);
};

template <class State> Engine engine_of() {
    return {sizeof(Lane<State>), run_lane<State>, run_lanes<State>};
}

Engine find(engine kind) {
    if (kind == ENGINE_XORWOW) return engine_of<curandStateXORWOW_t>();
    return kind == ENGINE_PHILOX ? engine_of<Philox>() : engine_of<curandStateMRG32k3a_t>();
}

} // namespace

size_t lanes_state_size(engine kind) { return find(kind).state_size; }

void lanes_draw_on_host(const lanes *ring, const draw *job) {
    auto run = find(ring->engine).on_host;
    for (unsigned turn = 0, busy = busy_lanes(ring, job); turn < busy; turn++)
        run(*ring, *job, turn);
}

cudaError_t lanes_draw_on_device(const lanes *ring, const draw *job, cudaStream_t stream) {
    unsigned busy = busy_lanes(ring, job);
    return launch(find(ring->engine).kernel, Grid(parts(busy, block_size), block_size), stream,
                  *ring, *job, busy);
}
