#include "base/error.h"

#include <stdarg.h>
#include <stdio.h>

void error_format(palpa_error *error, const char *format, ...)
{
    if (!error)
        return;
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
}

palpa_result check_positive(float value, const char *name, palpa_error *error)
{
    if (!(value > 0))
        return FAIL(error, PALPA_ERROR_ARGUMENT, "%s must be positive, got %g", name, value);
    return check_not_negative(value, name, error);
}

palpa_result check_range(float value, float lowest, float highest, const char *name,
                         palpa_error *error)
{
    if (value >= lowest && value <= highest)
        return PALPA_OK;
    return FAIL(error, PALPA_ERROR_ARGUMENT, "%s must be from %g to %g, got %g", name, lowest,
                highest, value);
}

palpa_result check_not_negative(float value, const char *name, palpa_error *error)
{
    return check_range(value, 0, largest_magnitude, name, error);
}

palpa_result check_time(double seconds, const char *name, palpa_error *error)
{
    if (fabs(seconds) < INFINITY) // MinGW's isfinite warns about a double
        return PALPA_OK;
    return FAIL(error, PALPA_ERROR_ARGUMENT, "%s must be finite, got %g", name, seconds);
}

palpa_result check_step_seconds(double seconds, palpa_error *error)
{
    const double shortest = 1e-5, longest = 1;
    if (seconds >= shortest && seconds <= longest)
        return PALPA_OK;
    return FAIL(error, PALPA_ERROR_ARGUMENT, "a step must last from %g to %g seconds, got %g",
                shortest, longest, seconds);
}

palpa_result check_vector(vec3 value, const char *name, palpa_error *error)
{
    if (vec3_is_finite(value) && vec3_max_abs(value) <= largest_magnitude)
        return PALPA_OK;
    return FAIL(error, PALPA_ERROR_ARGUMENT, "%s must be finite and within %g, got (%g, %g, %g)",
                name, largest_magnitude, value.x, value.y, value.z);
}

palpa_result check_pose(palpa_pose *pose, const char *name, palpa_error *error)
{
    TRY(check_vector(pose->position, name, error));
    quat turn = pose->rotation;
    if (!quat_is_usable(turn))
        return FAIL(error, PALPA_ERROR_ARGUMENT,
                    "%s needs a finite rotation that is not zero, got (%g, %g, %g, %g)", name,
                    turn.x, turn.y, turn.z, turn.w);
    *pose = pose_normalize(*pose);
    return PALPA_OK;
}

palpa_result check_motion(palpa_motion *motion, palpa_error *error)
{
    TRY(check_pose(&motion->pose, "the pose", error));
    TRY(check_vector(motion->velocity, "the velocity", error));
    return check_vector(motion->angular_velocity, "the angular velocity", error);
}
