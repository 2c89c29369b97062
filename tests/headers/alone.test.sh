# Each public device header compiles alone and without warnings: as CUDA, as C++ and as C. The
# prelude also compiles in the oldest and newest dialects, and leaves short macro names to programs.
cd "$TOOLKIT/include"
headers=(cudaEGL.h cooperative_groups.h cooperative_groups/*.h crt/device_fp128_functions.h cuComplex.h
    cuda_awbarrier*.h cuda_bf16.h cuda_fp*.h cuda_pipeline*.h math_constants.h mma.h vector_*.h)
aliases=(*.hpp device_*.h sm_*.h {common,math,surface,texture}_*functions.h cuda_{surface,texture}_types.h)
cd "$OLDPWD"

strict=(-Wall -Wextra -Wshadow -Werror -fsyntax-only -I"$TOOLKIT/include")
for header in "${headers[@]}"; do
    echo "#include <$header>" >one.cu
    carmine-frontend device one.cu -o one.bc --arch=86 -- -std=c++11 -I"$TOOLKIT/include" 2>&1 | not grep .
    g++ -std=c++11 "${strict[@]}" -x c++ one.cu
    gcc -std=c99 "${strict[@]}" -x c one.cu
done

printf '#include <%s>\n' "${aliases[@]}" >aliases.cu
gcc -std=c99 "${strict[@]}" -x c aliases.cu
nvcc -c -std=c++20 -arch=sm_100 -DN=1 -DM=2 -DK=3 -DSIZE=4 -DWIDTH=5 -DA=6 -DB=7 -DX=8 aliases.cu
printf '#include <%s>\n' curand_kernel.h cuComplex.h cuda_fp16.h >named.cu
nvcc -c -DM=2 -Dreal=double -DReal=double -DInteger=int -Dradius=3 named.cu

echo '__global__ void kernel(float *p) { *p = max(*p, __shfl_sync(~0u, *p, 1)); }' >old.cu
nvcc -c -std=c++03 -arch=sm_50 old.cu

# PyTorch turns the implicit conversions and operators off, and brings its own.
cat >bare.cu <<'END'
#include <cuda_fp8.h>
#include <mma.h>
#include <type_traits>
static_assert(!std::is_convertible<float, __half>::value, "");
static_assert(!std::is_convertible<__nv_bfloat16, float>::value, "");
__device__ int operator+(const __half &, const __half &) { return 1; }
__device__ int operator*(const __half2 &, const __half2 &) { return 2; }
END
nvcc -c -D__CUDA_NO_HALF_{OPERATORS,CONVERSIONS}__ -D__CUDA_NO_HALF2_OPERATORS__ \
    -D__CUDA_NO_BFLOAT16_CONVERSIONS__ bare.cu
