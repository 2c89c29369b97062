// Householder reflectors I - tau v v^H, stored as LAPACK stores them: v's leading 1 is implied.
#include "libraries/cusolver/kernel.cuh"

namespace {

template <class T> __global__ void __launch_bounds__(threads) make_reflector(View<T> x, T *tau) {
    using Wide = typename T::Wide;
    Wide alpha = x.at(0, 0);
    double rest = 0;
    EACH (row, 1, x.rows) rest += Wide(x.at(row, 0)).square();
    rest = block_sum(rest);
    if (rest == 0 && alpha.im == 0) {
        if (threadIdx.x == 0) *tau = T(0);
        return;
    }
    Wide beta = -copysign(sqrt(alpha.square() + rest), alpha.re);
    EACH (row, 1, x.rows) x.at(row, 0) = Wide(x.at(row, 0)) / (alpha - beta);
    if (threadIdx.x == 0) *tau = (beta - alpha) / beta, x.at(0, 0) = beta;
}

// A block for each column of c.
template <class T>
__global__ void __launch_bounds__(threads)
    reflect(View<T> v, const T *tau, bool is_adjoint, View<T> c) {
    int column = blockIdx.x;
    T product = 0;
    EACH (row, 0, c.rows) product = product + (row ? v(row, 0).conjugate() : T(1)) * c(row, column);
    product = block_sum(product) * (is_adjoint != v.is_conjugate ? tau->conjugate() : *tau);
    EACH (row, 0, c.rows) c.at(row, column) = c(row, column) - (row ? v(row, 0) : T(1)) * product;
}

template <class T> void apply(call *run, View<T> v, const T *tau, bool is_adjoint, View<T> c) {
    for (int i = 0; i < v.columns; i++) {
        int k = is_adjoint ? i : v.columns - 1 - i;
        launch(run, reflect<T>, c.columns, v.part(k, k), tau + k, is_adjoint, c.part(k, 0));
    }
}

} // namespace

void dense_qr(call *run, matrix a, void *tau) {
    with_type(run, [&](auto zero) {
        using T = decltype(zero);
        for (int k = 0; k < min(a.rows, a.columns); k++) {
            View<T> rest = View<T>(a).part(k, k);
            T *own = static_cast<T *>(tau) + k;
            launch(run, make_reflector<T>, 1, rest, own);
            apply(run, rest.part(0, 0, -1, 1), own, true, rest.part(0, 1));
        }
    });
}

void dense_apply_q(call *run, matrix reflectors, const void *tau, bool is_adjoint, matrix c) {
    with_type(run, [&](auto zero) {
        using T = decltype(zero);
        apply<T>(run, reflectors, static_cast<const T *>(tau), is_adjoint, c);
    });
}

void dense_form_q(call *run, matrix reflectors, const void *tau, matrix q, void *work) {
    with_type(run, [&](auto zero) {
        using T = decltype(zero);
        if (reflectors.data == q.data) {
            View<T> copy(work, reflectors.rows, reflectors.columns);
            launch(run, assign<T>, copy.columns, copy, reflectors);
            reflectors = copy;
        }
        launch(run, assign<T>, q.columns, q, matrix{});
    });
    dense_apply_q(run, reflectors, tau, false, q);
}
