// A world joins players' hands to one physics engine. Use it from one thread at a time.
#ifndef PALPA_WORLD_H
#define PALPA_WORLD_H

#include <palpa/material.h>
#include <palpa/port.h>
#include <palpa/tracking.h>

typedef struct palpa_world_desc {
    uint32_t size;
    const palpa_port *port; // required, and copied; its engine must outlive the world
    const palpa_hooks *hooks;
    const palpa_tracker_desc *tracker; // for every hand; null for the defaults
    double step_seconds;               // for palpa_world_advance, default 1/90
    // Events kept until polled, default 1024. Beyond it the oldest impacts, hovers and sounds give
    // way; grabs, releases and other changes of state are always kept.
    uint32_t event_capacity;
    float quietest_impact; // slower ones are not reported; default 0.15 m/s
    uint32_t thread_count; // for its material, with the caller's; default 1
} palpa_world_desc;

// How hands treat a lump of the world's material. Read its options, change some, and write them
// back.
typedef struct palpa_lump_options {
    uint32_t size;
    uint32_t grabbable_by; // as a body's; default PALPA_BOTH_HANDS. Any hand can still shape it
    void *user;
} palpa_lump_options;

// Seconds that each stage of a step took.
typedef struct palpa_step_times {
    uint32_t size;
    double hands;      // tracking, grabs and fingers
    double mechanisms; // with scaffolds and sockets
    double engine;     // all that passed between beginning the step and ending it, and impacts
    double ropes;
    double material; // with its surface
} palpa_step_times;

PALPA_API void palpa_world_desc_init(palpa_world_desc *desc, size_t size);
// A world with no hand seen yet. It finds the engine's bodies by itself.
PALPA_API palpa_result palpa_world_create(const palpa_world_desc *desc, palpa_world **world,
                                          palpa_error *error);
// Takes the hands, and the bodies that Palpa added, out of the engine.
PALPA_API void palpa_world_destroy(palpa_world *world);
// Why the last failed call on this world failed.
PALPA_API const char *palpa_world_error(const palpa_world *world);
// Takes the oldest warning of the world, its material or its engine; false when there is none.
PALPA_API bool palpa_world_next_warning(palpa_world *world, palpa_warning *warning, size_t size);

// Add clay to this, and read its pieces, between steps. The world steps it, and destroys it.
PALPA_API palpa_material *palpa_world_material(palpa_world *world);
// How hands treat the lump now.
PALPA_API palpa_result palpa_world_get_lump_options(palpa_world *world, palpa_lump_id lump,
                                                    palpa_lump_options *options, size_t size);
// Replaces all its options. A hand that may no longer take it lets go.
PALPA_API palpa_result palpa_world_set_lump_options(palpa_world *world, palpa_lump_id lump,
                                                    const palpa_lump_options *options);

// For a host that steps its own engine: do so, by `seconds`, between this and
// palpa_world_end_step. `time` is when the step ends, on the clock of the hand samples. A step that
// reports a failure has still begun or ended, unless the failure is of argument or state.
PALPA_API palpa_result palpa_world_begin_step(palpa_world *world, double time, double seconds);
// Ends the step that palpa_world_begin_step began, once the engine has stepped.
PALPA_API palpa_result palpa_world_end_step(palpa_world *world);
// Begins a step, runs the port's own `step`, and ends it.
PALPA_API palpa_result palpa_world_step(palpa_world *world, double time, double seconds);
// Sets the display time, within the last step, that shown poses are interpolated to. Each step
// resets it to that step's end.
PALPA_API palpa_result palpa_world_show_at(palpa_world *world, double display_time);

// Runs fixed steps until they cover `display_time`, then shows it. After a stall it catches up on
// a quarter of a second at most, and skips the rest. While steps cost more real time than they
// simulate, a frame gets two or three of them: the world slows, and the hands keep up.
PALPA_API palpa_result palpa_world_advance(palpa_world *world, double display_time);
// For a host with a loop of its own: how many of a frame's seconds to simulate. It is all of them,
// unless steps have begun to cost more than they simulate.
PALPA_API double palpa_world_pace(const palpa_world *world, double frame_seconds);

// Lends the world a real clock, in seconds, to time its steps by. With none, the default, it paces
// itself by the system's, and every time below is 0.
PALPA_API palpa_result palpa_world_set_clock(palpa_world *world, double (*now)(void *user),
                                             void *user);
// How long each stage of the last step took.
PALPA_API palpa_result palpa_world_get_step_times(palpa_world *world, palpa_step_times *times,
                                                  size_t size);

#endif
