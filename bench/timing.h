// The clock that benchmarks share: the process's processor time, which other programs do not add
// to.
#ifndef PALPA_BENCH_TIMING_H
#define PALPA_BENCH_TIMING_H

#include <time.h>

static inline double processor_seconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

#endif
