// Householder reflectors I - tau v v^H, stored as LAPACK stores them: v's leading 1 is implied.
#include "libraries/cusolver/kernel.cuh"

namespace {

template <class T> INLINE void make_reflector(View<T> x, View<T> tau) {
    using Wide = WideOf<T>;
    Wide alpha = convert<Wide>(x.at(0));
    double rest = 0;
    EACH (row, 1, x.rows) rest += square(convert<Wide>(x.at(row)));
    rest = sum_of_block(rest);
    if (rest == 0 && imaginary(alpha) == 0) {
        if (threadIdx.x == 0) tau.at(0) = T{};
        return;
    }
    Wide beta = make<Wide>(-copysign(sqrt(square(alpha) + rest), real(alpha)));
    EACH (row, 1, x.rows) x.at(row) = convert<T>(convert<Wide>(x.at(row)) / (alpha - beta));
    if (threadIdx.x == 0) tau.at(0) = convert<T>((beta - alpha) / beta), x.at(0) = convert<T>(beta);
}

template <class T> INLINE void reflect(View<T> v, View<T> tau, bool is_adjoint, View<T> c) {
    int column = blockIdx.x;
    auto element = [&](int row) { return row ? v(row) : make<T>(1); };
    T product = {};
    EACH (row, 0, c.rows) product = product + conjugate(element(row)) * c(row, column);
    product = sum_of_block(product) * conjugate_if(is_adjoint != v.is_conjugate, tau.at(0));
    EACH (row, 0, c.rows) c.at(row, column) = c(row, column) - element(row) * product;
}

template <class T> void apply(call *run, View<T> v, View<T> tau, bool is_adjoint, View<T> c) {
    for (int i = 0; i < v.columns; i++) {
        int k = is_adjoint ? i : v.columns - 1 - i;
        View<T> rest = c.part(k, 0);
        launch_each<reflect<T>>(run, block_per_column(rest), v.part(k, k), tau.part(k, 0),
                                is_adjoint, rest);
    }
}

template <class T> void qr(call *run, View<T> a, View<T> tau) {
    for (int k = 0; k < tau.rows; k++) {
        View<T> column = a.part(k, k, -1, 1);
        launch_each<make_reflector<T>>(run, block_per_column(column), column, tau.part(k, 0));
        apply(run, column, tau.part(k, 0), true, a.part(k, k + 1));
    }
}

} // namespace

void dense_qr(call *run, matrix a, void *tau) {
    in_type_of(run->type,
               [&](auto zero) { qr<decltype(zero)>(run, a, {tau, min(a.rows, a.columns)}); });
}

void dense_apply_q(call *run, matrix reflectors, const void *tau, bool is_adjoint, matrix c) {
    in_type_of(run->type, [&](auto zero) {
        apply<decltype(zero)>(run, reflectors, {tau, reflectors.columns}, is_adjoint, c);
    });
}

void dense_form_q(call *run, matrix reflectors, const void *tau, matrix q, void *work) {
    if (reflectors.data == q.data) {
        matrix copy = matrix_packed(work, reflectors.rows, reflectors.columns);
        dense_copy(run, {reflectors, REGION_ALL}, copy);
        reflectors = copy;
    }
    in_type_of(run->type, [&](auto zero) {
        using T = decltype(zero);
        launch_each<set_identity<T>>(run, block_per_column(q), View<T>(q));
    });
    dense_apply_q(run, reflectors, tau, false, q);
}
