/* The table from which Poisson values of one mean are drawn. */
#pragma once

#include <curand.h>

/* From here on there is no table, and a normal value is rounded. */
#define HISTOGRAM_MEAN_LIMIT 2000

#ifdef __cplusplus
extern "C" {
#endif

size_t histogram_size(void);

/* The histogram must be zeroed before its first use. One that has the mean already is left alone.
 */
void histogram_build_on_host(curandDiscreteDistribution_t histogram, double mean);
cudaError_t histogram_build_on_device(curandDiscreteDistribution_t histogram, double mean,
                                      cudaStream_t stream);

#ifdef __cplusplus
}
#endif
