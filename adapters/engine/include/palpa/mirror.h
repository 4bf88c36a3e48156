// Hands for a game engine that has no adapter, such as Unity, Godot or Unreal. A mirror is a world
// with a physics engine of its own. You copy your colliders into it, and each frame you read back
// all that has moved.
//
// Everything in this header is in your axes and your unit of length. Masses stay in kilograms,
// densities in kilograms a cubic metre, and angles in radians. Triangles are wound as your engine's
// front faces are.
#ifndef PALPA_MIRROR_H
#define PALPA_MIRROR_H

#include <palpa/axes.h>
#include <palpa/engine.h>
#include <palpa/player.h>
#include <palpa/world.h>

typedef struct palpa_mirror palpa_mirror;

typedef struct palpa_mirror_desc {
    uint32_t size;
    palpa_axes axes; // yours; the default is Palpa's
    const palpa_hooks
        *hooks; // for the mirror, and for its world and engine unless they have their own
    // These two are in Palpa's axes, and may be null for the defaults. The world's port is not
    // read.
    const palpa_world_desc *world;
    const palpa_engine_desc *engine;
} palpa_mirror_desc;

// A body that has moved since the last frame.
typedef struct palpa_mirror_body {
    palpa_body_id id;
    palpa_motion motion; // its pose is at the frame's time
} palpa_mirror_body;

typedef struct palpa_mirror_hand {
    palpa_hand_id id;
    uint32_t player; // an index, as for palpa_world_player_at
    palpa_side side;
    palpa_hand_pose pose;   // the solid hand, to draw
    palpa_hand_pose target; // where the person's is
    palpa_body_id held, hovered;
} palpa_mirror_hand;

typedef struct palpa_mirror_rope {
    palpa_rope_id id;
    const palpa_vec3 *points;
    const float *radii; // one for each point
    uint32_t point_count;
} palpa_mirror_rope;

// A piece of clay, metal or wood.
typedef struct palpa_mirror_piece {
    palpa_piece_id id;
    palpa_pose pose;
    // Its surface, in its frame. The counts are 0 if that is as it was in the last frame.
    const palpa_vertex *vertices;
    const palpa_triangle *triangles;
    uint32_t vertex_count, triangle_count;
} palpa_mirror_piece;

// All that there is to show. The arrays last until the next palpa_mirror_advance.
typedef struct palpa_mirror_frame {
    uint32_t size;
    palpa_pose origin; // of the first player's tracking space: put the camera's parent here
    const palpa_mirror_body *bodies; // leaves out those that you move with palpa_mirror_move_body
    const palpa_mirror_hand *hands;  // those that are to be seen
    const palpa_mirror_rope *ropes;
    const palpa_mirror_piece *pieces; // all of them, so one that is missing has gone
    uint32_t body_count, hand_count, rope_count, piece_count;
} palpa_mirror_frame;

PALPA_API void palpa_mirror_desc_init(palpa_mirror_desc *desc, size_t size);
// Creates a mirror, with its world and its engine. `desc` may be null for the defaults.
PALPA_API palpa_result palpa_mirror_create(const palpa_mirror_desc *desc, palpa_mirror **mirror,
                                           palpa_error *error);
// Null is ignored.
PALPA_API void palpa_mirror_destroy(palpa_mirror *mirror);
// Returns its world, for all that this header lacks: options, mechanisms, players, and removing
// things. Those calls take the same ids, but Palpa's axes. Leave stepping it to the mirror.
PALPA_API palpa_world *palpa_mirror_world(palpa_mirror *mirror);

// As palpa_shape_create. Capsules and cylinders lie along your up axis. A compound's parts must
// have been made by this call.
PALPA_API palpa_result palpa_mirror_create_shape(palpa_mirror *mirror, const palpa_shape_desc *desc,
                                                 palpa_shape **shape, palpa_error *error);
// As palpa_world_add_body. Make it static if it never moves, kinematic if your engine moves it, and
// dynamic if Palpa is to.
PALPA_API palpa_result palpa_mirror_add_body(palpa_mirror *mirror, const palpa_body_desc *desc,
                                             palpa_body_id *body, palpa_error *error);
// Says where a kinematic body is at the time of the next frame. It travels there, and pushes and
// carries what it meets. In a frame without this call, it stays where it is. A pose that changes at
// a fixed rate of your own, and not with your frames, is smoothed.
PALPA_API palpa_result palpa_mirror_move_body(palpa_mirror *mirror, palpa_body_id body,
                                              palpa_pose pose, palpa_error *error);
// Teleports a body of any kind, and sets its velocities.
PALPA_API palpa_result palpa_mirror_place_body(palpa_mirror *mirror, palpa_body_id body,
                                               palpa_motion motion, palpa_error *error);
// As palpa_world_add_rope, with a desc that is in Palpa's axes, since its defaults are. Frames then
// have the rope.
PALPA_API palpa_result palpa_mirror_add_rope(palpa_mirror *mirror, const palpa_rope_desc *desc,
                                             palpa_rope_id *rope, palpa_error *error);

// Gives a hand a sample, in its player's tracking space, with joints in your engine's convention.
// `player` is an index: 0 for the first.
PALPA_API palpa_result palpa_mirror_set_hand(palpa_mirror *mirror, uint32_t player, palpa_side side,
                                             const palpa_hand_sample *sample, palpa_error *error);
// Runs the world to `time`, in seconds on the samples' clock, and gives what there is to show.
// Frames may be of any length.
PALPA_API palpa_result palpa_mirror_advance(palpa_mirror *mirror, double time,
                                            palpa_mirror_frame *frame, size_t size,
                                            palpa_error *error);
// As palpa_world_next_event. A mechanism's `value` stays in radians or metres.
PALPA_API bool palpa_mirror_next_event(palpa_mirror *mirror, palpa_event *event, size_t size);

#endif
