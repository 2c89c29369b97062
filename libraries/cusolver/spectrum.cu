// Singular values by one-sided Jacobi: pairs of columns are rotated until all are orthogonal. A
// Hermitian matrix is shifted to be positive definite, so that they are its eigenvalues.
#include "libraries/cusolver/kernel.cuh"

#include <initializer_list>
#include <limits>

namespace {

constexpr int max_sweeps = 60;

// In the work area, before the matrices.
struct Figures {
    double norm; // Frobenius's, of the input
    int rotations;
};

template <class T> struct Work {
    Figures *figures;
    double *lengths;
    int *ranks;
    T *tau;
    View<T> w, sorted, v;

    // Every part starts on a multiple of 16 bytes, even when an element has 4.
    Work(void *area, int rows, int columns)
        : w(area, rows, columns), sorted(w), v(area, columns, columns) {
        uintptr_t next = reinterpret_cast<uintptr_t>(area);
        auto take = [&](size_t bytes) {
            next = (next + 15) / 16 * 16 + bytes;
            return reinterpret_cast<void *>(next - bytes);
        };
        figures = static_cast<Figures *>(take(sizeof *figures));
        lengths = static_cast<double *>(take(columns * sizeof *lengths));
        ranks = static_cast<int *>(take(columns * sizeof *ranks));
        tau = static_cast<T *>(take(columns * sizeof *tau));
        for (View<T> *each : {&w, &sorted, &v}) each->data = take(sizeof(T) * each->rows * columns);
    }
};

template <class T> __device__ double column_square(View<T> a, int column) {
    double sum = 0;
    EACH (row, 0, a.rows) sum += typename T::Wide(a.at(row, column)).square();
    return sum;
}

template <class T> __global__ void __launch_bounds__(threads) measure(View<T> a, Figures *figures) {
    double sum = 0;
    for (int column = 0; column < a.columns; column++) sum += column_square(a, column);
    sum = block_sum(sum);
    if (threadIdx.x == 0) figures->norm = sqrt(sum);
}

template <class T> __device__ typename T::Real shift_of(const Figures *figures) {
    return figures->norm ? 1.25 * figures->norm : 1;
}

template <class T>
__global__ void __launch_bounds__(threads)
    mirror(View<T> to, View<T> lower, const Figures *shifted) {
    int column = blockIdx.x;
    EACH (row, 0, to.rows)
        to.at(row, column) = row > column ? lower(row, column)
                             : row < column
                                 ? lower(column, row).conjugate()
                                 : T(lower(row, row).re + (shifted ? shift_of<T>(shifted) : 0));
}

template <class T> __device__ void rotate_columns(View<T> a, int p, int q, T cosine, T sine) {
    EACH (row, 0, a.rows) {
        T x = a.at(row, p), y = a.at(row, q);
        a.at(row, p) = cosine * x - sine.conjugate() * y;
        a.at(row, q) = sine * x + cosine * y;
    }
}

// One round of a round-robin tournament among the columns, a block for each pair.
template <class T>
__global__ void __launch_bounds__(threads)
    rotate(View<T> w, View<T> v, int round, Figures *figures) {
    using Wide = typename T::Wide;
    int players = 2 * gridDim.x - 1, p = (round + blockIdx.x) % players;
    int q = blockIdx.x ? (round + players - blockIdx.x) % players : players;
    if (q >= w.columns) return;
    struct Sums {
        double p, q;
        Wide cross;
        __device__ Sums operator+(Sums b) const { return {p + b.p, q + b.q, cross + b.cross}; }
    } sums = {column_square(w, p), column_square(w, q), 0};
    EACH (row, 0, w.rows)
        sums.cross = sums.cross + Wide(w.at(row, p)).conjugate() * Wide(w.at(row, q));
    sums = block_sum(sums);

    // A column far below the rounding errors of the whole would be rotated for ever.
    constexpr double epsilon = std::numeric_limits<typename T::Real>::epsilon();
    double size = hypot(sums.cross.re, sums.cross.im), floor = figures->norm * epsilon / 1024;
    if (!(size > 2 * epsilon * sqrt(sums.p) * sqrt(sums.q)) || fmin(sums.p, sums.q) < floor * floor)
        return;
    double ratio = (sums.q - sums.p) / (2 * size);
    double tangent = copysign(1.0, ratio) / (fabs(ratio) + hypot(1.0, ratio));
    double cosine = 1 / sqrt(1 + tangent * tangent);
    T sine = sums.cross.scaled(cosine * tangent / size);
    rotate_columns<T>(w, p, q, cosine, sine);
    if (v.data) rotate_columns<T>(v, p, q, cosine, sine);
    if (threadIdx.x == 0) atomicAdd(&figures->rotations, 1);
}

template <class T>
__global__ void __launch_bounds__(threads) find_lengths(View<T> w, double *lengths) {
    double square = block_sum(column_square(w, blockIdx.x));
    if (threadIdx.x == 0) lengths[blockIdx.x] = sqrt(square);
}

// Eigenvalues, which have `shifted`, rise; singular values fall.
template <class T>
__global__ void __launch_bounds__(threads)
    rank_columns(const double *lengths, int count, int *ranks, typename T::Real *values,
                 const Figures *shifted) {
    int own = blockIdx.x * threads + threadIdx.x, rank = 0;
    if (own >= count) return;
    auto key = [&](int i) { return __double_as_longlong(lengths[i]) * (shifted ? 1 : -1); };
    for (int other = 0; other < count; other++)
        rank += key(other) < key(own) || (key(other) == key(own) && other < own);
    ranks[own] = rank;
    values[rank] = lengths[own] - (shifted ? shift_of<T>(shifted) : 0);
}

// With `lengths`, the columns are normalised too.
template <class T>
__global__ void __launch_bounds__(threads)
    permute(View<T> to, View<T> from, const int *ranks, const double *lengths) {
    int column = blockIdx.x;
    typename T::Real scale = lengths ? 1 / lengths[column] : 1;
    EACH (row, 0, to.rows) to.at(row, ranks[column]) = from(row, column).scaled(scale);
}

// The diagonal of R is real, but may be negative.
template <class T> __global__ void __launch_bounds__(threads) match_signs(View<T> u, View<T> r) {
    int column = blockIdx.x;
    if (r.at(column, column).re < 0)
        EACH (row, 0, u.rows) u.at(row, column) = u.at(row, column).scaled(-1);
}

template <class T>
void orthogonalise(call *run, const Work<T> &work, void *values, bool is_shifted) {
    int count = work.w.columns, pairs = (count + 1) / 2, rotations = 1,
        *counter = &work.figures->rotations;
    for (int sweep = 0; rotations && sweep < max_sweeps && !run->error; sweep++) {
        run->error = cudaMemsetAsync(counter, 0, sizeof rotations, run->stream);
        for (int round = 0; round < 2 * pairs - 1; round++)
            launch(run, rotate<T>, pairs, work.w, work.v, round, work.figures);
        if (!run->error)
            run->error = cudaMemcpyAsync(&rotations, counter, sizeof rotations, cudaMemcpyDefault,
                                         run->stream);
        if (!run->error) run->error = cudaStreamSynchronize(run->stream);
    }
    // What has not converged is reported as a positive `info`.
    if (run->info && !run->error)
        run->error =
            cudaMemcpyAsync(run->info, counter, sizeof rotations, cudaMemcpyDefault, run->stream);
    launch(run, find_lengths<T>, count, work.w, work.lengths);
    launch(run, rank_columns<T>, blocks_for(count), work.lengths, count, work.ranks,
           static_cast<typename T::Real *>(values), is_shifted ? work.figures : nullptr);
}

template <class T>
void eigen(call *run, View<T> lower, void *values, View<T> vectors, Work<T> work) {
    int count = lower.rows;
    work.v.data = nullptr;
    launch(run, mirror<T>, count, work.w, lower, nullptr);
    launch(run, measure<T>, 1, work.w, work.figures);
    launch(run, mirror<T>, count, work.w, lower, work.figures);
    orthogonalise(run, work, values, true);
    if (vectors.data) launch(run, permute<T>, count, vectors, work.w, work.ranks, work.lengths);
}

// U comes from a QR factorisation, which also completes it where the rank falls short.
template <class T>
void singular(call *run, View<T> a, void *values, View<T> u, View<T> vt, Work<T> work) {
    int count = a.columns;
    if (!vt.data) work.v.data = nullptr;
    launch(run, assign<T>, count, work.w, a);
    launch(run, measure<T>, 1, work.w, work.figures);
    if (vt.data) launch(run, assign<T>, count, work.v, matrix{});
    orthogonalise(run, work, values, false);
    if (vt.data)
        launch(run, permute<T>, count, matrix_transposed(vt), matrix_conjugated(work.v), work.ranks,
               nullptr);
    if (!u.data) return;
    launch(run, permute<T>, count, work.sorted, work.w, work.ranks, nullptr);
    dense_qr(run, work.sorted, work.tau);
    dense_form_q(run, work.sorted, work.tau, u, nullptr);
    launch(run, match_signs<T>, count, u, work.sorted);
}

} // namespace

int64_t dense_spectrum_work_size(int rows, int columns) {
    constexpr int figures_and_padding = 40, for_each_column = 4;
    return (2 * int64_t(rows) + columns + for_each_column) * columns + figures_and_padding;
}

void dense_eigen(call *run, matrix lower, void *values, matrix vectors, void *work) {
    if (!lower.rows) return;
    with_type(run, [&](auto zero) {
        eigen<decltype(zero)>(run, lower, values, vectors, {work, lower.rows, lower.rows});
    });
}

void dense_singular(call *run, matrix a, void *values, matrix u, matrix vt, void *work) {
    if (!a.columns) return;
    with_type(run, [&](auto zero) {
        singular<decltype(zero)>(run, a, values, u, vt, {work, a.rows, a.columns});
    });
}
