// The build gives this file alone the flags for AVX2 and FMA.
#include "material/solver/kernels.h"

#if defined(__AVX2__)
#include "material/solver/kernel_loops.h"
#endif

const kernels *kernels_for_avx2(void)
{
#if defined(__AVX2__)
    return &compiled_kernels;
#else
    return NULL;
#endif
}
