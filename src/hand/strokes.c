#include "hand/strokes.h"

// A new sample jolts the target for a step, where an arm brakes for several.
static const float smoothing_seconds = 0.012F;
// A shake brakes hardest just as it turns round, so earlier braking is soon forgotten.
static const float stroke_memory_seconds = 0.1F;
static const float memory_seconds = 0.4F;
// Slower motion the other way is only noise at the end of a stroke.
static const float returning_metres_a_second = 0.2F;

void strokes_follow(strokes *strokes, vec3 velocity, float seconds)
{
    vec3 acceleration = vec3_scale(vec3_sub(velocity, strokes->velocity), 1 / seconds);
    float braking = -vec3_dot(acceleration, vec3_direction(strokes->fastest, vec3_zero));
    strokes->velocity = velocity;
    strokes->acceleration = vec3_length(acceleration);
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
