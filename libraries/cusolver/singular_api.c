/* The entry points for singular values. */
#include "libraries/cusolver/entry.h"

static int smaller(int a, int b) { return a < b ? a : b; }

static struct matrix made_tall(struct matrix a) {
    return a.rows < a.columns ? matrix_adjoint(a) : a;
}

static size_t work_size(cudaDataType type, struct matrix a, int batch) {
    if (!type_is_standard(type) || !is_sound(a) || batch < 0) return NO_SIZE;
    return dense_singular_work_size(type, made_tall(a).rows, made_tall(a).columns, batch);
}

static cusolverStatus_t decompose(cusolverDnHandle_t handle, cudaDataType type,
                                  struct singular_problem problem, int batch, void *work,
                                  size_t size, int *info) {
    size_t needed = work_size(type, problem.a, batch);
    VALID(needed != NO_SIZE && size >= needed && is_sound(problem.u) && is_sound(problem.v));
    if (problem.a.rows < problem.a.columns) {
        struct matrix u = problem.u;
        problem.a = made_tall(problem.a), problem.u = problem.v, problem.v = u;
    }
    struct call call = begin(handle, type, batch, info);
    dense_singular(&call, &problem, work);
    return end(&call);
}

/* Where a job puts its vectors: 'A'll or 'S'ome in their own matrix, 'O'ver the input, or 'N'one.
 */
static struct matrix destination(int job, struct matrix own, struct matrix input) {
    if (job == 'A' || job == 'S') return own;
    return job == 'O' ? input : (struct matrix){.rows = job == 'N' ? 0 : -1};
}

/* Its `v` is the adjoint. */
static cusolverStatus_t gesvd(cusolverDnHandle_t handle, cudaDataType type,
                              struct singular_problem problem, void *work, size_t size, int *info) {
    VALID(problem.a.rows >= problem.a.columns && is_sound(problem.v) &&
          (!problem.u.data || problem.u.data != problem.v.data));
    problem.v = matrix_adjoint(problem.v);
    return decompose(handle, type, problem, 1, work, size, info);
}

static cusolverStatus_t gesvdj(cusolverDnHandle_t handle, cudaDataType type, cusolverEigMode_t jobz,
                               struct singular_problem problem, int batch, void *work, size_t size,
                               int *info) {
    VALID((unsigned)jobz <= CUSOLVER_EIG_MODE_VECTOR);
    if (jobz == CUSOLVER_EIG_MODE_NOVECTOR) problem.u = problem.v = (struct matrix){0};
    return decompose(handle, type, problem, batch, work, size, info);
}

#define BY_LETTERS                                                                                 \
    (struct singular_problem) {                                                                    \
        view(a, m, n, lda),                                                                        \
            destination(jobu, view(u, m, jobu == 'A' ? m : n, ldu), view(a, m, n, lda)),           \
            destination(jobvt, view(vt, n, n, ldvt), view(a, n, n, lda)), s,                       \
            jacobi_of(NULL, false)                                                                 \
    }
#define BY_SIZES(is_thin, is_batched)                                                              \
    (struct singular_problem) {                                                                    \
        view(a, m, n, lda), view(u, m, (is_thin) ? smaller(m, n) : m, ldu),                        \
            view(v, n, (is_thin) ? smaller(m, n) : n, ldv), s, jacobi_of(limits, is_batched)       \
    }

#define ROUTINES(X, T, Real, Or, Sy, type)                                                         \
    ROUTINE(X##gesvd_bufferSize,                                                                   \
            give_elements(handle, type, work_size(type, view(NULL, m, n, INT_MAX), 1), lwork),     \
            int m, int n, int *lwork)                                                              \
    ROUTINE(X##gesvd, gesvd(handle, type, BY_LETTERS, work, bytes_in(lwork, type), info),          \
            signed char jobu, signed char jobvt, int m, int n, T *a, int lda, Real *s, T *u,       \
            int ldu, T *vt, int ldvt, T *work, int lwork, Real *rwork, int *info)                  \
    ROUTINE(X##gesvdj_bufferSize,                                                                  \
            give_elements(handle, type, work_size(type, view(a, m, n, lda), 1), lwork),            \
            cusolverEigMode_t jobz, int is_thin, int m, int n, const T *a, int lda, const Real *s, \
            const T *u, int ldu, const T *v, int ldv, int *lwork, gesvdjInfo_t limits)             \
    ROUTINE(X##gesvdj,                                                                             \
            gesvdj(handle, type, jobz, BY_SIZES(is_thin, false), 1, work, bytes_in(lwork, type),   \
                   info),                                                                          \
            cusolverEigMode_t jobz, int is_thin, int m, int n, T *a, int lda, Real *s, T *u,       \
            int ldu, T *v, int ldv, T *work, int lwork, int *info, gesvdjInfo_t limits)            \
    ROUTINE(X##gesvdjBatched_bufferSize,                                                           \
            give_elements(handle, type, work_size(type, view(a, m, n, lda), batch), lwork),        \
            cusolverEigMode_t jobz, int m, int n, const T *a, int lda, const Real *s, const T *u,  \
            int ldu, const T *v, int ldv, int *lwork, gesvdjInfo_t limits, int batch)              \
    ROUTINE(X##gesvdjBatched,                                                                      \
            gesvdj(handle, type, jobz, BY_SIZES(false, true), batch, work, bytes_in(lwork, type),  \
                   info),                                                                          \
            cusolverEigMode_t jobz, int m, int n, T *a, int lda, Real *s, T *u, int ldu, T *v,     \
            int ldv, T *work, int lwork, int *info, gesvdjInfo_t limits, int batch)
EACH_TYPE(ROUTINES)

#define TYPE                                                                                       \
    (s_type == type_of_real_part(a_type)                                                           \
         ? common_type(common_type(a_type, compute_type), common_type(u_type, vt_type))            \
         : NO_TYPE)

ROUTINE(Xgesvd_bufferSize,
        give_bytes(handle, work_size(TYPE, view(a, m, n, lda), 1), device_size, host_size),
        cusolverDnParams_t params, signed char jobu, signed char jobvt, int64_t m, int64_t n,
        cudaDataType a_type, const void *a, int64_t lda, cudaDataType s_type, const void *s,
        cudaDataType u_type, const void *u, int64_t ldu, cudaDataType vt_type, const void *vt,
        int64_t ldvt, CARMINE_SOLVER_SIZES)
ROUTINE(Xgesvd, gesvd(handle, TYPE, BY_LETTERS, device_work, device_size, info),
        cusolverDnParams_t params, signed char jobu, signed char jobvt, int64_t m, int64_t n,
        cudaDataType a_type, void *a, int64_t lda, cudaDataType s_type, void *s,
        cudaDataType u_type, void *u, int64_t ldu, cudaDataType vt_type, void *vt, int64_t ldvt,
        CARMINE_SOLVER_AREAS)
