#include "measuring.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

static double seconds_of(clockid_t clock)
{
    struct timespec now;
    clock_gettime(clock, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

double processor_seconds(void)
{
    return seconds_of(CLOCK_PROCESS_CPUTIME_ID);
}

double wall_seconds(void *unused)
{
    (void)unused;
    return seconds_of(CLOCK_MONOTONIC);
}

static int compare(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

double percentile(double *values, size_t count, size_t percent)
{
    qsort(values, count, sizeof *values, compare);
    return values[count * percent / 100];
}

static void *allocate_counted(void *user, size_t bytes)
{
    meter *meter = user;
    max_align_t *block = malloc(sizeof *block + bytes);
    if (!block)
        return NULL;
    meter->bytes += *(size_t *)block = bytes;
    meter->most_bytes = meter->bytes > meter->most_bytes ? meter->bytes : meter->most_bytes;
    return block + 1;
}

static void free_counted(void *user, void *memory)
{
    max_align_t *block = (max_align_t *)memory - 1;
    ((meter *)user)->bytes -= *(size_t *)block;
    free(block);
}

void meter_start(meter *meter)
{
    *meter = (struct meter){.hooks = {.size = sizeof meter->hooks,
                                      .user = meter,
                                      .allocate = allocate_counted,
                                      .free = free_counted}};
}

bool wants_rows(int argument_count, char **arguments)
{
    return argument_count == 2 && strcmp(arguments[1], "--rows") == 0;
}

void print_table_row(table_row row)
{
    printf("%s\t%s\t%g\t%s\t%g\t%zu\n", row.part, row.work, row.milliseconds, row.baseline,
           row.baseline_milliseconds, row.bytes);
    (void)fflush(stdout);
}
