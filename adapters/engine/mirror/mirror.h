// The inside of a mirror.
#ifndef PALPA_ADAPTERS_ENGINE_MIRROR_H
#define PALPA_ADAPTERS_ENGINE_MIRROR_H

#include "common.h"
#include "ticks.h"

#include <palpa/mirror.h>
#include <palpa/vector_math.h>

// Returns from the calling function if `call` fails.
#define TRY(call)                                                                                  \
    do {                                                                                           \
        palpa_result tried = (call);                                                               \
        if (tried != PALPA_OK)                                                                     \
            return tried;                                                                          \
    } while (0)

// An array that grows and never shrinks, so that a settled frame allocates nothing.
#define LIST_OF(type)                                                                              \
    struct {                                                                                       \
        type *items;                                                                               \
        uint32_t count, capacity;                                                                  \
    }
// Makes room for `more` items after those that it has.
#define MAKE_ROOM(mirror, list, more, error)                                                       \
    mirror_reserve(mirror, &(list).items, &(list).capacity, (size_t)(list).count + (more),         \
                   sizeof *(list).items, error)

// A body that can move. Poses are in Palpa's axes.
typedef struct mirrored_body {
    palpa_body_id id;
    palpa_pose shown; // as the last frame had it
    // Of a body that the host moves: where it was in the last frame, and is to be in the next.
    bool is_led;
    palpa_pose led_from, led_to;
    ticks ticks;
    bool is_travelling;
    bool is_resuming; // it was taken over a stall in the last frame
} mirrored_body;

struct palpa_mirror {
    palpa_hooks hooks;
    palpa_axes axes;
    palpa_engine *engine;
    palpa_world *world;
    double step_seconds;
    bool has_advanced;
    double time; // of the last frame

    LIST_OF(mirrored_body) bodies; // in the order of their ids
    LIST_OF(palpa_rope_id) ropes;
    LIST_OF(uint64_t) shown_surfaces; // the versions that the last frame's pieces had

    // The frame's arrays.
    LIST_OF(palpa_mirror_body) moved;
    LIST_OF(palpa_mirror_hand) hands;
    LIST_OF(palpa_mirror_rope) rope_lines;
    LIST_OF(palpa_vec3) points;
    LIST_OF(float) radii;
    LIST_OF(palpa_mirror_piece) pieces;
    LIST_OF(palpa_vertex) vertices;
    LIST_OF(palpa_triangle) triangles;
};

palpa_result mirror_reserve(const palpa_mirror *mirror, void *items_address, uint32_t *capacity,
                            size_t needed, size_t item_bytes, palpa_error *error);
// Passes on the result of a call on the world, with its cause.
palpa_result mirror_relay(const palpa_mirror *mirror, palpa_result result, palpa_error *error);

// Gives the bodies that the host moves their velocities for a frame of this length.
palpa_result mirror_lead_bodies(palpa_mirror *mirror, double seconds, palpa_error *error);
palpa_result mirror_read_frame(palpa_mirror *mirror, palpa_mirror_frame *frame, palpa_error *error);

static inline palpa_result mirror_check_present(const void *pointer, const char *name,
                                                palpa_error *error)
{
    return pointer ? PALPA_OK : FAIL(error, PALPA_ERROR_ARGUMENT, "%s must not be null", name);
}

static inline bool is_same_rotation(quat a, quat b)
{
    return a.x == b.x && a.y == b.y && a.z == b.z && a.w == b.w;
}

static inline bool is_same_pose(palpa_pose a, palpa_pose b)
{
    return vec3_max_abs(vec3_sub(a.position, b.position)) == 0 &&
           is_same_rotation(a.rotation, b.rotation);
}

static inline float convert_length(float length, palpa_axes from, palpa_axes to)
{
    return length * vec3_max_abs(palpa_convert_position(vec3_unit_x, from, to));
}

static inline palpa_motion convert_motion(palpa_motion motion, palpa_axes from, palpa_axes to)
{
    return (palpa_motion){palpa_convert_pose(motion.pose, from, to),
                          palpa_convert_position(motion.velocity, from, to),
                          palpa_convert_angular_velocity(motion.angular_velocity, from, to)};
}

static inline void convert_hand(palpa_hand_pose *pose, palpa_axes from, palpa_axes to)
{
    for (int joint = 0; joint < PALPA_JOINT_COUNT; joint++) {
        pose->joints[joint] = palpa_convert_joint(pose->joints[joint], from, to);
        pose->radii[joint] = convert_length(pose->radii[joint], from, to);
    }
}

// Either way. Unity's and Godot's front faces are clockwise to the eye. Unreal's are not: the cross
// product of their edges points inward, but its axes are left-handed.
static inline palpa_triangle convert_triangle(palpa_triangle triangle, palpa_axes host)
{
    const uint32_t *corners = triangle.corners;
    bool is_clockwise = host == PALPA_AXES_UNITY || host == PALPA_AXES_GODOT;
    return is_clockwise ? (palpa_triangle){{corners[0], corners[2], corners[1]}} : triangle;
}

#endif
