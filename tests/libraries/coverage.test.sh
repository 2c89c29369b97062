# The generated page is current, and a missing function says so once and gives its library's status.
"$SOURCE/scripts/library-coverage" "$TOOLKIT" | diff - "$SOURCE/docs/library-coverage.md"

cat >missing.c <<'END'
#include <cufft.h>
cufftResult cufftXtSetGPUs(cufftHandle plan, int count, int *devices);
int main(void) {
    return cufftXtSetGPUs(1, 0, 0) != CUFFT_NOT_SUPPORTED || cufftXtSetGPUs(1, 0, 0) != CUFFT_NOT_SUPPORTED;
}
END
nvcc missing.c -lcufft -o missing
./missing 2>errors
test "$(<errors)" = "carmine: cufftXtSetGPUs is not supported"
