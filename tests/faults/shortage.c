#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier): for dladdr
#include "faults/shortage.h"

#include <dlfcn.h>
#include <execinfo.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    drought_failures = 3,
    deepest_call = 32,
    most_requests = 4096
};

static struct {
    ledger ledger;
    long requests, first_refused;  // counted from 1; 0 in the first play, which refuses none
    int failures, failures_to_end; // with 0 to end it, only the first is refused
    bool is_paused;
    uint64_t stacks[most_requests]; // a hash of each request's callers, in the first play
    double first_value;
    FILE *places;
} shortage;

palpa_error short_error;

static void note_callers(void)
{
    void *returns[deepest_call];
    int depth = backtrace(returns, deepest_call);
    assert_in_range(shortage.requests, 1, most_requests);
    shortage.stacks[shortage.requests - 1] = hash_bytes(0, returns, depth * sizeof *returns);
    Dl_info program;
    // For scripts/api/allocations.py, which checks that the scenarios reach all that allocates.
    while (shortage.places && depth-- > 0 && dladdr(&shortage, &program))
        (void)fprintf(shortage.places, "%tx\n",
                      (char *)returns[depth] - 1 - (char *)program.dli_fbase);
}

bool shortage_refuses(void)
{
    if (shortage.is_paused)
        return false;
    shortage.requests++;
    if (!shortage.first_refused)
        note_callers();
    return shortage.requests == shortage.first_refused ||
           (shortage.requests > shortage.first_refused &&
            shortage.failures < shortage.failures_to_end);
}

static void *allocate(void *user, size_t bytes)
{
    return shortage_refuses() ? NULL : ledger_hooks(user).allocate(user, bytes);
}

static void give_back(void *user, void *memory)
{
    ledger_hooks(user).free(user, memory);
}

const palpa_hooks *const short_hooks = &(const palpa_hooks){
    .size = sizeof(palpa_hooks), .user = &shortage.ledger, .allocate = allocate, .free = give_back};

void shortage_pause(void)
{
    shortage.is_paused = true;
}

void shortage_resume(void)
{
    shortage.is_paused = false;
}

double as_in_first_play(double value)
{
    if (!shortage.first_refused)
        shortage.first_value = value;
    return shortage.first_value;
}

bool was_short(palpa_result result, const char *cause)
{
    if (result == PALPA_OK)
        return false;
    assert_contains(cause, "out of memory");
    assert_int_equal(result, PALPA_ERROR_MEMORY);
    assert_in_range(++shortage.failures, 1, shortage.first_refused ? drought_failures : 0);
    short_error.message[0] = 0;
    return true;
}

static void play(void (*scenario)(void), long first_refused, int failures_to_end)
{
    shortage.ledger = (ledger){0};
    shortage.requests = shortage.failures = 0;
    shortage.first_refused = first_refused;
    shortage.failures_to_end = failures_to_end;
    shortage.is_paused = false;
    if (getenv("PALPA_TEST_FIGURES") && first_refused)
        print_message("refusing from allocation %ld, for %d failures\n", first_refused,
                      failures_to_end);
    scenario();
    assert_int_equal(shortage.ledger.live, 0);
    assert_int_equal(shortage.failures > 0, first_refused && shortage.requests >= first_refused);
}

static bool has_like_among(long request, long first, long last)
{
    for (long other = first; other <= last; other++)
        if (shortage.stacks[other - 1] == shortage.stacks[request - 1])
            return true;
    return false;
}

void refuse_each_allocation(void (*scenario)(void))
{
    const char *places = getenv("PALPA_TEST_PLACES");
    shortage.places = places ? fopen(places, "a") : NULL;
    play(scenario, 0, 0);
    long count = shortage.requests;
    assert_at_least((double)count, 1);
    if (shortage.places) {
        assert_int_equal(fclose(shortage.places), 0);
        return;
    }
    for (long refused = 1; refused <= count; refused++) {
        if (test_is_full() || !has_like_among(refused, refused + 1, count))
            play(scenario, refused, 0);
        if (test_is_full() || !has_like_among(refused, 1, refused - 1))
            play(scenario, refused, drought_failures);
    }
}
