// Timing the stages of a step.
#include "world/world.h"

#include "base/sized.h"

void stopwatch_lap(stopwatch *stopwatch, double *seconds)
{
    double now = stopwatch->now ? stopwatch->now(stopwatch->user) : stopwatch->last_lap;
    if (seconds)
        *seconds += now - stopwatch->last_lap;
    else
        stopwatch->times = (palpa_step_times){0};
    stopwatch->last_lap = now;
}

palpa_result palpa_world_set_clock(palpa_world *world, double (*now)(void *user), void *user)
{
    TRY(world_check_between_steps(world));
    world->stopwatch = (stopwatch){.now = now, .user = user};
    return PALPA_OK;
}

palpa_result palpa_world_get_step_times(palpa_world *world, palpa_step_times *times, size_t size)
{
    TRY(check_present(world, "world", NULL));
    return sized_output(times, size, &world->stopwatch.times, sizeof *times, &world->error);
}
