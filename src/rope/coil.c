#include "rope/coil.h"

#include "rope/pulls.h"

static const float longest_loop_metres = 0.41F;
enum {
    fewest_loop_links = 4
};
// A drawn link closes this share of its distance each second, with a force that could accelerate
// its loop this fast. The limit lets a coil that has snagged give way.
static const float drawing_rate = 25;
static const float drawing_metres_a_second_squared = 150;
// The coil turns with its handle at this rate, a second.
static const float turning_rate = 10;

static uint32_t loop_count(const palpa_rope *rope)
{
    float links = float_max(floorf(longest_loop_metres / rope->link_length), fewest_loop_links);
    return (uint32_t)float_min(ceilf((float)rope->link_count / links), most_coil_loops - 1);
}

// The point where a loop starts. The tip closes the last.
static uint32_t loop_start(const palpa_rope *rope, uint32_t loop)
{
    return loop * rope->link_count / loop_count(rope);
}

static vec3 hook_of(const palpa_rope *rope)
{
    const rope_tie *handle = rope_handle(rope);
    return pose_apply(rope->movers[handle->mover].body.moved_to, handle->point);
}

// Each loop hangs beside the last, pressed a little into it.
static float sideways_at(const palpa_rope *rope, uint32_t point)
{
    const float packing = 0.75F;
    return packing * (rope->radii[0] + rope->radii[point]) * (float)(point * loop_count(rope)) /
           (float)rope->link_count;
}

static void level(palpa_rope *rope, vec3 along, vec3 down)
{
    rope->coil_along = vec3_direction(vec3_reject(along, down), vec3_perpendicular(down));
}

// The loops reach toward `outward` from the hook, and are stacked toward `side`.
static void lay_toward(palpa_rope *rope, vec3 outward, vec3 side)
{
    vec3 axis = vec3_cross(rope->coil_along, outward);
    rope->points[0] = hook_of(rope);
    for (uint32_t i = 0, loop = 0; i < rope->link_count; i++) {
        loop += i == loop_start(rope, loop + 1);
        uint32_t first = loop_start(rope, loop);
        float turns = (float)(i - first) / (float)(loop_start(rope, loop + 1) - first);
        vec3 way = quat_rotate(quat_from_axis_angle(axis, 2 * half_turn_radians * turns),
                               rope->coil_along);
        way = vec3_add_scaled(
            way, side, (sideways_at(rope, i + 1) - sideways_at(rope, i)) / rope->link_length);
        rope->points[i + 1] =
            vec3_add_scaled(rope->points[i], vec3_direction(way, side), rope->link_length);
    }
}

// How deep the links are in bodies other than the handle, summed.
static float buried_metres(const palpa_rope *rope)
{
    float total = 0;
    for (uint32_t index = 1; index < rope->mover_count; index++) {
        const palpa_rope_body *body = &rope->movers[index].body;
        for (uint32_t i = 0; index != rope_handle(rope)->mover && i < rope->link_count; i++) {
            palpa_surface_point nearest = palpa_shape_nearest_to_segment(
                body->shape, pose_unapply(body->from, rope->points[i]),
                pose_unapply(body->from, rope->points[i + 1]));
            total += float_max(rope->radii[i] - nearest.distance, 0);
        }
    }
    return total;
}

// It hangs if there is room. From a handle on a table, it lies to one side.
void coil_lay(palpa_rope *rope, vec3 down)
{
    level(rope, rope->coil_along, down);
    vec3 side = vec3_cross(rope->coil_along, down);
    const vec3 ways[] = {down, side, vec3_negate(side), vec3_negate(down)};
    size_t best = 0;
    float least = INFINITY;
    for (size_t i = 0; i < COUNT_OF(ways) && least > 0; i++) {
        lay_toward(rope, ways[i], side);
        float buried = buried_metres(rope);
        best = buried < least ? i : best;
        least = float_min(least, buried);
    }
    lay_toward(rope, ways[best], side);
}

void coil_add_pulls(palpa_rope *rope, vec3 down)
{
    const rope_tie *handle = rope_handle(rope);
    vec3 hook = hook_of(rope);
    // The coil hangs in the upright plane of the handle, whenever the handle is level enough to
    // have one.
    vec3 pointing = vec3_direction(vec3_sub(hook, rope->movers[handle->mover].centre), vec3_zero);
    level(rope,
          vec3_add_scaled(rope->coil_along, pointing,
                          handle->mover ? turning_rate * rope->seconds : 0),
          down);
    vec3 side = vec3_cross(rope->coil_along, down);
    uint32_t stride = loop_start(rope, 1);
    for (uint32_t loop = 0; loop <= loop_count(rope); loop++) {
        uint32_t link = loop_start(rope, loop);
        vec3 top = vec3_scale(side, sideways_at(rope, link));
        float newtons = drawing_metres_a_second_squared * (float)stride *
                        rope->masses[link > stride / 2 ? link - stride / 2 : 1];
        for (uint32_t end = link ? 0 : 1; end < 2 && link + end <= rope->link_count; end++)
            pulls_add(rope, (rope_place){link + end - 1, 1}, handle->mover, hook,
                      vec3_add_scaled(top, rope->coil_along, rope->link_length * (float)end),
                      drawing_rate * rope->seconds, newtons);
    }
}
