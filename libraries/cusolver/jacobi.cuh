// One-sided Jacobi: pairs of columns are rotated until all are orthogonal. A sweep is a round-robin
// tournament among the columns. All sweeps take one launch, which decides by itself when to stop:
// a block takes the next pair, and waits for the round before. Pairs are handed out in order, so
// what it waits for has always started.
#pragma once

#include "libraries/cusolver/kernel.cuh"

#include <limits>

struct Progress {
    double norm; // Frobenius's, of the input
    unsigned long long pairs_taken, pairs_done;
    int rotating_sweeps; // up to the last that rotated anything
};

template <class T> constexpr double EPSILON = std::numeric_limits<RealOf<T>>::epsilon();

inline int pairs_among(int columns) { return parts(columns, 2); }

template <class T> INLINE double column_square(View<T> a, int column) {
    double sum = 0;
    EACH (row, 0, a.rows) sum += square(convert<WideOf<T>>(a.at(row, column)));
    return sum;
}

template <class T> INLINE void begin_sweeps(View<T> a, View<Progress> progress) {
    double sum = 0;
    for (int column = 0; column < a.columns; column++) sum += column_square(a, column);
    sum = sum_of_block(sum);
    if (threadIdx.x == 0) progress.at(0) = {sqrt(sum), 0, 0, 0};
}

template <class T> INLINE void rotate_columns(View<T> a, int p, int q, RealOf<T> cosine, T sine) {
    EACH (row, 0, a.rows) {
        T x = a.at(row, p), y = a.at(row, q);
        a.at(row, p) = x * cosine - conjugate(sine) * y;
        a.at(row, q) = sine * x + y * cosine;
    }
}

struct Rotation {
    bool is_made;
    double skew; // an estimate of the off-diagonal element that the pair stood for
};

template <class T> INLINE Rotation rotate_pair(View<T> w, View<T> v, int p, int q, double norm) {
    using Wide = WideOf<T>;
    struct Sums {
        double p, q;
        Wide cross;
        INLINE Sums operator+(Sums b) const { return {p + b.p, q + b.q, cross + b.cross}; }
    } sums = {};
    EACH (row, 0, w.rows) {
        Wide x = convert<Wide>(w.at(row, p)), y = convert<Wide>(w.at(row, q));
        sums = sums + Sums{square(x), square(y), conjugate(x) * y};
    }
    sums = sum_of_block(sums);

    double size = hypot(real(sums.cross), imaginary(sums.cross));
    double lengths[] = {sqrt(sums.p), sqrt(sums.q)};
    double skew = size ? size / (lengths[0] + lengths[1]) : 0;
    // A column far below the rounding errors of the whole would be rotated for ever.
    if (!(size > 2 * EPSILON<T> * lengths[0] * lengths[1]) ||
        fmin(lengths[0], lengths[1]) < norm * EPSILON<T> / 1024)
        return {false, skew};
    double ratio = (sums.q - sums.p) / (2 * size);
    double tangent = copysign(1.0, ratio) / (fabs(ratio) + hypot(1.0, ratio));
    double cosine = 1 / sqrt(1 + tangent * tangent);
    T sine = convert<T>(sums.cross * (cosine * tangent / size));
    rotate_columns(w, p, q, cosine, sine);
    if (v.data) rotate_columns(v, p, q, cosine, sine);
    return {true, skew};
}

struct Turn {
    int sweep, round, pair; // the sweep is -1 when no more are needed
};

INLINE Turn wait_for_turn(Progress *progress, int pairs, int max_sweeps) {
    const volatile Progress *seen = progress;
    const unsigned long long ticket = atomicAdd(&progress->pairs_taken, 1), round = ticket / pairs;
    const int sweep = round / (2 * pairs - 1);
    if (sweep >= max_sweeps) return {-1, 0, 0};
    while (seen->pairs_done < round * pairs) __nanosleep(100);
    __threadfence();
    if (seen->rotating_sweeps >= sweep)
        return {sweep, int(round % (2 * pairs - 1)), int(ticket % pairs)};
    atomicAdd(&progress->pairs_done, 1); // for those who wait behind this turn
    return {-1, 0, 0};
}

// `skews` gets the squares of the last sweep, summed for each place in the rounds.
template <class T>
INLINE void run_sweeps(View<T> w, View<T> v, View<Progress> state, View<double> skews,
                       int max_sweeps) {
    __shared__ Turn shared;
    Progress *progress = &state.at(0);
    const int players = 2 * skews.rows - 1;
    for (bool has_worked = false;; has_worked = true) {
        if (threadIdx.x == 0) {
            if (has_worked) atomicAdd(&progress->pairs_done, 1);
            shared = wait_for_turn(progress, skews.rows, max_sweeps);
        }
        __syncthreads();
        const Turn turn = shared;
        if (turn.sweep < 0) return;
        __threadfence();
        const int p = (turn.round + turn.pair) % players;
        const int q = turn.pair ? (turn.round + players - turn.pair) % players : players;
        const Rotation made = q < w.columns ? rotate_pair(w, v, p, q, progress->norm) : Rotation{};
        if (threadIdx.x == 0) {
            skews.at(turn.pair) = (turn.round ? skews.at(turn.pair) : 0) + made.skew * made.skew;
            if (made.is_made) atomicMax(&progress->rotating_sweeps, turn.sweep + 1);
        }
        __threadfence();
        __syncthreads();
    }
}

INLINE void end_sweeps(View<Progress> state, View<double> skews, jacobi limits, View<int> info,
                       int failure) {
    const Progress progress = state.at(0);
    double sum = 0;
    EACH (pair, 0, skews.rows) sum += skews.at(pair);
    const double residual = sqrt(2 * sum_of_block(sum));
    if (progress.rotating_sweeps == limits.max_sweeps &&
        residual > limits.tolerance * progress.norm)
        report_failure(info, failure);
    if (threadIdx.x == 0 && limits.report)
        *limits.report = {residual, min(progress.rotating_sweeps + 1, limits.max_sweeps)};
}

// After begin_sweeps. The rotations are also applied to `v`, if it has data.
template <class T>
void orthogonalise(call *run, View<T> w, View<T> v, View<Progress> progress, View<double> skews,
                   jacobi limits) {
    constexpr int BLOCKS_TO_FILL_A_GPU = 1024;
    const int blocks = min(skews.rows, int(parts(BLOCKS_TO_FILL_A_GPU, run->batch)));
    launch_each<run_sweeps<T>>(run, blocks_of(blocks, w.rows), w, v, progress, skews,
                               limits.max_sweeps);
    launch_each<end_sweeps>(run, blocks_of(1, skews.rows), progress, skews, limits, info_of(run),
                            w.columns + 1);
}
