// Making a world, and stepping it.
#include "world/world.h"

#include "base/sized.h"
#include "material/material.h"

static const double longest_catch_up_seconds = 0.25;

void palpa_world_desc_init(palpa_world_desc *desc, size_t size)
{
    const palpa_world_desc defaults = {.step_seconds = 1.0 / 90,
                                       .event_capacity = 1024,
                                       .quietest_impact = 0.15F,
                                       .thread_count = 1};
    sized_write(desc, size, &defaults, sizeof defaults);
}

static palpa_result build(palpa_world *world, const palpa_world_desc *desc)
{
    palpa_error *error = &world->error;
    TRY(check_step_seconds(desc->step_seconds, error));
    TRY(check_positive((float)desc->event_capacity, "event_capacity", error));
    TRY(check_positive(desc->quietest_impact, "quietest_impact", error));
    world->fixed_step_seconds = desc->step_seconds;
    world->shown_share = 1;
    world->impacts.quietest_speed = desc->quietest_impact;
    TRY(event_queue_init(&world->events, &world->hooks, desc->event_capacity, error));
    TRY(bodies_init(&world->bodies, desc->port, &world->hooks, error));

    palpa_tracker_desc tracker;
    palpa_tracker_desc_init(&tracker, sizeof tracker);
    if (desc->tracker)
        TRY(sized_read(&tracker, sizeof tracker, desc->tracker, "palpa_tracker_desc", error));
    if (!tracker.hooks)
        tracker.hooks = &world->hooks;
    TRY(hands_init(&world->hands, &world->bodies, &world->events, &tracker));
    mechanisms_init(&world->mechanisms, &world->hands);
    site_init(&world->site, &world->mechanisms);
    rigging_init(&world->rigging, &world->mechanisms);
    return modelling_init(&world->modelling, &world->hands, &world->impacts, desc->thread_count);
}

palpa_result palpa_world_create(const palpa_world_desc *desc, palpa_world **world,
                                palpa_error *error)
{
    TRY(check_present(world, "world", error));
    *world = NULL;
    palpa_world_desc full;
    palpa_world_desc_init(&full, sizeof full);
    TRY(sized_read(&full, sizeof full, desc, "palpa_world_desc", error));
    palpa_hooks hooks;
    TRY(hooks_read(&hooks, full.hooks, error));
    palpa_world *made = memory_allocate(&hooks, 1, sizeof *made, error);
    if (!made)
        return PALPA_ERROR_MEMORY;
    made->hooks = hooks;
    palpa_result result = build(made, &full);
    if (result == PALPA_OK) {
        *world = made;
        return PALPA_OK;
    }
    error_format(error, "%s", made->error.message);
    palpa_world_destroy(made);
    return result;
}

void palpa_world_destroy(palpa_world *world)
{
    if (!world)
        return;
    palpa_hooks hooks = world->hooks;
    modelling_free(&world->modelling);
    site_free(&world->site);
    rigging_free(&world->rigging);
    mechanisms_free(&world->mechanisms);
    hands_free(&world->hands);
    impacts_free(&world->impacts, &hooks);
    bodies_free(&world->bodies);
    event_queue_free(&world->events);
    memory_free(&hooks, world->cast_bodies.items);
    memory_free(&hooks, world);
}

const char *palpa_world_error(const palpa_world *world)
{
    return world ? world->error.message : "the world must not be null";
}

palpa_material *palpa_world_material(palpa_world *world)
{
    return world ? world->modelling.material : NULL;
}

palpa_result world_check_between_steps(palpa_world *world)
{
    TRY(check_present(world, "world", NULL));
    if (world->is_in_step)
        return FAIL(&world->error, PALPA_ERROR_STATE,
                    "a step has begun: call palpa_world_end_step first");
    return PALPA_OK;
}

// The order of a step: tracking, hands, scaffolds and mechanisms here, then the engine, then
// the rest below.
palpa_result palpa_world_begin_step(palpa_world *world, double time, double seconds)
{
    TRY(world_check_between_steps(world));
    TRY(check_time(time, "a step's time", &world->error));
    TRY(check_step_seconds(seconds, &world->error));
    world->is_in_step = true;
    world->time = world->events.time = time;
    world->step_seconds = seconds;
    world->shown_share = 1;
    stopwatch *watch = &world->stopwatch;
    stopwatch_lap(watch, NULL);
    rigging_prepare_step(&world->rigging);
    TRY(hands_begin_step(&world->hands, time, seconds));
    stopwatch_lap(watch, &watch->times.hands);
    TRY(site_begin_step(&world->site, &world->impacts.now));
    mechanisms_begin_step(&world->mechanisms);
    stopwatch_lap(watch, &watch->times.mechanisms);
    TRY(rigging_begin_step(&world->rigging));
    stopwatch_lap(watch, &watch->times.ropes);
    TRY(modelling_begin_step(&world->modelling));
    stopwatch_lap(watch, &watch->times.material);
    return PALPA_OK;
}

palpa_result palpa_world_end_step(palpa_world *world)
{
    TRY(check_present(world, "world", NULL));
    if (!world->is_in_step)
        return FAIL(&world->error, PALPA_ERROR_STATE,
                    "no step has begun: call palpa_world_begin_step first");
    world->is_in_step = false;
    stopwatch *watch = &world->stopwatch;
    TRY(bodies_note_motion(&world->bodies));
    TRY(impacts_report(&world->impacts, &world->bodies, &world->events));
    stopwatch_lap(watch, &watch->times.engine);
    TRY(hands_end_step(&world->hands));
    stopwatch_lap(watch, &watch->times.hands);
    mechanisms_end_step(&world->mechanisms);
    TRY(site_end_step(&world->site));
    stopwatch_lap(watch, &watch->times.mechanisms);
    TRY(rigging_end_step(&world->rigging));
    stopwatch_lap(watch, &watch->times.ropes);
    TRY(modelling_end_step(&world->modelling));
    stopwatch_lap(watch, &watch->times.material);
    return PALPA_OK;
}

palpa_result palpa_world_step(palpa_world *world, double time, double seconds)
{
    TRY(world_check_between_steps(world));
    const palpa_port *port = &world->bodies.port;
    if (!port->step)
        return FAIL(&world->error, PALPA_ERROR_STATE,
                    "this engine is stepped by its host: do so between palpa_world_begin_step and "
                    "palpa_world_end_step");
    palpa_result began = palpa_world_begin_step(world, time, seconds);
    if (!world->is_in_step)
        return began;
    palpa_result stepped = port->step(port->user, seconds, &world->error);
    TRY(palpa_world_end_step(world));
    return stepped != PALPA_OK ? stepped : began;
}

palpa_result palpa_world_show_at(palpa_world *world, double display_time)
{
    TRY(world_check_between_steps(world));
    TRY(check_time(display_time, "the display time", &world->error));
    if (world->step_seconds > 0)
        world->shown_share =
            (float)fmin(fmax(1 - (world->time - display_time) / world->step_seconds, 0), 1);
    world->modelling.material->shown_share = world->shown_share;
    return PALPA_OK;
}

palpa_result palpa_world_advance(palpa_world *world, double display_time)
{
    TRY(world_check_between_steps(world));
    TRY(check_time(display_time, "the display time", &world->error));
    double step = world->fixed_step_seconds;
    double start = world->time;
    if (world->step_seconds == 0)
        start = display_time - step;
    start = fmax(start, display_time - fmax(longest_catch_up_seconds, step));
    const double rounding_steps = 1e-4;
    int steps = (int)ceil(fmax((display_time - start) / step - rounding_steps, 0));
    for (int i = 1; i <= steps; i++)
        TRY(palpa_world_step(world, start + i * step, step));
    return palpa_world_show_at(world, display_time);
}

bool palpa_world_next_event(palpa_world *world, palpa_event *event, size_t size)
{
    palpa_event full = {0};
    // The output is tried first, so that a bad argument loses no event.
    if (!world || sized_output(event, size, &full, sizeof full, &world->error) != PALPA_OK ||
        !event_queue_pop(&world->events, &full))
        return false;
    sized_write(event, size, &full, sizeof full);
    return true;
}
