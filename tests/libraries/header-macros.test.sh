# Programs test these macros to learn which libraries' headers have been included.
for pair in cublas_v2:CUBLAS_API_H_ cufft:_CUFFT_H_ curand:CURAND_H_ cusolverDn:CUSOLVER_COMMON_H_ \
    cusparse:CUSPARSEAPI; do
    echo "#include <${pair%:*}.h>" | cc -E -dM -I"$TOOLKIT/include" - >macros
    grep -q "^#define ${pair#*:} " macros
done
