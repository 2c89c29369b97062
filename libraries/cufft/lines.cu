// Stockham's algorithm. A line that fits in shared memory is read and written once; a longer one
// takes a pass over global memory for each factor.
#include "libraries/cufft/lines.h"

#include "libraries/common/number.cuh"

namespace {

constexpr int TILE_BYTES = 16384;

// exp(-i pi numerator / denominator)
template <class T, class Index> __device__ Complex<T> turn(Index numerator, Index denominator) {
    T half_turns = T(numerator) / T(denominator), sine, cosine;
    if constexpr (sizeof(T) == sizeof(float))
        sincospif(half_turns, &sine, &cosine);
    else
        sincospi(half_turns, &sine, &cosine);
    return {cosine, -sine};
}

template <class T> __device__ Complex<T> chirp(int64_t k, int64_t length) {
    return turn<T, int64_t>(uint64_t(k) * k % uint64_t(2 * length), length);
}

__device__ int64_t line_start(const line_job &job, const line_side &side, int64_t line) {
    int64_t outer = line / job.line_counts[0], outermost = outer / job.line_counts[1];
    return (line - outer * job.line_counts[0]) * side.line_strides[0] +
           (outer - outermost * job.line_counts[1]) * side.line_strides[1] +
           outermost * side.line_strides[2];
}

template <class T> __device__ Complex<T> read(const line_job &job, int64_t start, int64_t k) {
    const line_side &in = job.in;
    bool is_filter = in.format == LINE_CHIRP;
    if (is_filter && 2 * k > job.size) k = job.size - k;
    if (k >= in.length) return {};
    bool mirrored = in.format == LINE_HALF && 2 * k > in.length;
    int64_t at = start + (mirrored ? in.length - k : k) * in.stride;
    Complex<T> value = {1, 0};
    if (in.format == LINE_REAL)
        value.x = static_cast<const T *>(in.data)[at];
    else if (!is_filter)
        value = static_cast<const Complex<T> *>(in.data)[at];
    if (mirrored != in.conjugate) value = conjugate(value);
    if (in.chirp) value = value * chirp<T>(k, in.length);
    return is_filter ? conjugate(value) : value;
}

template <class T>
__device__ void write(const line_job &job, int64_t start, int64_t k, Complex<T> value) {
    const line_side &out = job.out;
    if (k >= out.length || (out.format == LINE_HALF && 2 * k > out.length)) return;
    if (out.filter) value = conjugate(value * static_cast<const Complex<T> *>(out.filter)[k]);
    if (out.chirp) {
        T scale = 1 / T(job.size);
        value = Complex<T>{value.x * scale, -value.y * scale} * chirp<T>(k, out.length);
    }
    if (out.conjugate) value = conjugate(value);
    int64_t at = start + k * out.stride;
    if (out.format == LINE_REAL)
        static_cast<T *>(out.data)[at] = value.x;
    else
        static_cast<Complex<T> *>(out.data)[at] = value;
}

// exp(-2 pi i k / Radix), by the Taylor series, for the compiler to evaluate.
template <class T, int Radix> struct Roots {
    Complex<T> of[Radix] = {};
    constexpr Roots() {
        for (int k = 0; k < Radix; k++) {
            double angle = -6.283185307179586476925 * (2 * k > Radix ? k - Radix : k) / Radix;
            double sine = 1, cosine = 1;
            for (int n = 40; n; n -= 2) {
                sine = 1 - sine * angle * angle / (n * (n + 1));
                cosine = 1 - cosine * angle * angle / (n * (n - 1));
            }
            of[k] = {T(cosine), T(sine * angle)};
        }
    }
};

template <class T, int Radix> __device__ void butterfly(Complex<T> (&x)[Radix]) {
    if constexpr (Radix == 2) {
        Complex<T> sum = x[0] + x[1];
        x[1] = x[0] - x[1], x[0] = sum;
    } else if constexpr (Radix == 4) {
        Complex<T> even[] = {x[0] + x[2], x[0] - x[2]}, odd[] = {x[1] + x[3], x[1] - x[3]};
        odd[1] = {odd[1].y, -odd[1].x};
        for (int k = 0; k < 2; k++) x[k] = even[k] + odd[k], x[k + 2] = even[k] - odd[k];
    } else {
        constexpr Roots<T, Radix> roots;
        Complex<T> y[Radix];
#pragma unroll
        for (int k = 0; k < Radix; k++) {
            y[k] = x[0];
#pragma unroll
            for (int j = 1; j < Radix; j++) y[k] = y[k] + x[j] * roots.of[j * k % Radix];
        }
        for (int k = 0; k < Radix; k++) x[k] = y[k];
    }
}

// One butterfly of the pass that joins transforms of length `done` into ones `Radix` times as long.
template <class T, int Radix, class Index, class Read, class Write>
__device__ void join(Index size, Index done, Index index, Read read_at, Write write_at) {
    Index k = index % done;
    Complex<T> x[Radix], step = turn<T, Index>(2 * k, done * Radix), twiddle = step;
    x[0] = read_at(index);
#pragma unroll
    for (int j = 1; j < Radix; j++, twiddle = twiddle * step)
        x[j] = read_at(index + j * (size / Radix)) * twiddle;
    butterfly(x);
#pragma unroll
    for (int j = 0; j < Radix; j++) write_at((index - k) * Radix + k + j * done, x[j]);
}

template <class T, class Index, class Read, class Write>
__device__ void join(int radix, Index size, Index done, Index index, Read read_at, Write write_at) {
    switch (radix) {
    case 2: return join<T, 2>(size, done, index, read_at, write_at);
    case 3: return join<T, 3>(size, done, index, read_at, write_at);
    case 4: return join<T, 4>(size, done, index, read_at, write_at);
    case 5: return join<T, 5>(size, done, index, read_at, write_at);
    default: return join<T, 7>(size, done, index, read_at, write_at);
    }
}

// 0 when `rest` has no factor that a butterfly exists for.
template <class Index> __host__ __device__ int next_radix(Index rest) {
    return rest % 4 == 0   ? 4
           : rest % 2 == 0 ? 2
           : rest % 3 == 0 ? 3
           : rest % 5 == 0 ? 5
           : rest % 7 == 0 ? 7
                           : 0;
}

// Neighbouring threads go along whichever of the line and its neighbours lies closer in memory.
template <class Visit>
__device__ void each_element(const line_side &side, unsigned size, unsigned lines, Visit visit) {
    bool across = side.line_strides[0] < side.stride;
    for (unsigned i = threadIdx.x; i < size * lines; i += THREADS) {
        unsigned divisor = across ? lines : size, slow = i / divisor, fast = i - slow * divisor;
        visit(across ? fast : slow, across ? slow : fast);
    }
}

template <class T>
__global__ void __launch_bounds__(THREADS)
    transform_in_tile(line_job job, int64_t line_count, unsigned lines_a_block) {
    constexpr unsigned capacity = TILE_BYTES / sizeof(Complex<T>);
    __shared__ Complex<T> tiles[2 * capacity];
    int64_t first = int64_t(blockIdx.x) * lines_a_block;
    unsigned size = job.size, lines = min(int64_t(lines_a_block), line_count - first), from = 0;
    each_element(job.in, size, lines, [&](unsigned line, unsigned k) {
        tiles[line * size + k] = read<T>(job, line_start(job, job.in, first + line), k);
    });
    for (unsigned done = 1, radix; done < size; done *= radix, from = capacity - from) {
        radix = next_radix(size / done);
        __syncthreads();
        for (unsigned i = threadIdx.x, count = size / radix; i < count * lines; i += THREADS) {
            unsigned start = i / count * size;
            join<T>(
                radix, size, done, i % count, [&](unsigned k) { return tiles[from + start + k]; },
                [&](unsigned k, Complex<T> value) { tiles[capacity - from + start + k] = value; });
        }
    }
    __syncthreads();
    each_element(job.out, size, lines, [&](unsigned line, unsigned k) {
        write(job, line_start(job, job.out, first + line), k, tiles[from + line * size + k]);
    });
}

template <class T>
__global__ void __launch_bounds__(THREADS) copy_lines(line_job job, int64_t count) {
    int64_t i = int64_t(blockIdx.x) * THREADS + threadIdx.x, line = i / job.size, k = i % job.size;
    if (i < count)
        write(job, line_start(job, job.out, line), k,
              read<T>(job, line_start(job, job.in, line), k));
}

template <class T>
__global__ void __launch_bounds__(THREADS)
    global_pass(const Complex<T> *in, Complex<T> *out, int64_t size, int64_t done, int radix,
                int64_t count) {
    int64_t i = int64_t(blockIdx.x) * THREADS + threadIdx.x, line = i / (size / radix);
    if (i >= count) return;
    join<T>(
        radix, size, done, i - line * (size / radix),
        [&](int64_t k) { return in[line * size + k]; },
        [&](int64_t k, Complex<T> value) { out[line * size + k] = value; });
}

size_t element_size(const line_job *job) { return job->is_double ? 16 : 8; }

int64_t line_count(const line_job *job) {
    return job->line_counts[0] * job->line_counts[1] * job->line_counts[2];
}

bool fits_in_tile(const line_job *job) { return job->size * element_size(job) <= TILE_BYTES; }

template <class T> cudaError_t transform(const line_job *job, void *work, cudaStream_t stream) {
    int64_t lines = line_count(job), count = lines * job->size;
    if (fits_in_tile(job)) {
        // Enough lines to give each thread a butterfly.
        int64_t lines_a_block = job->size < 4 * THREADS ? 4 * THREADS / job->size : 1;
        return launch(transform_in_tile<T>, parts(lines, lines_a_block), stream, *job, lines,
                      lines_a_block);
    }
    Complex<T> *from = static_cast<Complex<T> *>(work), *to = from + count;
    line_job gather = *job, scatter = *job;
    gather.out = lines_dense(job, from);
    cudaError_t error = launch(copy_lines<T>, parts(count, THREADS), stream, gather, count);
    for (int64_t done = 1, radix; done < job->size && !error; done *= radix) {
        radix = next_radix(job->size / done);
        error = launch(global_pass<T>, parts(count / radix, THREADS), stream, from, to, job->size,
                       done, radix, count / radix);
        Complex<T> *written = to;
        to = from, from = written;
    }
    scatter.in = lines_dense(job, from);
    return error ? error : launch(copy_lines<T>, parts(count, THREADS), stream, scatter, count);
}

} // namespace

bool lines_can_transform(int64_t size) {
    while (int radix = next_radix(size)) size /= radix;
    return size == 1;
}

size_t lines_dense_size(const line_job *job) {
    return line_count(job) * job->size * element_size(job);
}

size_t lines_work_size(const line_job *job) {
    return fits_in_tile(job) ? 0 : 2 * lines_dense_size(job);
}

line_side lines_dense(const line_job *job, void *data) {
    line_side side = {};
    side.data = data;
    side.length = job->size;
    side.stride = 1;
    for (int64_t axis = 0, stride = job->size; axis < LINE_AXES; stride *= job->line_counts[axis++])
        side.line_strides[axis] = stride;
    return side;
}

cudaError_t lines_transform(const line_job *job, void *work, cudaStream_t stream) {
    return (job->is_double ? transform<double> : transform<float>)(job, work, stream);
}
