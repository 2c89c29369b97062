// cuFFT against the definition of the transform, summed in long double: every type, rank and route
// (one tile, global passes, Bluestein), in place, strided and inside a captured graph.
// RUN: nvcc -arch=sm_86 -O2 -I"$SOURCE" %s -lcufft -o program
// RUN: for gpu in $GPUS; do LD_LIBRARY_PATH=$TOOLKIT/lib64 CARMINE_EMULATE=$gpu ./program; done
#include "tests/harness/verify.h"

#include <complex>
#include <cufftXt.h>
#include <random>

using Exact = std::complex<long double>;
using Sizes = std::vector<int>;

static size_t product(const Sizes &sizes) {
    size_t count = 1;
    for (int size : sizes) count *= size;
    return count;
}

static std::vector<Exact> by_definition(std::vector<Exact> data, const Sizes &sizes, int sign) {
    size_t stride = 1;
    for (size_t axis = sizes.size(); axis--; stride *= sizes[axis]) {
        size_t size = sizes[axis];
        std::vector<Exact> roots, result(data.size());
        for (size_t k = 0; k < size; k++)
            roots.push_back(std::polar(1.0L, sign * 2 * M_PIl * k / size));
        for (size_t i = 0; i < data.size(); i++)
            for (size_t j = 0, k = i / stride % size; j < size; j++)
                result[i] += data[i + (j - k) * stride] * roots[j * k % size];
        data = result;
    }
    return data;
}

static std::vector<Exact> random_signal(size_t count, bool is_real) {
    static std::mt19937 random(7);
    std::vector<Exact> signal(count);
    for (Exact &x : signal)
        x = {int(random() % 17) - 8.0L, is_real ? 0 : int(random() % 17) - 8.0L};
    return signal;
}

// A view of a dense array of rows, as one side of a transform stores it.
template <class T> struct Side {
    T *data;
    size_t length, kept, pitch, stride;
    bool is_real;

    T *at(size_t i) const {
        return data + (i / length * pitch + i % length) * stride * (2 - is_real);
    }

    void store(const std::vector<Exact> &values) const {
        for (size_t i = 0; i < values.size(); i++) {
            if (i % length >= kept) continue;
            at(i)[0] = values[i].real();
            if (!is_real) at(i)[1] = values[i].imag();
        }
    }

    void expect(const std::vector<Exact> &values, long double scale) const {
        long double error = 0, norm = 0;
        for (size_t i = 0; i < values.size(); i++) {
            if (i % length >= kept) continue;
            error += std::norm(Exact(at(i)[0], is_real ? 0 : at(i)[1]) - values[i] * scale);
            norm += std::norm(values[i] * scale);
        }
        REQUIRE(std::sqrt(error) <= 20 * std::numeric_limits<T>::epsilon() * std::sqrt(norm));
    }
};

static void execute(cufftHandle plan, void *in, void *out, int direction) {
    cudaStream_t stream;
    cudaGraph_t graph;
    cudaGraphExec_t instance;
    REQUIRE(!cudaStreamCreate(&stream) && !cufftSetStream(plan, stream));
    REQUIRE(!cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
    REQUIRE(!cufftXtExec(plan, in, out, direction) && !cudaStreamEndCapture(stream, &graph));
    REQUIRE(!cudaGraphInstantiate(&instance, graph, 0) && !cudaGraphLaunch(instance, stream));
    REQUIRE(!cudaStreamSynchronize(stream) && !cudaGraphExecDestroy(instance));
    REQUIRE(!cudaGraphDestroy(graph) && !cudaStreamDestroy(stream) && !cufftDestroy(plan));
}

// A stride of 0 stands for the default layout, in place.
template <class T> static void round_trip(Sizes sizes, int batch, bool is_real, int stride) {
    size_t length = sizes.back(), rows = product(sizes) / length,
           kept = is_real ? length / 2 + 1 : length;
    T *memory;
    size_t room = 2 * batch * rows * (length + 3) * std::max(stride, 1);
    REQUIRE(!cudaMallocHost(&memory, 2 * room * sizeof(T)));
    Side<T> time = {memory, length, length, is_real ? 2 * kept : kept, 1, is_real};
    Side<T> frequency = {memory, length, kept, kept, 1, false};
    if (stride) {
        time.pitch = length + 1, time.stride = stride;
        frequency.pitch = kept + 3, frequency.data += room;
    }
    auto plan = [&](const Side<T> &in, const Side<T> &out) {
        Sizes in_sizes = sizes, out_sizes = sizes;
        in_sizes.back() = in.pitch, out_sizes.back() = out.pitch;
        int type = (in.is_real    ? CUFFT_R2C
                    : out.is_real ? CUFFT_C2R
                                  : CUFFT_C2C) +
                   (sizeof(T) == sizeof(double) ? CUFFT_Z2Z - CUFFT_C2C : 0);
        cufftHandle handle;
        REQUIRE(!cufftPlanMany(&handle, sizes.size(), sizes.data(),
                               stride ? in_sizes.data() : nullptr, in.stride,
                               rows * in.pitch * in.stride, stride ? out_sizes.data() : nullptr,
                               out.stride, rows * out.pitch * out.stride, cufftType(type), batch));
        return handle;
    };
    std::vector<Exact> signal = random_signal(batch * rows * length, is_real);
    time.store(signal);
    execute(plan(time, frequency), time.data, frequency.data, CUFFT_FORWARD);
    frequency.expect(by_definition(signal, sizes, -1), 1);
    execute(plan(frequency, time), frequency.data, time.data, CUFFT_INVERSE);
    time.expect(signal, product(sizes));
    REQUIRE(!cudaFreeHost(memory));
}

static void check_errors() {
    cufftHandle plan;
    cufftComplex *data;
    size_t size;
    REQUIRE(cufftPlan2d(&plan, 4, -1, CUFFT_C2C) == CUFFT_INVALID_SIZE);
    REQUIRE(cufftPlan1d(&plan, 4, cufftType(0x2b), 1) == CUFFT_INVALID_TYPE);
    REQUIRE(!cudaMalloc(&data, 4096) && !cufftCreate(&plan) && !cufftSetAutoAllocation(plan, 0));
    REQUIRE(cufftExecC2C(plan, data, data, CUFFT_FORWARD) == CUFFT_INVALID_PLAN);
    REQUIRE(!cufftMakePlan1d(plan, 11, CUFFT_C2C, 1, &size) && size > 0 && size < 2048);
    REQUIRE(cufftExecC2C(plan, data, data, CUFFT_FORWARD) == CUFFT_NO_WORKSPACE);
    REQUIRE(!cufftSetWorkArea(plan, data + 256) && !cufftExecC2C(plan, data, data, CUFFT_FORWARD));
    REQUIRE(cufftExecC2C(plan, data, data, 0) == CUFFT_INVALID_VALUE);
    REQUIRE(!cufftDestroy(plan) && cufftDestroy(plan) == CUFFT_INVALID_PLAN);
}

int main() {
    const Sizes shapes[] = {{1}, {2}, {210}, {97}, {2100}, {1031}, {6, 11}, {3, 1, 8}, {13, 4, 5}};
    for (const Sizes &sizes : shapes)
        for (bool is_real : {false, true}) {
            int batch = product(sizes) > 1000 ? 1 : 3;
            round_trip<float>(sizes, batch, is_real, is_real ? 0 : 2);
            round_trip<double>(sizes, batch, is_real, is_real ? 3 : 0);
        }
    check_errors();
}
