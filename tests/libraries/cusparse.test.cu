// cuSPARSE against dense arithmetic on the host. The values are small integers, so sums are exact.
// RUN: nvcc -arch=sm_86 %s -lcusparse -o program
// RUN: for gpu in $GPUS; do CARMINE_EMULATE=$gpu ./program; done
#include "../harness/check.h"

#include <algorithm>
#include <complex>
#include <cusparse.h>
#include <vector>

#define OK(...) CHECK((__VA_ARGS__) == 0)

using Number = std::complex<double>;
constexpr cudaDataType kType = CUDA_C_64F;
const cusparseOperation_t kPlain = CUSPARSE_OPERATION_NON_TRANSPOSE,
                          kOperations[] = {kPlain, CUSPARSE_OPERATION_TRANSPOSE,
                                           CUSPARSE_OPERATION_CONJUGATE_TRANSPOSE};
const cusparseFormat_t kFormats[] = {CUSPARSE_FORMAT_CSR, CUSPARSE_FORMAT_CSC, CUSPARSE_FORMAT_COO};
const Number kAlpha(2, -1), kBeta(-1, 1), kZero;
cusparseHandle_t handle;

template <class T = char> T *allocate(size_t count) {
    T *memory;
    OK(cudaMallocManaged(&memory, count * sizeof(T) + 1));
    return memory;
}

template <class T> T *copy_of(const std::vector<T> &values) {
    T *memory = allocate<T>(values.size());
    std::copy(values.begin(), values.end(), memory);
    return memory;
}

struct Dense {
    Dense(int rows, int columns, int percent_filled, bool by_row = true)
        : rows(rows), columns(columns), by_row(by_row), leading((by_row ? columns : rows) + 3) {
        values = allocate<Number>(leading * (by_row ? rows : columns));
        for (int i = 0; i < rows * columns; i++)
            at(i / columns, i % columns) =
                rand() % 100 < percent_filled ? Number(1 + rand() % 3, rand() % 3 - 1) : -0.0;
        OK(cusparseCreateDnMat(&descriptor, rows, columns, leading, values, kType,
                               by_row ? CUSPARSE_ORDER_ROW : CUSPARSE_ORDER_COL));
    }

    Number &at(int row, int column) const {
        return values[by_row ? row * leading + column : column * leading + row];
    }

    Dense operated(cusparseOperation_t operation) const {
        Dense result(operation ? columns : rows, operation ? rows : columns, 0, !by_row);
        for (int i = 0; i < rows; i++)
            for (int j = 0; j < columns; j++)
                (operation ? result.at(j, i) : result.at(i, j)) =
                    operation == kOperations[2] ? conj(at(i, j)) : at(i, j);
        return result;
    }

    // Whether this is alpha a b + beta c.
    bool is_product(Number alpha, const Dense &a, const Dense &b, Number beta,
                    const Dense &c) const {
        OK(cudaDeviceSynchronize());
        for (int i = 0; i < rows * columns; i++) {
            Number sum;
            for (int k = 0; k < a.columns; k++) sum += a.at(i / columns, k) * b.at(k, i % columns);
            if (!(abs(alpha * sum + beta * c.at(i / columns, i % columns) -
                      at(i / columns, i % columns)) < 1e-9))
                return false;
        }
        return true;
    }

    int rows, columns;
    bool by_row;
    int leading;
    Number *values;
    cusparseDnMatDescr_t descriptor;
};

template <class Index> struct Sparse {
    static constexpr auto kIndex = sizeof(Index) == 4 ? CUSPARSE_INDEX_32I : CUSPARSE_INDEX_64I;

    Sparse(const Dense &from, cusparseFormat_t format, int base) {
        const Dense lines = from.operated(format == CUSPARSE_FORMAT_CSC ? kOperations[1] : kPlain);
        std::vector<Index> starts{Index(base)}, outers, inners;
        std::vector<Number> entries;
        for (int i = 0; i < lines.rows; starts.push_back(base + entries.size()), i++)
            for (int j = 0; j < lines.columns; j++)
                if (lines.at(i, j) != kZero)
                    outers.push_back(i + base), inners.push_back(j + base),
                        entries.push_back(lines.at(i, j));
        outer_count = format == CUSPARSE_FORMAT_COO ? entries.size() : starts.size(),
        count = entries.size();
        outer = copy_of(format == CUSPARSE_FORMAT_COO ? outers : starts), inner = copy_of(inners),
        values = copy_of(entries);
        const auto first = cusparseIndexBase_t(base);
        if (format == CUSPARSE_FORMAT_COO)
            OK(cusparseCreateCoo(&descriptor, from.rows, from.columns, count, outer, inner, values,
                                 kIndex, first, kType));
        else
            OK((format == CUSPARSE_FORMAT_CSR ? cusparseCreateCsr : cusparseCreateCsc)(
                &descriptor, from.rows, from.columns, count, outer, inner, values, kIndex, kIndex,
                first, kType));
    }

    void spoil() {
        std::fill_n(outer, outer_count, -1), std::fill_n(inner, count, -1),
            std::fill_n(values, count, 99);
    }

    bool operator==(const Sparse &other) const {
        OK(cudaDeviceSynchronize());
        return std::equal(outer, outer + outer_count, other.outer) &&
               std::equal(inner, inner + count, other.inner) &&
               std::equal(values, values + count, other.values);
    }

    int outer_count, count;
    Index *outer, *inner;
    Number *values;
    cusparseSpMatDescr_t descriptor;
};

template <class Index> void test_products(int rows, int depth, int columns, int filled) {
    for (auto format : kFormats) {
        for (auto op_a : kOperations) {
            const auto op_b = kOperations[rand() % 3];
            const Dense a(rows, depth, filled), b(depth, columns, 90, rand() % 2),
                c(rows, columns, 90, rand() % 2), result = c.operated(kPlain);
            const Sparse<Index> stored(a.operated(op_a), format, rand() % 2);
            OK(cusparseSpMM(handle, op_a, op_b, &kAlpha, stored.descriptor,
                            b.operated(op_b).descriptor, &kBeta, result.descriptor, kType,
                            format == CUSPARSE_FORMAT_COO && rand() % 2 ? CUSPARSE_SPMM_COO_ALG2
                                                                        : CUSPARSE_SPMM_ALG_DEFAULT,
                            nullptr));
            CHECK(result.is_product(kAlpha, a, b, kBeta, c));
        }
    }
}

// Halves summed in floats, a transposed matrix, scalars on the device, an old NaN, and a graph.
void test_mixed_vector_product() {
    __half *y = copy_of<__half>({NAN, NAN, NAN});
    cusparseSpMatDescr_t a;
    cusparseDnVecDescr_t in, out;
    OK(cusparseCreateCsr(&a, 2, 3, 3, copy_of<int>({0, 2, 3}), copy_of<int>({0, 2, 2}),
                         copy_of<__half>({1.f, 2.f, 3.f}), CUSPARSE_INDEX_32I, CUSPARSE_INDEX_32I,
                         CUSPARSE_INDEX_BASE_ZERO, CUDA_R_16F));
    OK(cusparseCreateDnVec(&in, 2, copy_of<__half>({4.f, 5.f}), CUDA_R_16F));
    OK(cusparseCreateDnVec(&out, 3, y, CUDA_R_16F));
    float *scalars = copy_of<float>({0, 0});
    size_t size;
    CHECK(cusparseSpMV_bufferSize(handle, kPlain, scalars, a, in, scalars + 1, out, CUDA_R_32F, {},
                                  &size) == CUSPARSE_STATUS_INVALID_VALUE);
    CHECK(cusparseSpMV_bufferSize(handle, kOperations[1], scalars, a, in, scalars + 1, out,
                                  CUDA_R_64F, {}, &size) == CUSPARSE_STATUS_NOT_SUPPORTED);
    OK(cusparseSpMV_bufferSize(handle, kOperations[1], scalars, a, in, scalars + 1, out, CUDA_R_32F,
                               {}, &size));
    void *buffer = allocate(size);
    cudaStream_t stream;
    cudaGraph_t graph;
    cudaGraphExec_t ready;
    OK(cudaStreamCreate(&stream) || cusparseSetStream(handle, stream) ||
       cusparseSetPointerMode(handle, CUSPARSE_POINTER_MODE_DEVICE));
    OK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
    OK(cusparseSpMV(handle, kOperations[1], scalars, a, in, scalars + 1, out, CUDA_R_32F, {},
                    buffer));
    OK(cudaStreamEndCapture(stream, &graph) || cudaGraphInstantiate(&ready, graph, 0));
    scalars[0] = 2;
    OK(cudaGraphLaunch(ready, stream) || cudaStreamSynchronize(stream));
    CHECK(float(y[0]) == 8 && float(y[1]) == 0 && float(y[2]) == 46);
    OK(cusparseSetPointerMode(handle, CUSPARSE_POINTER_MODE_HOST));
}

void test_sparse_vectors() {
    float *y = copy_of<float>({1, 2, 3, 4}), *packed = copy_of<float>({0, 0}), alpha = 10, beta = 2;
    cusparseSpVecDescr_t x;
    cusparseDnVecDescr_t full;
    OK(cusparseCreateSpVec(&x, 4, 2, copy_of<int>({2, 4}), packed, CUSPARSE_INDEX_32I,
                           CUSPARSE_INDEX_BASE_ONE, CUDA_R_32F));
    OK(cusparseCreateDnVec(&full, 4, y, CUDA_R_32F));
    OK(cusparseGather(handle, full, x) || cusparseAxpby(handle, &alpha, x, &beta, full) ||
       cudaDeviceSynchronize());
    CHECK(y[0] == 2 && y[1] == 24 && y[2] == 6 && y[3] == 48);
    OK(cusparseScatter(handle, x, full) || cudaDeviceSynchronize());
    CHECK(y[0] == 2 && y[1] == 2 && y[2] == 6 && y[3] == 4);
}

void test_sparse_product(int rows, int depth, int columns, int filled) {
    Dense a(rows, depth, filled), b(depth, columns, filled), c(rows, columns, 50);
    const Sparse<int> left(a, kFormats[0], 0), right(b, kFormats[0], 1);
    cusparseSpMatDescr_t result = Sparse<int>(Dense(rows, columns, 0), kFormats[0], 1).descriptor;
    cusparseSpGEMMDescr_t plan;
    size_t size;
    OK(cusparseSpGEMM_createDescr(&plan));
    auto step = [&](auto function, auto... more) {
        return function(handle, kPlain, kPlain, &kAlpha, left.descriptor, right.descriptor, &kZero,
                        result, kType, CUSPARSE_SPGEMM_DEFAULT, plan, more...);
    };
    for (auto function : {cusparseSpGEMM_workEstimation, cusparseSpGEMM_compute}) {
        OK(step(function, &size, nullptr));
        OK(step(function, &size, allocate(size)));
    }
    int64_t height, width, count;
    OK(cusparseSpMatGetSize(result, &height, &width, &count));
    OK(cusparseCsrSetPointers(result, allocate<int>(rows + 1), allocate<int>(count),
                              allocate<Number>(count)));
    OK(step(cusparseSpGEMM_copy) ||
       cusparseSparseToDense(handle, result, c.descriptor, {}, nullptr));
    CHECK(c.is_product(kAlpha, a, b, 0, c));
}

void test_solves(int order, int columns) {
    for (auto format : kFormats) {
        for (auto op_a : kOperations) {
            int upper = rand() % 2, unit = rand() % 2;
            const Dense a(order, order, 30), b(order, columns, 90), x(order, columns, 90, false);
            for (int i = 0; i < order * order; i++)
                a.at(i / order, i % order) =
                    i % (order + 1) ? a.at(i / order, i % order) / 64.0 : Number(2, 1);
            const Sparse<int> stored(a, format, rand() % 2);
            for (int i = 0; i < order; i++)
                for (int j = 0; j < order; j++)
                    if (i == j ? unit : upper == (i > j)) a.at(i, j) = i == j;
            cusparseSpSMDescr_t plan;
            size_t size;
            OK(cusparseSpMatSetAttribute(stored.descriptor, CUSPARSE_SPMAT_FILL_MODE, &upper,
                                         sizeof upper));
            OK(cusparseSpMatSetAttribute(stored.descriptor, CUSPARSE_SPMAT_DIAG_TYPE, &unit,
                                         sizeof unit) ||
               cusparseSpSM_createDescr(&plan));
            auto step = [&](auto function, auto... more) {
                return function(handle, op_a, kPlain, &kAlpha, stored.descriptor, b.descriptor,
                                x.descriptor, kType, CUSPARSE_SPSM_ALG_DEFAULT, plan, more...);
            };
            OK(step(cusparseSpSM_bufferSize, &size));
            OK(step(cusparseSpSM_analysis, allocate(size)) || step(cusparseSpSM_solve));
            CHECK(b.is_product(1.0 / kAlpha, a.operated(op_a), x, 0, b));
        }
    }
}

// The usual use: factorise, then solve with both triangles in place. With no zero entry it is
// exact.
void test_incomplete_lu(int order) {
    const Dense a(order, order, 100), b(order, 1, 100), x = b.operated(kPlain);
    for (int i = 0; i < order; i++) a.at(i, i) = 8 * order;
    const Sparse<int> lu(a, kFormats[0], 0);
    auto *values = reinterpret_cast<cuDoubleComplex *>(lu.values);
    cusparseMatDescr_t properties;
    csrilu02Info_t info;
    cusparseDnVecDescr_t vector;
    int size, pivot;
    OK(cusparseCreateMatDescr(&properties) || cusparseCreateCsrilu02Info(&info) ||
       cusparseCreateDnVec(&vector, order, x.values, kType));
    OK(cusparseZcsrilu02_bufferSize(handle, order, lu.count, properties, values, lu.outer, lu.inner,
                                    info, &size));
    void *buffer = allocate(size);
    OK(cusparseZcsrilu02_analysis(handle, order, lu.count, properties, values, lu.outer, lu.inner,
                                  info, {}, buffer));
    OK(cusparseZcsrilu02(handle, order, lu.count, properties, values, lu.outer, lu.inner, info, {},
                         buffer));
    CHECK(cusparseXcsrilu02_zeroPivot(handle, info, &pivot) == CUSPARSE_STATUS_SUCCESS &&
          pivot == -1);
    for (int upper = 0, unit = 1; upper < 2; upper++, unit--) {
        const Number one = 1;
        cusparseSpSVDescr_t plan;
        size_t bytes;
        OK(cusparseSpMatSetAttribute(lu.descriptor, CUSPARSE_SPMAT_FILL_MODE, &upper,
                                     sizeof upper));
        OK(cusparseSpMatSetAttribute(lu.descriptor, CUSPARSE_SPMAT_DIAG_TYPE, &unit, sizeof unit) ||
           cusparseSpSV_createDescr(&plan));
        OK(cusparseSpSV_bufferSize(handle, kPlain, &one, lu.descriptor, vector, vector, kType, {},
                                   plan, &bytes));
        OK(cusparseSpSV_analysis(handle, kPlain, &one, lu.descriptor, vector, vector, kType, {},
                                 plan, allocate(bytes)));
        OK(cusparseSpSV_solve(handle, kPlain, &one, lu.descriptor, vector, vector, kType, {},
                              plan));
    }
    CHECK(b.is_product(1, a, x, 0, b));
    std::fill_n(lu.values, lu.count, 1);
    OK(cusparseZcsrilu02(handle, order, lu.count, properties, values, lu.outer, lu.inner, info, {},
                         buffer));
    CHECK(cusparseXcsrilu02_zeroPivot(handle, info, &pivot) == CUSPARSE_STATUS_ZERO_PIVOT &&
          pivot == 1);
}

void test_conversions(int rows, int columns, int base) {
    const Dense a(rows, columns, 20, base);
    const auto first = cusparseIndexBase_t(base);
    size_t size;
    for (auto format : kFormats) {
        Sparse<int> result(a, format, base);
        result.spoil();
        OK(cusparseDenseToSparse_bufferSize(handle, a.descriptor, result.descriptor, {}, &size));
        void *buffer = allocate(size);
        OK(cusparseDenseToSparse_analysis(handle, a.descriptor, result.descriptor, {}, buffer) ||
           cusparseDenseToSparse_convert(handle, a.descriptor, result.descriptor, {}, buffer));
        CHECK(result == Sparse<int>(a, format, base));
    }
    Sparse<int> csr(a, kFormats[0], base), csc(a, kFormats[1], base), coo(a, kFormats[2], base);
    auto transpose = [&](auto function, auto last) {
        return function(handle, rows, columns, csr.count, csr.values, csr.outer, csr.inner,
                        csc.values, csc.outer, csc.inner, kType, CUSPARSE_ACTION_NUMERIC, first,
                        CUSPARSE_CSR2CSC_ALG1, last);
    };
    csc.spoil();
    OK(transpose(cusparseCsr2cscEx2_bufferSize, &size));
    OK(transpose(cusparseCsr2cscEx2, allocate(size)));
    CHECK(csc == Sparse<int>(a, kFormats[1], base));

    // By column, the entries come in CSC's order; by row again, back in their own.
    int *order = allocate<int>(coo.count);
    OK(cusparseXcoosort_bufferSizeExt(handle, rows, columns, coo.count, coo.outer, coo.inner,
                                      &size) ||
       cusparseCreateIdentityPermutation(handle, coo.count, order));
    OK(cusparseXcoosortByColumn(handle, rows, columns, coo.count, coo.outer, coo.inner, order,
                                allocate(size)) ||
       cudaDeviceSynchronize());
    for (int i = 0; i < coo.count; i++)
        CHECK(coo.outer[i] == csc.inner[i] && coo.values[order[i]] == csc.values[i]);
    OK(cusparseXcoosortByRow(handle, rows, columns, coo.count, coo.outer, coo.inner, order,
                             allocate(size)) ||
       cudaDeviceSynchronize());
    for (int i = 0; i < coo.count; i++) CHECK(order[i] == i && coo.inner[i] == csr.inner[i]);

    cusparseMatDescr_t properties;
    OK(cusparseCreateMatDescr(&properties) || cusparseSetMatIndexBase(properties, first));
    for (int row = 0; row < rows; row++)
        std::reverse(csr.inner + csr.outer[row] - base, csr.inner + csr.outer[row + 1] - base);
    std::fill_n(csr.outer, rows + 1, -1);
    OK(cusparseXcoo2csr(handle, coo.outer, coo.count, rows, csr.outer, first));
    OK(cusparseXcsrsort(handle, rows, columns, csr.count, properties, csr.outer, csr.inner, order,
                        allocate(size)));
    CHECK(csr == Sparse<int>(a, kFormats[0], base));
    for (int row = 0; row < rows; row++)
        std::reverse(order + csr.outer[row] - base, order + csr.outer[row + 1] - base);
    for (int i = 0; i < csr.count; i++) CHECK(order[i] == i);
}

// Row r holds the blocks whose column is a multiple of r + 1. The mask then keeps the even rows.
void test_block_products(int rows, int columns, int size, cusparseDirection_t order, int base) {
    Dense a(rows * size, columns * size, 0);
    const Dense x(1, columns * size, 100), y(1, rows * size, 100);
    std::vector<int> starts{base}, indices, mask;
    std::vector<Number> values;
    for (int row = 0; row < rows; row++) {
        for (int column = 0; column < columns; column += row + 1) {
            indices.push_back(column + base);
            for (int i = 0; i < size * size; i++) {
                const int down = order ? i % size : i / size, across = order ? i / size : i % size;
                values.emplace_back(rand() % 5, rand() % 3);
                a.at(row * size + down, column * size + across) = values.back();
            }
        }
        starts.push_back(indices.size() + base);
        if (row % 2 == 0) mask.push_back(row + base);
    }
    cusparseMatDescr_t properties;
    OK(cusparseCreateMatDescr(&properties) ||
       cusparseSetMatIndexBase(properties, cusparseIndexBase_t(base)));
    auto z = [](const Number *number) { return (cuDoubleComplex *)number; };
    const Dense all = y.operated(kPlain).operated(kPlain),
                some = y.operated(kPlain).operated(kPlain);
    const int *offsets = copy_of(starts);
    OK(cusparseZbsrmv(handle, order, kPlain, rows, columns, indices.size(), z(&kAlpha), properties,
                      z(copy_of(values)), offsets, copy_of(indices), size, z(x.values), z(&kBeta),
                      z(all.values)));
    OK(cusparseZbsrxmv(handle, order, kPlain, mask.size(), rows, columns, indices.size(),
                       z(&kAlpha), properties, z(copy_of(values)), copy_of(mask), offsets,
                       offsets + 1, copy_of(indices), size, z(x.values), z(&kBeta),
                       z(some.values)));
    CHECK(all.is_product(kAlpha, x, a.operated(kOperations[1]), kBeta, y));
    for (int i = 0; i < rows * size; i++) CHECK(some.at(0, i) == (i / size % 2 ? y : all).at(0, i));
    CHECK(cusparseZbsrmv(handle, order, kOperations[1], 0, 0, 0, z(&kAlpha), properties, nullptr,
                         nullptr, nullptr, size, nullptr, z(&kBeta),
                         nullptr) == CUSPARSE_STATUS_NOT_SUPPORTED);
}

int main() {
    OK(cusparseCreate(&handle));
    test_products<int>(37, 90, 1, 80);
    test_products<int64_t>(19, 23, 35, 20);
    test_products<int>(5, 7, 3, 0);
    test_products<int>(0, 4, 2, 50);
    test_block_products(7, 9, 3, CUSPARSE_DIRECTION_ROW, 0);
    test_block_products(4, 3, 5, CUSPARSE_DIRECTION_COLUMN, 1);
    test_sparse_vectors();
    test_sparse_product(31, 45, 29, 15);
    test_sparse_product(3, 4, 5, 0);
    test_solves(41, 2);
    test_incomplete_lu(35);
    test_conversions(300, 9, 0);
    test_conversions(7, 70, 1);
    test_mixed_vector_product();
    OK(cusparseDestroy(handle));
}
