#include "material/solver/kernels.h"

#include "material/solver/kernel_loops.h"

const kernels *kernels_choose(void)
{
#if defined(__x86_64__)
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") && kernels_for_avx2())
        return kernels_for_avx2();
#endif
    return &compiled_kernels;
}
