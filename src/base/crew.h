// Threads that share many short jobs: Palpa's own, or tasks on the host's scheduler.
//
// One thread leads, and hands out jobs; the rest spin, and take whichever items are left. The
// leader waits only for items that have been taken, so a helper that starts late, or never, delays
// nothing.
#ifndef PALPA_SRC_BASE_CREW_H
#define PALPA_SRC_BASE_CREW_H

#include "base/memory.h"
#include "base/warnings.h"

typedef struct crew crew;
// Must not use hooks, and must give the same result in any order of items.
typedef void crew_job(void *context, uint32_t item);

// `size` counts the caller's thread. With no threads to be had, the crew is the caller alone.
palpa_result crew_create(warnings *warnings, uint32_t size, crew **crew, palpa_error *error);
void crew_destroy(crew *crew);

// Calls `lead` once, with the rest of the crew standing by until it returns.
void crew_lead(crew *crew, void (*lead)(void *context), void *context);
// Does items 0 to count - 1, and returns when all are done. Outside crew_lead, it does them alone.
void crew_run(crew *crew, crew_job *job, void *context, uint32_t count);

#endif
