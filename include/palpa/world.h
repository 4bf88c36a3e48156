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
    // Events kept until polled, default 1024. Beyond that, the oldest impacts, hovers and sounds
    // are dropped. Grabs, releases and other changes of state are always kept.
    uint32_t event_capacity;
    float quietest_impact; // slower impacts are not reported; default 0.15 m/s
    uint32_t thread_count; // for the material, including the caller's; default 1
} palpa_world_desc;

// How hands treat a lump of the world's material. Read its options, change some, and write them
// back. They belong to its id, so a lump that an undo or a load brings back has them again.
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
    double engine;     // the time between beginning the step and ending it, and finding impacts
    double ropes;
    double material; // with its surface
} palpa_step_times;

PALPA_API void palpa_world_desc_init(palpa_world_desc *desc, size_t size);
// Creates a world with one player, whose hands appear at their first samples. You need not register
// the engine's bodies: the world finds them through the port.
PALPA_API palpa_result palpa_world_create(const palpa_world_desc *desc, palpa_world **world,
                                          palpa_error *error);
// Frees the world, and removes its hands and the bodies that Palpa added from the engine.
PALPA_API void palpa_world_destroy(palpa_world *world);
// Returns the error message of the last call on this world that failed.
PALPA_API const char *palpa_world_error(const palpa_world *world);
// Takes the oldest warning of the world, its material or its engine; false when there is none.
PALPA_API bool palpa_world_next_warning(palpa_world *world, palpa_warning *warning, size_t size);

// Returns the world's material. Add lumps to it, and read its pieces, between steps. The world
// steps it and destroys it.
PALPA_API palpa_material *palpa_world_material(palpa_world *world);
// Reads the lump's options.
PALPA_API palpa_result palpa_world_get_lump_options(palpa_world *world, palpa_lump_id lump,
                                                    palpa_lump_options *options, size_t size);
// Replaces all the lump's options. A hand that may no longer grab it lets go.
PALPA_API palpa_result palpa_world_set_lump_options(palpa_world *world, palpa_lump_id lump,
                                                    const palpa_lump_options *options);

// Finds the kinematic body that follows a piece's surface in the engine. Casts, ropes and your
// engine's own queries meet it. You can read it and tie a rope to it, but only the material moves
// or removes it. It lasts as long as the piece's id. `body` is 0 for a shaving, which has none.
PALPA_API palpa_result palpa_world_find_piece_body(palpa_world *world, palpa_piece_id piece,
                                                   palpa_body_id *body);
// Finds the piece that a body follows. `piece` is 0 for any other body.
PALPA_API palpa_result palpa_world_find_body_piece(palpa_world *world, palpa_body_id body,
                                                   palpa_piece_id *piece);

// Begins a step, for a host that steps its own engine. Step the engine by `seconds` between this
// call and palpa_world_end_step. `time` is when the step ends, on the clock of the hand samples. If
// either call fails, the step has still begun or ended, unless the result is PALPA_ERROR_ARGUMENT
// or PALPA_ERROR_STATE.
PALPA_API palpa_result palpa_world_begin_step(palpa_world *world, double time, double seconds);
// Ends the step that palpa_world_begin_step began, once the engine has stepped.
PALPA_API palpa_result palpa_world_end_step(palpa_world *world);
// Begins a step, runs the port's own `step`, and ends it.
PALPA_API palpa_result palpa_world_step(palpa_world *world, double time, double seconds);
// Sets the display time, within the last step, that shown poses are interpolated to. Each step
// resets it to that step's end.
PALPA_API palpa_result palpa_world_show_at(palpa_world *world, double display_time);

// Runs fixed steps until they cover `display_time`, and interpolates the shown poses to it. After a
// stall it catches up on at most a quarter of a second, and skips the rest. While steps cost more
// real time than they simulate, a frame gets only two or three, so the world slows down and the
// hands keep up.
PALPA_API palpa_result palpa_world_advance(palpa_world *world, double display_time);
// Returns how many of a frame's seconds to simulate, for a host with its own stepping loop. That is
// all of them, unless steps have begun to cost more real time than they simulate.
PALPA_API double palpa_world_pace(const palpa_world *world, double frame_seconds);

// Gives the world a real clock, in seconds, by which to time its steps. By default it has none: it
// then paces itself by the system's clock, and palpa_world_get_step_times gives zeros.
PALPA_API palpa_result palpa_world_set_clock(palpa_world *world, double (*now)(void *user),
                                             void *user);
// Reads how long each stage of the last step took.
PALPA_API palpa_result palpa_world_get_step_times(palpa_world *world, palpa_step_times *times,
                                                  size_t size);

#endif
