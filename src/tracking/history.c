#include "tracking/history.h"

static const double assumed_interval_seconds = 1.0 / 30;
static const double longest_interval_seconds = 0.1;

snapshot *history_push(history *past)
{
    past->newest = (past->newest + 1) % history_capacity;
    if (past->count < history_capacity)
        past->count++;
    return &past->ring[past->newest];
}

void history_drop_newest(history *past)
{
    past->newest = history_index(past, 1);
    past->count--;
}

history_span history_find(const history *past, double time)
{
    const snapshot *newer = history_at(past, 0);
    for (int age = 1; age < past->count && time < newer->time; age++) {
        const snapshot *older = history_at(past, age);
        if (time >= older->time)
            return (history_span){older, newer,
                                  (float)((time - older->time) / (newer->time - older->time))};
        newer = older;
    }
    return (history_span){newer, newer, 1};
}

double history_usual_interval(const history *past)
{
    if (past->count < 3)
        return assumed_interval_seconds;
    double middle = history_at(past, 1)->time;
    return fmin(fmin(history_at(past, 0)->time - middle, middle - history_at(past, 2)->time),
                longest_interval_seconds);
}

wrist_velocity velocity_between(const snapshot *older, const snapshot *newer)
{
    float rate = (float)(1 / (newer->time - older->time));
    quat from = older->wrist.rotation;
    quat to = newer->wrist.rotation;
    // Rounding would leave a still hand with a trace of spin.
    bool turned = from.x != to.x || from.y != to.y || from.z != to.z || from.w != to.w;
    return (wrist_velocity){
        vec3_scale(vec3_sub(newer->wrist.position, older->wrist.position), rate),
        turned ? vec3_scale(quat_turn_between(from, to), rate) : vec3_zero};
}

wrist_velocity history_velocity(const history *past, int age)
{
    if (age + 1 >= past->count || history_at(past, age)->starts_over)
        return (wrist_velocity){vec3_zero, vec3_zero};
    return velocity_between(history_at(past, age + 1), history_at(past, age));
}
