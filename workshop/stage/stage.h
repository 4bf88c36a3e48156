// A scene, built into a world and stepped: its paths, players, actions and breakables.
#ifndef PALPA_WORKSHOP_STAGE_STAGE_H
#define PALPA_WORKSHOP_STAGE_STAGE_H

#include "workshop/model/snapshot.h"

#include <palpa/world.h>

typedef struct stage stage;

// The scene and the port's engine must outlive the stage, and the engine must have the scene's
// gravity. `rate` is steps a second; `hooks` may be null.
bool stage_create(const scene *scene, const palpa_port *port, const palpa_hooks *hooks, double rate,
                  stage **made, palpa_error *error);
// The same, with threads for its clay.
bool stage_create_threaded(const scene *scene, const palpa_port *port, const palpa_hooks *hooks,
                           double rate, uint32_t thread_count, stage **made, palpa_error *error);
void stage_destroy(stage *stage);
// For hands that are live: give them their samples before each step.
palpa_world *stage_world(const stage *stage);

const scene *stage_scene(const stage *stage);
// Null if the scene has none.
struct studio *stage_studio(stage *stage);
struct work *stage_work(stage *stage);
// One of the scene's bodies, or its first piece; 0 once it has been removed.
palpa_body_id stage_body(const stage *stage, size_t body);

// Gives the first player's hands a character's proportions and skin. It must outlive the stage.
bool stage_wear(stage *stage, const struct character *character, palpa_error *error);
// Plays samples, which must outlive the stage, to one hand as their times come. `hand` is from
// hand_number, so a side means the first player's.
void stage_play(stage *stage, size_t hand, const palpa_hand_sample *samples, size_t count);
// Rolls up or unrolls the whips that the first player holds; with none, all of them.
void stage_roll_ropes(stage *stage);
bool stage_holds_rope(const stage *stage);
// Opens or shuts one of the scene's clamps that has a mechanism.
void stage_toggle_clamp(stage *stage, size_t clamp);
// Switches the snapshots' debug lines, and gives whether they are now on.
bool stage_toggle_lines(stage *stage);
// Makes the way that one of the first player's hands holds a body that body's only grip. Gives the
// body's name, or null if the hand holds none of the scene's.
const char *stage_keep_grip(stage *stage, palpa_side side);

// Moves the first player, with the rest of that player's path.
palpa_result stage_teleport(stage *stage, palpa_pose origin, float scale);
// Puts one of the scene's bodies back as it started, with the ropes that are tied to it.
bool stage_put_back(stage *stage, size_t body, palpa_error *error);
// The same for all that started at a station, wherever it has been taken.
bool stage_reset(stage *stage, const scene_station *station, palpa_error *error);
// As props_shatter.
bool stage_shatter(stage *stage, size_t body, uint32_t seed, const palpa_motion *const *motions,
                   palpa_error *error);
// When the last of the samples, paths and actions ends.
double stage_duration(const stage *stage);

// Step n ends at n / rate, and sees the samples and actions up to that time.
bool stage_step(stage *stage, palpa_error *error);
double stage_next_time(const stage *stage);
// The display time at the end of a frame that began at `start` and lasted `seconds`. It falls short
// while steps cost more than they simulate, so ask again after each.
double stage_pace(const stage *stage, double start, double seconds);
// The world now, with the last step's events. Valid until the next step or snapshot.
const snapshot *stage_snapshot(stage *stage);

// Null if there is no such body.
const snapshot_body *snapshot_body_named(const snapshot *snapshot, const char *name);
const snapshot_body *snapshot_body_with_id(const snapshot *snapshot, palpa_body_id id);

// All of it, in motion, as bytes that only this build can read. The caller frees them.
bool stage_save(stage *stage, void **bytes, size_t *size, palpa_error *error);
// On a new stage, of a scene that lists the same things. The bytes must be trusted. Its clock goes
// on from where the saved one was, and its histories start from there.
bool stage_restore(stage *stage, const void *bytes, size_t size, palpa_error *error);
// Empties the hands, and has what they bore stay where it is until a hand takes it again.
void stage_leave_held_in_air(stage *stage);

#endif
