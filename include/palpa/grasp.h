// Wraps a hand's fingers around a shape. Needs no world, keeps no state and allocates nothing.
//
// The wrist, the palm and the bones' lengths stay as they are given: only fingers turn.
#ifndef PALPA_GRASP_H
#define PALPA_GRASP_H

#include <palpa/shape.h>
#include <palpa/skeleton.h>

typedef enum palpa_grasp_style {
    PALPA_GRASP_POWER, // every closed finger lies along the surface, and the thumb opposes them
    PALPA_GRASP_PINCH, // thumb and index hold with their tips; the rest stay out of the shape
} palpa_grasp_style;

typedef struct palpa_grasp {
    uint32_t size;
    uint32_t touching;  // bit `1U << finger` for each finger whose last bone rests on the shape
    uint32_t following; // the same for each finger that follows the tracker
    palpa_hand_pose pose;
} palpa_grasp;

typedef struct palpa_grasp_desc {
    uint32_t size;
    palpa_side side;             // default right
    const palpa_hand_pose *hand; // required: the proportions, and the fingers as they are tracked
    const palpa_shape *shape;    // a compound for several; null when there is nothing to hold
    palpa_pose shape_pose;       // in the same space as `hand`
    palpa_grasp_style style;
    // 0 to 1, default 1. At 0 the fingers follow the tracker and only keep out of the shape. In a
    // power grip each finger also wraps less as it is opened, and not at all when held out.
    float amount;
    // Optional: the last result, which may be the struct being written, and the seconds since it.
    // Fingers then travel to a new resting place instead of jumping there.
    const palpa_grasp *previous;
    float seconds;
} palpa_grasp_desc;

PALPA_API void palpa_grasp_desc_init(palpa_grasp_desc *desc, size_t size);
// Poses the fingers for one frame.
PALPA_API palpa_result palpa_grasp_solve(const palpa_grasp_desc *desc, palpa_grasp *grasp,
                                         size_t size, palpa_error *error);

// Gives `hand` the bone lengths and radii of `proportions`, of which only those and the palm's
// shape are read. Each bone points as it did, except that thumb and index are steered so that a
// pinch which was closed is still closed. `refitted` may be `hand`.
PALPA_API palpa_result palpa_hand_pose_refit(const palpa_hand_pose *hand,
                                             const palpa_hand_pose *proportions,
                                             palpa_hand_pose *refitted, palpa_error *error);

#endif
