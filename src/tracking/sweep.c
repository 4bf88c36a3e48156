#include "tracking/sweep.h"

#include <string.h>

static const double shortest_step_seconds = 0.025;
// A turn counts for this long, if the wrist came into it faster than noise would.
static const double turn_memory_seconds = 0.26;
static const float arriving_metres_per_second = 0.1F;
static const float turning_metres_per_second_squared[2] = {2.5F, 5};
// The limits are the furthest places in this time, and a little more, since samples miss the ends.
static const double reach_memory_seconds = 0.56;
static const float margin_share = 0.06F;
// A shake repeats over 1.5 to 1.8 times a second, and goes under 0.12 to 0.2 m each way. In slower
// and wider motion, one stroke says little of the next, and noise matters less.
static const float shaking_radians_per_second[2] = {9.5F, 11.3F};
static const float shaking_metres[2] = {0.2F, 0.12F};
// A fast stroke may pass the limits, by the way that it needs to stop in. A shake that is growing
// brakes this much harder than it did at its last turn.
static const float braking_growth = 1.67F;

void trail_follow(trail *way, const history *past)
{
    const snapshot *newest = history_at(past, 0);
    if (newest->starts_over || past->count < 2)
        way->count = 0;
    // A sample that the history has dropped as a glitch is replaced.
    bool replaces = way->count > 0 && way->time[0] > history_at(past, 1)->time;
    if (!replaces && way->count > 0 && newest->time - way->time[0] < shortest_step_seconds)
        return;
    if (!replaces) {
        memmove(way->time + 1, way->time, sizeof way->time - sizeof *way->time);
        memmove(way->position + 1, way->position, sizeof way->position - sizeof *way->position);
        way->count += way->count < trail_capacity;
    }
    way->time[0] = newest->time;
    way->position[0] = newest->wrist.position;
}

static vec3 step_of(const trail *way, int age)
{
    return vec3_sub(way->position[age], way->position[age + 1]);
}

static vec3 velocity_of(const trail *way, int age)
{
    return vec3_scale(step_of(way, age), 1 / (float)(way->time[age] - way->time[age + 1]));
}

// The acceleration of the sharpest recent turn; zero if the wrist has not turned round.
static vec3 sharpest_turn(const trail *way)
{
    vec3 sharpest = vec3_zero;
    for (int age = 0;
         age + 3 < way->count && way->time[0] - way->time[age + 1] < turn_memory_seconds; age++) {
        if (vec3_dot(step_of(way, age), step_of(way, age + 2)) >= 0)
            continue;
        double seconds =
            (way->time[age] + way->time[age + 1] - way->time[age + 2] - way->time[age + 3]) / 2;
        vec3 leaving = velocity_of(way, age);
        vec3 arriving = velocity_of(way, age + 2);
        vec3 turn = vec3_scale(vec3_sub(leaving, arriving), 1 / (float)seconds);
        if (-vec3_dot(arriving, turn) > arriving_metres_per_second * vec3_length(turn) &&
            vec3_length_squared(turn) > vec3_length_squared(sharpest))
            sharpest = turn;
    }
    return sharpest;
}

sweep sweep_of(const trail *way, const history *past)
{
    vec3 turn = sharpest_turn(way);
    float braking = vec3_length(turn);
    float confidence = float_ramp(braking, turning_metres_per_second_squared[0],
                                  turning_metres_per_second_squared[1]);
    if (confidence == 0)
        return (sweep){0};
    sweep limits = {.axis = vec3_scale(turn, 1 / braking), .confidence = confidence};
    const snapshot *newest = history_at(past, 0);
    for (int age = 0; age < way->count && newest->time - way->time[age] < reach_memory_seconds;
         age++) {
        float along = vec3_dot(vec3_sub(way->position[age], newest->wrist.position), limits.axis);
        limits.least = float_min(limits.least, along);
        limits.most = float_max(limits.most, along);
    }
    float size = (limits.most - limits.least) / 2;
    limits.confidence *= float_ramp(sqrtf(braking / (size + 1e-6F)), shaking_radians_per_second[0],
                                    shaking_radians_per_second[1]) *
                         float_ramp(size, shaking_metres[0], shaking_metres[1]);
    float margin = margin_share * size;
    float speed = vec3_dot(velocity_of(way, 0), limits.axis);
    float stopping = speed * fabsf(speed) / (2 * braking_growth * braking);
    limits.least = float_min(limits.least - margin, stopping);
    limits.most = float_max(limits.most + margin, stopping);
    return limits;
}

vec3 sweep_excess(const sweep *limits, vec3 offset)
{
    float along = vec3_dot(offset, limits->axis);
    return vec3_scale(limits->axis, limits->confidence *
                                        (along - float_clamp(along, limits->least, limits->most)));
}
