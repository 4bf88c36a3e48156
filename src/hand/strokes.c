#include "hand/strokes.h"

// A new sample jolts the target for a step, where an arm brakes for several.
static const float smoothing_seconds = 0.012F;
// A shake brakes hardest just as it turns round, so earlier braking is soon forgotten.
static const float stroke_memory_seconds = 0.1F;
static const float memory_seconds = 0.4F;
// Slower motion the other way is only noise at the end of a stroke.
static const float returning_metres_a_second = 0.2F;
// A forecast that is late and noisy jolts by more than this, over and above its braking. That adds
// at most this many times the braking.
static const float usual_jolting_metres_a_second_squared = 10;
static const float most_jitter_factor = 4;

void strokes_follow(strokes *strokes, vec3 velocity, float seconds)
{
    vec3 acceleration = vec3_scale(vec3_sub(velocity, strokes->velocity), 1 / seconds);
    float braking = -vec3_dot(acceleration, vec3_direction(strokes->fastest, vec3_zero));
    strokes->velocity = velocity;
    strokes->jolting =
        float_lerp(strokes->jolting, vec3_distance(acceleration, strokes->acceleration),
                   seconds / (seconds + stroke_memory_seconds));
    strokes->acceleration = acceleration;
    strokes->braking =
        float_lerp(strokes->braking, braking, seconds / (seconds + smoothing_seconds));
    float fading = memory_seconds / (memory_seconds + seconds);
    strokes->hardest =
        float_max(strokes->hardest * stroke_memory_seconds / (stroke_memory_seconds + seconds),
                  strokes->braking);
    strokes->hardest_before *= fading;
    strokes->fastest = vec3_scale(strokes->fastest, fading);

    bool turns_round = vec3_dot(velocity, vec3_direction(strokes->fastest, vec3_zero)) <
                       -returning_metres_a_second;
    if (turns_round) {
        strokes->hardest_before = strokes->hardest;
        strokes->hardest = strokes->braking = 0;
    }
    if (turns_round || vec3_length_squared(velocity) > vec3_length_squared(strokes->fastest))
        strokes->fastest = velocity;
}

float strokes_likely_braking(const strokes *strokes)
{
    float braking = strokes->hardest_before;
    float jitter = strokes->jolting - usual_jolting_metres_a_second_squared - braking;
    return braking + float_min(float_max(jitter, 0), most_jitter_factor * braking);
}
