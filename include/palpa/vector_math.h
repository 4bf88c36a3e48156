// Inline arithmetic on Palpa's vectors, rotations and poses.
//
// The names are short and have no prefix, so palpa.h does not include this file. Include it
// yourself where they do not clash with your own maths library.
#ifndef PALPA_VECTOR_MATH_H
#define PALPA_VECTOR_MATH_H

#include <palpa/base.h>

#include <math.h>

typedef palpa_vec3 vec3;
typedef palpa_quat quat;

static const float half_turn_radians = 3.14159265358979F;
static const vec3 vec3_zero = {0, 0, 0};
static const vec3 vec3_unit_x = {1, 0, 0};
static const vec3 vec3_unit_y = {0, 1, 0};
static const vec3 vec3_unit_z = {0, 0, 1};
static const quat quat_identity = {0, 0, 0, 1};
static const palpa_pose pose_identity = {{0, 0, 0}, {0, 0, 0, 1}};

// Unlike fminf and fmaxf, these compile to one instruction.
static inline float float_min(float a, float b)
{
    return a < b ? a : b;
}

static inline float float_max(float a, float b)
{
    return a > b ? a : b;
}

static inline float float_clamp(float value, float lowest, float highest)
{
    return float_min(float_max(value, lowest), highest);
}

static inline float float_lerp(float from, float to, float share)
{
    return from + (to - from) * share;
}

// 0 at `from`, 1 at `to`, linear between and clamped beyond.
static inline float float_ramp(float value, float from, float to)
{
    return float_clamp((value - from) / (to - from), 0, 1);
}

// Eases a fraction from 0 to 1 in and out.
static inline float float_ease(float share)
{
    return share * share * (3 - 2 * share);
}

static inline float radians_from_degrees(float degrees)
{
    return degrees * (half_turn_radians / 180);
}

static inline float degrees_from_radians(float radians)
{
    return radians * (180 / half_turn_radians);
}

static inline vec3 vec3_make(float x, float y, float z)
{
    vec3 made = {x, y, z};
    return made;
}

static inline vec3 vec3_add(vec3 a, vec3 b)
{
    return vec3_make(a.x + b.x, a.y + b.y, a.z + b.z);
}

static inline vec3 vec3_sub(vec3 a, vec3 b)
{
    return vec3_make(a.x - b.x, a.y - b.y, a.z - b.z);
}

static inline vec3 vec3_scale(vec3 v, float factor)
{
    return vec3_make(v.x * factor, v.y * factor, v.z * factor);
}

static inline vec3 vec3_negate(vec3 v)
{
    return vec3_make(-v.x, -v.y, -v.z);
}

// a + b * factor
static inline vec3 vec3_add_scaled(vec3 a, vec3 b, float factor)
{
    return vec3_add(a, vec3_scale(b, factor));
}

// Component by component.
static inline vec3 vec3_mul(vec3 a, vec3 b)
{
    return vec3_make(a.x * b.x, a.y * b.y, a.z * b.z);
}

static inline vec3 vec3_min(vec3 a, vec3 b)
{
    return vec3_make(float_min(a.x, b.x), float_min(a.y, b.y), float_min(a.z, b.z));
}

static inline vec3 vec3_max(vec3 a, vec3 b)
{
    return vec3_make(float_max(a.x, b.x), float_max(a.y, b.y), float_max(a.z, b.z));
}

static inline vec3 vec3_abs(vec3 v)
{
    return vec3_make(fabsf(v.x), fabsf(v.y), fabsf(v.z));
}

static inline float vec3_max_abs(vec3 v)
{
    return float_max(fabsf(v.x), float_max(fabsf(v.y), fabsf(v.z)));
}

static inline float vec3_component(vec3 v, int axis)
{
    return axis == 0 ? v.x : axis == 1 ? v.y : v.z;
}

static inline float vec3_dot(vec3 a, vec3 b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline vec3 vec3_cross(vec3 a, vec3 b)
{
    return vec3_make(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
}

static inline float vec3_length_squared(vec3 v)
{
    return vec3_dot(v, v);
}

static inline float vec3_length(vec3 v)
{
    return sqrtf(vec3_dot(v, v));
}

static inline float vec3_distance(vec3 a, vec3 b)
{
    return vec3_length(vec3_sub(a, b));
}

static inline vec3 vec3_lerp(vec3 from, vec3 to, float share)
{
    return vec3_add_scaled(from, vec3_sub(to, from), share);
}

// The unit vector along `v`, or `fallback` if `v` is too short to have a direction.
static inline vec3 vec3_direction(vec3 v, vec3 fallback)
{
    float length = vec3_length(v);
    return length > 1e-12F ? vec3_scale(v, 1 / length) : fallback;
}

static inline vec3 vec3_limit(vec3 v, float longest)
{
    float length = vec3_length(v);
    return length > longest ? vec3_scale(v, longest / length) : v;
}

// `v` without its part along the unit vector `axis`.
static inline vec3 vec3_reject(vec3 v, vec3 axis)
{
    return vec3_add_scaled(v, axis, -vec3_dot(v, axis));
}

// Some unit vector at right angles to the unit vector `v`.
static inline vec3 vec3_perpendicular(vec3 v)
{
    return vec3_direction(vec3_cross(v, fabsf(v.x) < 0.7F ? vec3_unit_x : vec3_unit_y),
                          vec3_unit_z);
}

static inline bool vec3_is_finite(vec3 v)
{
    return isfinite(v.x) && isfinite(v.y) && isfinite(v.z);
}

// How far from `start` (0) to `end` (1) the segment's nearest point to `point` lies.
static inline float segment_nearest_share(vec3 start, vec3 end, vec3 point)
{
    vec3 along = vec3_sub(end, start);
    float length_squared = vec3_length_squared(along);
    if (length_squared < 1e-20F)
        return 0;
    return float_clamp(vec3_dot(vec3_sub(point, start), along) / length_squared, 0, 1);
}

static inline quat quat_make(float x, float y, float z, float w)
{
    quat made = {x, y, z, w};
    return made;
}

static inline float quat_dot(quat a, quat b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w;
}

static inline quat quat_normalize(quat q)
{
    float length = sqrtf(quat_dot(q, q));
    if (!(length > 1e-12F))
        return quat_identity;
    return quat_make(q.x / length, q.y / length, q.z / length, q.w / length);
}

// Whether `q` is finite and long enough to be normalised into a rotation.
static inline bool quat_is_usable(quat q)
{
    float length_squared = quat_dot(q, q);
    return isfinite(length_squared) && length_squared > 1e-6F;
}

// Turns by `b`, then by `a`.
static inline quat quat_mul(quat a, quat b)
{
    return quat_make(a.w * b.x + a.x * b.w + a.y * b.z - a.z * b.y,
                     a.w * b.y - a.x * b.z + a.y * b.w + a.z * b.x,
                     a.w * b.z + a.x * b.y - a.y * b.x + a.z * b.w,
                     a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z);
}

static inline quat quat_inverse(quat q)
{
    return quat_make(-q.x, -q.y, -q.z, q.w);
}

static inline vec3 quat_rotate(quat q, vec3 v)
{
    vec3 axis = vec3_make(q.x, q.y, q.z);
    vec3 twice_cross = vec3_scale(vec3_cross(axis, v), 2);
    return vec3_add(vec3_add_scaled(v, twice_cross, q.w), vec3_cross(axis, twice_cross));
}

static inline vec3 quat_unrotate(quat q, vec3 v)
{
    return quat_rotate(quat_inverse(q), v);
}

static inline quat quat_from_axis_angle(vec3 unit_axis, float radians)
{
    vec3 part = vec3_scale(unit_axis, sinf(radians / 2));
    return quat_make(part.x, part.y, part.z, cosf(radians / 2));
}

// A turn is a rotation vector: an axis multiplied by an angle in radians.
static inline quat quat_from_turn(vec3 turn)
{
    return quat_from_axis_angle(vec3_direction(turn, vec3_unit_x), vec3_length(turn));
}

// The shorter of the two turns that give `q`.
static inline vec3 quat_to_turn(quat q)
{
    vec3 part = vec3_make(q.x, q.y, q.z);
    float sine = vec3_length(part);
    float factor = sine > 1e-9F ? 2 * atan2f(sine, fabsf(q.w)) / sine : 2;
    return vec3_scale(part, q.w < 0 ? -factor : factor);
}

// The turn, about the outer frame's axes, that takes `from` to `to`.
static inline vec3 quat_turn_between(quat from, quat to)
{
    return quat_to_turn(quat_mul(to, quat_inverse(from)));
}

// `q` after a further turn about the outer frame's axes.
static inline quat quat_turned(quat q, vec3 turn)
{
    return quat_normalize(quat_mul(quat_from_turn(turn), q));
}

static inline float quat_angle_between(quat a, quat b)
{
    return vec3_length(quat_turn_between(a, b));
}

// A share outside 0 to 1 extrapolates.
static inline quat quat_slerp(quat from, quat to, float share)
{
    return quat_turned(from, vec3_scale(quat_turn_between(from, to), share));
}

// The smallest rotation that takes one unit vector to another.
static inline quat quat_from_to(vec3 from, vec3 to)
{
    float w = 1 + vec3_dot(from, to);
    vec3 axis = w > 1e-6F ? vec3_cross(from, to) : vec3_perpendicular(from);
    return quat_normalize(quat_make(axis.x, axis.y, axis.z, w));
}

// The rotation whose -Z is `forward` and whose +Y is as near to `up` as that allows.
static inline quat quat_looking(vec3 forward, vec3 up)
{
    vec3 ahead = vec3_direction(forward, vec3_negate(vec3_unit_z));
    quat aim = quat_from_to(vec3_negate(vec3_unit_z), ahead);
    vec3 local_up = quat_unrotate(aim, up);
    return quat_mul(aim, quat_from_axis_angle(vec3_unit_z, atan2f(-local_up.x, local_up.y)));
}

static inline palpa_pose pose_make(vec3 position, quat rotation)
{
    palpa_pose made = {position, rotation};
    return made;
}

// From the pose's own frame to the outer one.
static inline vec3 pose_apply(palpa_pose pose, vec3 point)
{
    return vec3_add(pose.position, quat_rotate(pose.rotation, point));
}

// From the outer frame to the pose's own.
static inline vec3 pose_unapply(palpa_pose pose, vec3 point)
{
    return quat_unrotate(pose.rotation, vec3_sub(point, pose.position));
}

static inline palpa_pose pose_mul(palpa_pose parent, palpa_pose child)
{
    return pose_make(pose_apply(parent, child.position), quat_mul(parent.rotation, child.rotation));
}

static inline palpa_pose pose_inverse(palpa_pose pose)
{
    return pose_make(pose_unapply(pose, vec3_zero), quat_inverse(pose.rotation));
}

// `pose` as seen from `frame`.
static inline palpa_pose pose_relative(palpa_pose frame, palpa_pose pose)
{
    return pose_make(pose_unapply(frame, pose.position),
                     quat_mul(quat_inverse(frame.rotation), pose.rotation));
}

static inline palpa_pose pose_lerp(palpa_pose from, palpa_pose to, float share)
{
    return pose_make(vec3_lerp(from.position, to.position, share),
                     quat_slerp(from.rotation, to.rotation, share));
}

static inline palpa_pose pose_normalize(palpa_pose pose)
{
    return pose_make(pose.position, quat_normalize(pose.rotation));
}

// The reflection in the plane x = 0. It turns a right hand's joint into a left hand's.
static inline palpa_pose pose_mirror(palpa_pose pose)
{
    return pose_make(
        vec3_make(-pose.position.x, pose.position.y, pose.position.z),
        quat_make(pose.rotation.x, -pose.rotation.y, -pose.rotation.z, pose.rotation.w));
}

static inline bool pose_is_usable(palpa_pose pose)
{
    return vec3_is_finite(pose.position) && quat_is_usable(pose.rotation);
}

static inline palpa_bounds bounds_around(vec3 centre, vec3 half_size)
{
    palpa_bounds made = {vec3_sub(centre, half_size), vec3_add(centre, half_size)};
    return made;
}

static inline vec3 bounds_centre(palpa_bounds bounds)
{
    return vec3_lerp(bounds.lower, bounds.upper, 0.5F);
}

static inline vec3 bounds_half_size(palpa_bounds bounds)
{
    return vec3_scale(vec3_sub(bounds.upper, bounds.lower), 0.5F);
}

static inline palpa_bounds bounds_include(palpa_bounds bounds, vec3 point)
{
    palpa_bounds made = {vec3_min(bounds.lower, point), vec3_max(bounds.upper, point)};
    return made;
}

static inline palpa_bounds bounds_union(palpa_bounds a, palpa_bounds b)
{
    return bounds_include(bounds_include(a, b.lower), b.upper);
}

static inline palpa_bounds bounds_of_segment(vec3 start, vec3 end)
{
    return bounds_include(bounds_around(start, vec3_zero), end);
}

static inline palpa_bounds bounds_grow(palpa_bounds bounds, float margin)
{
    vec3 all = vec3_make(margin, margin, margin);
    palpa_bounds made = {vec3_sub(bounds.lower, all), vec3_add(bounds.upper, all)};
    return made;
}

// The bounds, in the outer frame, of `bounds` in the pose's frame.
static inline palpa_bounds bounds_transform(palpa_pose pose, palpa_bounds bounds)
{
    vec3 half = bounds_half_size(bounds);
    vec3 x = vec3_abs(quat_rotate(pose.rotation, vec3_make(half.x, 0, 0)));
    vec3 y = vec3_abs(quat_rotate(pose.rotation, vec3_make(0, half.y, 0)));
    vec3 z = vec3_abs(quat_rotate(pose.rotation, vec3_make(0, 0, half.z)));
    return bounds_around(pose_apply(pose, bounds_centre(bounds)), vec3_add(x, vec3_add(y, z)));
}

// The square of the gap between two boxes: 0 if they overlap.
static inline float bounds_gap_squared(palpa_bounds a, palpa_bounds b)
{
    vec3 gap = vec3_max(vec3_sub(a.lower, b.upper), vec3_sub(b.lower, a.upper));
    return vec3_length_squared(vec3_max(gap, vec3_zero));
}

static inline bool bounds_overlap(palpa_bounds a, palpa_bounds b)
{
    return bounds_gap_squared(a, b) == 0;
}

static inline bool bounds_contain(palpa_bounds outer, palpa_bounds inner)
{
    vec3 beyond = vec3_max(vec3_sub(outer.lower, inner.lower), vec3_sub(inner.upper, outer.upper));
    return beyond.x <= 0 && beyond.y <= 0 && beyond.z <= 0;
}

#endif
