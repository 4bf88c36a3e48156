// Plays a scenario once for each allocation that it makes, with that one refused; and once more,
// with all refused from there on until three calls have failed. Each time a call must report it,
// the scenario must come to the same end, and nothing may leak.
//
// Of allocations that have the same callers, it is only the last that is refused alone, and the
// first with those after it, unless PALPA_TEST_FULL is set.
#ifndef PALPA_TESTS_FAULTS_SHORTAGE_H
#define PALPA_TESTS_FAULTS_SHORTAGE_H

#include "support/testing.h"

// A scenario makes everything with these, and destroys it all.
extern const palpa_hooks *const short_hooks;
// For the calls that take one.
extern palpa_error short_error;

#define MEMORY_SCENARIO(name)                                                                      \
    static void name##_scenario(void);                                                             \
    TEST(name)                                                                                     \
    {                                                                                              \
        refuse_each_allocation(name##_scenario);                                                   \
    }                                                                                              \
    static void name##_scenario(void)

// Makes a call until it has the memory to succeed. A statement after it follows each failure.
#define PERSIST(call) while (was_short(call, short_error.message))

void refuse_each_allocation(void (*scenario)(void));
// Nothing is refused between these, which keeps a scenario short of what another covers.
void shortage_pause(void);
void shortage_resume(void);
// What this was given when the scenario was played with all the memory that it wanted.
double as_in_first_play(double value);
// For a stand-in, such as an engine's, that has no need of the memory itself.
bool shortage_refuses(void);
// Fails unless the call succeeded, or says that it ran out of memory.
bool was_short(palpa_result result, const char *cause);

#endif
