// The named bodies on a stage: those of its scene, and the pieces of those that have broken.
#ifndef PALPA_WORKSHOP_STAGE_PROPS_H
#define PALPA_WORKSHOP_STAGE_PROPS_H

#include "workshop/model/snapshot.h"
#include "workshop/stage/tape.h"

#include <palpa/kit.h>

typedef struct prop {
    char *name;
    palpa_body_id id;
    palpa_shape *shape;
    size_t source; // index of the scene's body that it is, or came from
    bool present;  // one that is gone keeps its name, for the events that still mention it
    bool is_piece;
    uint32_t shard, seed; // which of palpa_shards_cut's pieces it is
    palpa_vec3 place_in_whole;
    // These two are as of left_in_air_note_hands.
    bool is_borne;   // by a hand, itself or by a part of it
    bool is_carried; // it is borne, or may ride on what is; it is saved with no velocity
    bool is_in_air;  // it was saved in a hand, and no hand has taken it since
    palpa_pose pose_in_air;
    palpa_handle drive; // that keeps it there, during a step
    bool has_kept_grip;
    palpa_grip_desc kept_grip;
} prop;

// Starts zeroed but for the first two fields. The scene's bodies come first, in its order.
typedef struct props {
    const scene *scene;
    palpa_world *world;
    prop *items;
    size_t count, capacity;
} props;

// Adds the scene's bodies to the world.
bool props_build(props *props, palpa_error *error);
// Leaves the bodies in the world.
void props_free(props *props);

// Null for an id that was never a prop's.
const char *props_name(const props *props, palpa_body_id id);
// The body that has the name of the scene's body `source` now; 0 once it has been removed.
palpa_body_id props_current(const props *props, size_t source);
// Removes one of the scene's bodies, or all of its pieces.
void props_remove(props *props, size_t source);
// Takes it from any hand or scaffold, and puts it where it started, whole.
bool props_restore(props *props, size_t source, palpa_error *error);
// Gives one of the scene's bodies another shape, where it is. Any hand lets go of it.
bool props_reshape(props *props, size_t source, palpa_shape *shape, palpa_error *error);
// As stage_keep_grip.
const char *props_keep_grip(props *props, palpa_side side);
// Replaces the body of a PALPA_EVENT_BREAK by its pieces, the first of which takes its name.
bool props_break(props *props, const palpa_event *event, palpa_error *error);
// Replaces one of the scene's bodies by the pieces that this seed cuts it into. `motions` has one
// for each, or null for a piece that is left out.
bool props_shatter(props *props, size_t source, uint32_t seed,
                   const palpa_motion *const motions[PALPA_MOST_SHARDS], palpa_error *error);
// When reading, the world must have been restored already.
void props_pass(props *props, tape *tape);
// False if the prop is gone.
bool props_describe(const props *props, size_t index, snapshot_body *body);

#endif
