// An arm's swing round an arc, whose speed rises to a peak and falls again.
#ifndef PALPA_TESTS_SUPPORT_SWING_H
#define PALPA_TESTS_SUPPORT_SWING_H

#include "support/testing.h"

typedef enum swing_profile {
    swing_gaussian,
    swing_least_jerk,
    swing_raised_cosine,
    swing_profile_count
} swing_profile;

typedef struct swing {
    swing_profile profile;
    float speed, radius; // at the peak, in metres a second; metres
    double peak_time;
    double width; // seconds from the peak to about 60% of its speed
    double haste; // how many times sooner it brakes than it speeds up
    quat plane;   // it turns about this frame's Z, and passes its X at the peak
} swing;

static inline swing swing_random(random_source *random, float speed, swing_profile profile)
{
    swing made = {.profile = profile, .speed = speed, .haste = 1};
    made.radius = random_between(random, 0.55F, 0.8F);
    made.peak_time = random_between(random, 0.4F, 0.45F);
    made.width = random_between(random, 0.07F, 0.11F);
    made.plane = random_rotation(random);
    return made;
}

// Makes it brake up to 2.2 times as fast as it speeds up, but in no less than 0.1 s.
static inline void swing_brake_sooner(swing *arm, random_source *random)
{
    arm->haste = fmin(random_between(random, 1.1F, 2.2F), arm->width / 0.045);
}

// The integral of the speed from the peak, in widths.
static inline double swing_travel(swing_profile profile, double widths)
{
    const double pi = 3.14159265358979;
    const double half_length = 2.2;
    double share = fmin(fmax(widths / half_length, -1), 1);
    if (profile == swing_gaussian)
        return sqrt(pi / 2) * erf(widths / sqrt(2));
    if (profile == swing_least_jerk)
        return half_length * (share - 2 * pow(share, 3) / 3 + pow(share, 5) / 5);
    return half_length * (share + sin(pi * share) / pi) / 2;
}

// The end of the arm.
static inline palpa_pose swing_pose(const swing *arm, double time)
{
    double width = time < arm->peak_time ? arm->width : arm->width / arm->haste;
    double metres =
        arm->speed * width * swing_travel(arm->profile, (time - arm->peak_time) / width);
    quat turned =
        quat_mul(arm->plane, quat_from_axis_angle(vec3_unit_z, (float)metres / arm->radius));
    return pose_make(quat_rotate(turned, vec3_make(arm->radius, 0, 0)), turned);
}

static inline vec3 swing_peak_velocity(const swing *arm)
{
    return quat_rotate(arm->plane, vec3_make(0, arm->speed, 0));
}

#endif
