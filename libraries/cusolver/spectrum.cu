// Singular values are the lengths of the columns that Jacobi's rotations leave. A Hermitian matrix
// is shifted to be positive definite, so that they are its eigenvalues.
#include "libraries/common/workspace.cuh"
#include "libraries/cusolver/jacobi.cuh"

namespace {

template <class T> struct Work {
    Workspace space;
    int batch;
    View<Progress> progress;
    View<double> skews, lengths;
    View<int> places, selected;
    View<T> w, sorted, v, tau; // the last three are empty for eigenvalues

    // The area need only be aligned as a T is.
    Work(void *area, int rows, int columns, int batch, bool is_singular)
        : space{area, Workspace::ALIGNMENT - uintptr_t(area) % Workspace::ALIGNMENT}, batch(batch),
          progress(take<Progress>(1)), skews(take<double>(pairs_among(columns))),
          lengths(take<double>(columns)), places(take<int>(columns)), selected(take<int>(1)),
          w(take<T>(rows, columns)), sorted(take<T>(rows, is_singular * columns)),
          v(take<T>(columns, is_singular * columns)), tau(take<T>(is_singular * columns)) {}

    template <class Element> View<Element> take(int rows, int columns = 1) {
        return {space.take<Element>(int64_t(rows) * columns * batch), rows, columns};
    }
};

size_t work_size(cudaDataType type, int rows, int columns, int batch, bool is_singular) {
    return in_type_of(type, [&](auto zero) {
        return Work<decltype(zero)>(nullptr, rows, columns, batch, is_singular).space.size;
    });
}

template <class Real> INLINE Real shift_of(View<Progress> progress) {
    return progress.at(0).norm ? 1.25 * progress.at(0).norm : 1;
}

template <class T> INLINE void shift(View<T> a, View<Progress> progress) {
    EACH (i, 0, a.rows) a.at(i, i) = a.at(i, i) + make<T>(shift_of<RealOf<T>>(progress));
}

template <class T> INLINE void find_lengths(View<T> w, View<double> lengths) {
    double sum = sum_of_block(column_square(w, blockIdx.x));
    if (threadIdx.x == 0) lengths.at(blockIdx.x) = sqrt(sum);
}

// Gives each column its place in the result, or -1. Eigenvalues, which are `shifted`, rise;
// singular values fall.
template <class Real>
INLINE void rank_columns(View<double> lengths, View<Progress> shifted, selection wanted,
                         View<int> places, View<int> selected, View<Real> values) {
    int own = blockIdx.x * blockDim.x + threadIdx.x, rank = 0;
    if (own >= lengths.rows) return;
    const Real shift = shifted.data ? shift_of<Real>(shifted) : 0;
    auto value = [&](int i) { return Real(lengths.at(i) - shift); };
    // By their bits, so that a NaN has a place too.
    auto key = [&](int i) {
        return __double_as_longlong(fabs(lengths.at(i))) * (shifted.data ? 1 : -1);
    };
    if (wanted.is_by_value) wanted.first = wanted.end = 0;
    for (int other = 0; other < lengths.rows; other++) {
        rank += key(other) < key(own) || (key(other) == key(own) && other < own);
        if (wanted.is_by_value)
            wanted.first += value(other) <= wanted.low, wanted.end += value(other) <= wanted.high;
    }
    const bool is_wanted = rank >= wanted.first && rank < wanted.end;
    places.at(own) = is_wanted ? rank - wanted.first : -1;
    if (is_wanted) values.at(rank - wanted.first) = value(own);
    if (own == 0) selected.at(0) = wanted.end - wanted.first;
}

// With `lengths`, the columns are normalised too.
template <class T>
INLINE void permute(View<T> to, View<T> from, View<int> places, View<double> lengths) {
    const int column = blockIdx.x, place = places.at(column);
    if (place < 0) return;
    const RealOf<T> scale = lengths.data ? 1 / lengths.at(column) : 1;
    EACH (row, 0, to.rows)
        to.at(row, place) = conjugate_if(to.is_conjugate, from(row, column) * scale);
}

// The diagonal of R is real, but may be negative.
template <class T> INLINE void match_signs(View<T> u, View<T> r) {
    int column = blockIdx.x;
    if (real(r.at(column, column)) < 0)
        EACH (row, 0, u.rows) u.at(row, column) = u.at(row, column) * RealOf<T>(-1);
}

template <class T>
void find_values(call *run, const Work<T> &work, View<Progress> shifted, selection wanted,
                 void *values) {
    const int count = work.w.columns;
    launch_each<find_lengths<T>>(run, block_per_column(work.w), work.w, work.lengths);
    launch_each<rank_columns<RealOf<T>>>(run, blocks_of(parts(count, THREADS), count), work.lengths,
                                         shifted, wanted, work.places, work.selected,
                                         View<RealOf<T>>(values, count));
}

template <class T>
void arrange(call *run, const Work<T> &work, matrix to, View<T> from, matrix lengths = {}) {
    if (to.data)
        launch_each<permute<T>>(run, block_per_column(from), View<T>(to), from, work.places,
                                View<double>(lengths));
}

template <class T> void eigen(call *run, const eigenproblem &problem, const Work<T> &work) {
    const Grid one_block = blocks_of(1, work.w.rows);
    dense_copy(run, {problem.lower, REGION_HERMITIAN}, work.w);
    launch_each<begin_sweeps<T>>(run, one_block, work.w, work.progress);
    launch_each<shift<T>>(run, one_block, work.w, work.progress);
    orthogonalise<T>(run, work.w, matrix{}, work.progress, work.skews, problem.jacobi);
    find_values(run, work, work.progress, problem.selection, problem.values);
    arrange(run, work, problem.vectors, work.w, work.lengths);
}

// U comes from a QR factorisation, which also completes it where the rank falls short.
template <class T> void singular(call *run, const singular_problem &problem, const Work<T> &work) {
    const View<T> v = problem.v.data ? work.v : View<T>(matrix{});
    dense_copy(run, {problem.a, REGION_ALL}, work.w);
    launch_each<begin_sweeps<T>>(run, blocks_of(1, work.w.rows), work.w, work.progress);
    launch_each<set_identity<T>>(run, block_per_column(v), v);
    orthogonalise(run, work.w, v, work.progress, work.skews, problem.jacobi);
    find_values(run, work, matrix{}, {false, 0, work.w.columns, 0, 0}, problem.values);
    arrange(run, work, problem.v, v);
    if (!problem.u.data) return;
    arrange(run, work, work.sorted, work.w);
    dense_qr(run, work.sorted, work.tau.data);
    dense_form_q(run, work.sorted, work.tau.data, problem.u, nullptr);
    launch_each<match_signs<T>>(run, block_per_column(work.sorted), View<T>(problem.u),
                                work.sorted);
}

} // namespace

size_t dense_eigen_work_size(cudaDataType type, int order, int batch) {
    return work_size(type, order, order, batch, false);
}

const int *dense_eigen(call *run, const eigenproblem *problem, void *area) {
    return in_type_of(run->type, [&](auto zero) {
        const int order = problem->lower.rows;
        const Work<decltype(zero)> work(area, order, order, run->batch, false);
        if (order && run->batch) eigen(run, *problem, work);
        return static_cast<const int *>(work.selected.data);
    });
}

size_t dense_singular_work_size(cudaDataType type, int rows, int columns, int batch) {
    return work_size(type, rows, columns, batch, true);
}

void dense_singular(call *run, const singular_problem *problem, void *area) {
    const matrix &a = problem->a;
    if (!a.columns || !run->batch) return;
    in_type_of(run->type, [&](auto zero) {
        singular<decltype(zero)>(run, *problem, {area, a.rows, a.columns, run->batch, true});
    });
}
