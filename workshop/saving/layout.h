// Where a room's things are, apart from its material: the note in a saved file. docs/formats.md has
// its form.
//
// An entry is for the thing of its name that starts near where its own did. Those that fit nothing
// in this scene are kept, so that a file loses nothing by being opened in another.
#ifndef PALPA_WORKSHOP_SAVING_LAYOUT_H
#define PALPA_WORKSHOP_SAVING_LAYOUT_H

#include "workshop/stage/stage.h"

typedef enum layout_kind {
    // pose; id: its place in the scene's list; layout_on if it is snapped, layout_held, or
    // layout_gone
    layout_body = 1,
    layout_scaffold, // deployed, with its pose and cells, and layout_on; or with no cells, anchored
    layout_mechanism, // value and flags; limits, with layout_limited
    layout_lump,      // id: which lump has one of the scene's names
    layout_stand,     // id: a substance's kind; pose and value: the stand for it, and its radius
    layout_station,   // where the work is
    layout_piece,     // id, pose, and its temperature as the value; compared, but never saved
    layout_shard,     // of a broken body. id: which; its pose and seed; layout_held
    // Of a body, if id is 0, or else of its shard id - 1. The pose's position is its angular
    // velocity.
    layout_motion,
    layout_piece_motion, // the same, of the piece of material with that id
    layout_rope, // id: how many points it has; value: its length; layout_on if it is rolled up, or
                 // layout_gone
    layout_rope_point,  // id: which; its position and velocity
    layout_last_worked, // id: which lump of the substance that it names, or 0
} layout_kind;

enum {
    layout_on = 1U << 0U,
    layout_gone = 1U << 1U, // removed by one of the scene's actions
    // The first three are set only where a mechanism differs from its scene's.
    layout_locked = 1U << 2U,
    layout_unlocked = 1U << 3U,
    layout_limited = 1U << 4U,
    layout_unscrewed = 1U << 5U,
    layout_held = 1U << 6U, // a hand bore it
};

// Sets of kinds, as `1U << kind`.
enum {
    layout_all_kinds = 0xFFFF,
    layout_settling_kinds = 1U << layout_body | 1U << layout_rope_point, // move as a scene starts
};

typedef struct layout_entry {
    uint32_t kind, flags;
    uint64_t name; // hashed
    uint64_t id;
    palpa_vec3 start;
    palpa_pose pose;
    float value;
    union {
        palpa_cell cells;
        palpa_vec3 velocity;
        float limits[2];
        uint32_t seed;
    };
} layout_entry;

// Starts zeroed.
typedef struct layout {
    layout_entry *entries;
    size_t count, capacity;
} layout;

// These three fail only for lack of memory.
bool layout_add(layout *layout, layout_entry entry);
// Replaces the entries with the stage's, in an order that does not change while it is left alone.
bool layout_capture(layout *layout, stage *stage);
// From a saved file's note. One that is not ours gives no entries.
bool layout_read(layout *layout, const void *note, size_t size);
// For the caller to free; null if memory runs out.
void *layout_write(const layout *layout, size_t *size);
void layout_free(layout *layout);

// The first entry of these kinds that is not as it was, to within what settling does; null if there
// is none. Velocities are not compared.
const layout_entry *layout_find_change(const layout *now, const layout *before, unsigned kinds);
// Whether an entry says anything that its scene does not.
bool layout_entry_matters(const layout_entry *entry, const scene *scene);
// Puts a new stage's things where the entries say, and leaves only those that fit nothing.
// Stock that the scene has gained since is left with a lump of 0.
bool layout_apply(layout *layout, stage *stage, palpa_error *error);

// These four are null if there is none.
const layout_entry *layout_stand_of(const layout *layout, palpa_substance_kind kind);
const layout_entry *layout_last_worked_of(const layout *layout, palpa_substance_kind kind);
const scene_station *layout_station_in(const layout *layout, const scene *scene);
const layout_entry *layout_body_of(const layout *layout, const scene_body *body);
layout_entry layout_station_entry(const scene_station *station);

#endif
