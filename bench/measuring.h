// What the benchmarks share: clocks, a count of memory, and the rows of `make bench`'s table.
#ifndef PALPA_BENCH_MEASURING_H
#define PALPA_BENCH_MEASURING_H

#include <palpa/base.h>

#ifdef __cplusplus
extern "C" {
#endif

// The process's own, which other programs do not add to.
double processor_seconds(void);
// For work on several threads. It fits palpa_world_set_clock.
double wall_seconds(void *unused);
// Sorts the values.
double percentile(double *values, size_t count, size_t percent);

// Counts what Palpa allocates through its hooks.
typedef struct meter {
    palpa_hooks hooks;
    size_t bytes, most_bytes;
} meter;

// It must then stay where it is.
void meter_start(meter *meter);

typedef struct table_row {
    const char *part, *work;
    double milliseconds;
    const char *baseline;
    double baseline_milliseconds;
    size_t bytes;
} table_row;

// With --rows, a benchmark prints only its rows, for bench/table to lay out.
bool wants_rows(int argument_count, char **arguments);
void print_table_row(table_row row);

#ifdef __cplusplus
}
#endif

#endif
