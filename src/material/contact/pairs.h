// What each piece may meet in a stride, and the places where it may.
#ifndef PALPA_SRC_MATERIAL_CONTACT_PAIRS_H
#define PALPA_SRC_MATERIAL_CONTACT_PAIRS_H

#include "material/contact/cutter.h"
#include "material/contact/tools.h"
#include "material/solver/kernels.h"

// A piece during a stride.
typedef struct actor {
    piece *piece;
    rigid mover; // immovable while the piece is dormant
    matrix rotation;
    palpa_bounds swept;
    zone zone;
    uint32_t first_pair, pair_count, first_slab;
    uint32_t holder_count;
    bool is_clamped;      // by a stand that is still, so that it is immovable
    const rigid *carrier; // of metal or wood, or null
    bool is_anchored;     // some of its cells are bonded to its frame, and the rest hang from those
    bool is_cradled;      // by a hold with play, so that what it is set down on does not dent it
    float sag;            // the share of its weight that its cells feel
    float pressing_speed; // of the fastest contact that closes in this stride
    // Summed for one substep, in its frame: what its cells feel, and all upward forces.
    vec3 felt_force, felt_torque;
    float lift;
    float unfelt_share;
} actor;

typedef enum pair_kind {
    pair_with_tool,
    pair_with_piece,
    pair_with_holder, // bonds between cells and a body that pulls at them
    pair_with_frame   // bonds between cells and their own frame, which a holder carries
} pair_kind;

// Takes points of a piece's frame to another's.
typedef struct crossing {
    matrix rotation;
    vec3 offset;
} crossing;

typedef struct pair {
    pair_kind kind;
    uint64_t key;
    actor *actor;
    tool tool;          // with a tool
    actor *other_actor; // with a piece
    collider *collider; // with a tool or a holder
    rigid *other;
    crossing to_other;
    int blade_axis; // or -1
    vec3 heading;   // of a wire, in the piece's frame
    bool is_cutting, is_wheel;
    cutter cutter;      // if the piece is rigid, and the tool has edges
    float bond_newtons; // at which each of its bonds slips
    bool is_new;        // they did not touch in the last stride
    uint32_t first_touch, touch_count;

    vec3 path_velocity, path_spin; // of the collider, in the world, at the piece's centre
    contact_law law;
    // The contacts' sums, times seconds, over the stride.
    vec3 impulse, angular_impulse;
    float pressing_impulse;
    float touching_impulse; // of the weight
    vec3 touching_arm;
} pair;

// In the piece's frame.
typedef struct touch {
    uint64_t key;
    brick *brick; // null for a point of a tool's edge
    vec3 point;
    vec3 normal;  // the way that it pushes the clay; zero for a bond
    vec3 outward; // the clay's own normal
    float gap, area;
    float closing_speed, speed;
    bool is_on_edge; // of a blade
    float settled_newtons;
    uint32_t contact; // its lane among all of the batches
    float strength;   // newtons, for an area of 1, at which wood gives way; 0 for none
    float wear;       // metres a second at which it would wear away, under that force
    bool gives_way;   // as the stride ends
} touch;

// Zero it, then set `hooks`.
typedef struct pairs {
    const palpa_hooks *hooks;
    pair *items;
    touch *touches;
    uint32_t count, capacity, touch_count, touch_capacity;
    uint32_t roomy_surveys; // since the touches last filled much of their room
} pairs;

static inline crossing crossing_between(palpa_pose from, palpa_pose to)
{
    palpa_pose relative = pose_relative(to, from);
    return (crossing){matrix_from_quat(relative.rotation), relative.position};
}

static inline vec3 crossing_apply(const crossing *crossing, vec3 point)
{
    return vec3_add(matrix_apply(crossing->rotation, point), crossing->offset);
}

// Of a point of the piece's frame, relative to the other.
static inline vec3 pair_velocity_at(const pair *pair, vec3 point)
{
    return vec3_add(pair->law.velocity, vec3_cross(pair->law.angular_velocity,
                                                   vec3_sub(point, pair->actor->piece->centre)));
}

static inline bool pair_path_moves(const pair *pair)
{
    return vec3_max_abs(pair->path_velocity) + vec3_max_abs(pair->path_spin) > 0;
}

// It is met as a rigid body's is, and does not act on the cells.
static inline bool pair_is_rigid(const pair *pair)
{
    const piece *piece = pair->actor->piece;
    if (pair->actor->is_cradled)
        return pair->kind == pair_with_tool && !pair->collider->body.is_soft &&
               !pair_path_moves(pair);
    // Tongs only hold what a blow is denting.
    bool is_tongs = pair->other == pair->actor->carrier && pair->other->mass > 0;
    return piece_is_rigid(piece) ||
           (piece_is_forgeable(piece) &&
            (pair->kind != pair_with_tool || pair->collider->body.is_soft || is_tongs));
}

static inline bool pair_is_bond(const pair *pair)
{
    return pair->kind == pair_with_holder || pair->kind == pair_with_frame;
}

// Sets the law's velocities from the movers as they are now.
void pair_find_motion(pair *pair);
// Sets the path's velocities, to be exact near a point of the world over `seconds`.
void pair_follow_path(pair *pair, const tools *tools, vec3 near, float seconds);

// Begins a survey. The room that a rush of touches took is given back once it has passed.
void pairs_clear(pairs *pairs);
// Each adds a pair if the two could meet within `seconds`. An actor's pairs must be added together.
palpa_result pairs_add_tool(pairs *pairs, actor *actor, const tools *tools, const tool *tool,
                            float seconds, palpa_error *error);
palpa_result pairs_add_piece(pairs *pairs, actor *actor, struct actor *other, float seconds,
                             palpa_error *error);
// For whoever adds touches to the last pair.
palpa_result pairs_reserve_touches(pairs *pairs, uint32_t count, palpa_error *error);
// The same for a pair whose touches the caller adds.
palpa_result pairs_add(pairs *pairs, pair made, const tools *tools, pair **added,
                       palpa_error *error);
uint64_t pair_key_of_place(const pair *pair, const brick *brick, unsigned place);

// How much of `seconds` a stride may last, and the touches still describe the surfaces.
float pairs_longest_stride(const pairs *pairs, float seconds);
// Forgets the touches that cannot close within `seconds`, and wakes the clay under those that will.
void pairs_narrow(pairs *pairs, float seconds);
void pairs_free(pairs *pairs);

// The bounds of a piece over the next `seconds`, with room for what its contacts may add.
palpa_bounds piece_swept_bounds(const piece *piece, float seconds);

#endif
