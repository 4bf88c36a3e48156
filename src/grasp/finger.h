// One finger as three hinged bones in a plane, beside a shape. Everything is in the shape's frame.
#ifndef PALPA_SRC_GRASP_FINGER_H
#define PALPA_SRC_GRASP_FINGER_H

#include "shape/taper.h"
#include "tracking/skeleton.h"

// Skin this near to the surface, on either side, touches it.
static const float touch_metres = 5e-5F;
// A bone is taken to be this much thinner at its own joint. Turning it cannot move that end, so a
// touch there must not be mistaken for the bone coming to rest.
static const float joint_relief_metres = 3e-4F;
// A thumb's first joint is a ball, with no angle of its own that means straight. Its poses are
// written with this first angle, which leaves it room to swing both ways in its plane.
static const float thumb_middle_radians = 0.75F;

typedef struct finger {
    const palpa_shape *shape;
    uint32_t leaf_hint;
    bool is_shape_convex;
    bool is_thumb;
    vec3 root;
    float lengths[finger_bone_count];
    float radii[finger_bone_count + 1];
    float root_radius;   // less than radii[0] where the shape is pressed into the palm
    const float *limits; // each joint bends from 0 to this, radians
} finger;

typedef struct finger_pose {
    quat plane; // the first bone's rotation at an angle of 0
    float angles[finger_bone_count];
} finger_pose;

typedef struct finger_plane {
    vec3 forward, inward, hinge; // bending turns `forward` toward `inward`, about `hinge`
} finger_plane;

typedef struct bone_touch {
    float gap;
    int bone;
    float share;
    vec3 point; // on the bone's centre line
    vec3 normal;
} bone_touch;

static inline float finger_length(const finger *finger)
{
    return finger->lengths[0] + finger->lengths[1] + finger->lengths[2];
}

static inline finger_plane finger_plane_of(quat rotation)
{
    vec3 forward = quat_rotate(rotation, vec3_make(0, 0, -1));
    vec3 inward = quat_rotate(rotation, vec3_make(0, -1, 0));
    return (finger_plane){forward, inward, vec3_cross(forward, inward)};
}

static inline vec3 finger_plane_direction(const finger_plane *plane, float radians)
{
    return vec3_add_scaled(vec3_scale(plane->forward, cosf(radians)), plane->inward, sinf(radians));
}

// How fast a gap closes, in metres a radian, as the joint at `pivot` bends.
static inline float closing_rate(vec3 hinge, vec3 pivot, vec3 point, vec3 normal)
{
    return -vec3_dot(vec3_cross(hinge, vec3_sub(point, pivot)), normal);
}

const float *finger_limits(palpa_finger which);
// From the first bone's rotation and the other joints' bends. A finger's first angle is measured
// from `parent`.
finger_pose finger_pose_make(bool is_thumb, quat parent, quat first, float middle, float last);
quat finger_pose_first_rotation(const finger_pose *pose);
finger_pose finger_pose_lerp(const finger_pose *from, const finger_pose *to, float share);
// No joint differs by more than this many radians.
float finger_pose_distance(const finger_pose *a, const finger_pose *b);

void finger_points(const finger *finger, const finger_pose *pose,
                   vec3 points[finger_bone_count + 1]);
// Where the finger is nearest to the shape, or deepest in it.
bone_touch finger_nearest(finger *finger, const vec3 points[finger_bone_count + 1]);
float finger_depth(finger *finger, const finger_pose *pose);
// Makes the least move that takes a finger out of a shallow overlap. False if that did not.
bool finger_push_out(finger *finger, finger_pose *pose);

#endif
