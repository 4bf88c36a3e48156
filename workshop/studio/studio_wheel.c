#include "workshop/studio/studio_wheel.h"

#include <palpa/world.h>

static const float wheel_radians_a_second = 9;
static const float stopped_radians_a_second = 0.01F;
// The governor's gains, for the head's own inertia.
static const float proportional_a_second = 40;
static const float integral_a_second_squared = 900;
static const float most_newton_metres = 3;
static const float most_error_radians_a_second = 1; // so that it starts gently
// A dial counts its turns, and a float that has counted this many radians is getting coarse.
static const float most_counted_radians = 3000;

void studio_wheel_switch(studio *studio, bool is_on)
{
    studio->is_wheel_coasting = !is_on && studio->is_wheel_on;
    studio->is_wheel_on = is_on;
    studio->wheel_torque = 0;
    studio->is_armature |= is_on;
    studio->is_mirrored &= !is_on;
    studio_adopt_clay(studio);
    work_tell(studio->work, is_on ? "Wheel on: the clay is wet" : "Wheel off");
}

void studio_wheel_step(studio *studio, float seconds)
{
    palpa_world *world = studio->props->world;
    const scene *scene = studio->props->scene;
    const scene_mechanism *source = &scene->mechanisms[studio->source->turntable];
    palpa_mechanism_state dial;
    palpa_body_state head;
    if (!(studio->is_wheel_on || studio->is_wheel_coasting) ||
        palpa_world_get_mechanism(world, studio->turntable, &dial, sizeof dial) != PALPA_OK ||
        palpa_world_get_body(world, dial.body, &head, sizeof head) != PALPA_OK)
        return;
    // It comes round to face the sculptor, since the mirror turns with it.
    if (!studio->is_wheel_on) {
        studio->is_wheel_coasting = dial.speed > stopped_radians_a_second;
        if (!studio->is_wheel_coasting)
            studio->turn_to_go = -remainderf(dial.value, 2 * half_turn_radians);
        return;
    }
    if (dial.value > most_counted_radians)
        palpa_world_set_mechanism_value(world, studio->turntable,
                                        remainderf(dial.value, 2 * half_turn_radians));
    float radius = palpa_shape_bounds(scene->bodies[source->body].desc.shape).upper.x;
    float error = head.mass * radius * radius / 2 *
                  float_min(wheel_radians_a_second - dial.speed, most_error_radians_a_second);
    // While it is running up, only a load makes the governor try harder.
    if (dial.speed <= studio->wheel_speed ||
        wheel_radians_a_second - dial.speed < most_error_radians_a_second)
        studio->wheel_torque =
            float_clamp(studio->wheel_torque + integral_a_second_squared * error * seconds, 0,
                        most_newton_metres);
    studio->wheel_speed = dial.speed;
    float torque = studio->wheel_torque + proportional_a_second * error;
    vec3 arm = quat_rotate(head.motion.pose.rotation, vec3_make(radius, 0, 0));
    palpa_world_push_mechanism(world, studio->turntable,
                               vec3_scale(vec3_cross(dial.axis, arm), torque / (radius * radius)),
                               vec3_add(dial.pivot, arm));
}
