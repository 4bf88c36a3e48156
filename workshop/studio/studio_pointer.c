#include "workshop/studio/studio_pointer.h"

#include "common/piece_survey.h"
#include "workshop/studio/studio_tools.h"

#include <palpa/world.h>

#include <string.h>

static const float solid_metres_a_second = 0.25F;
// Fed any faster into clay that spins, a tool would plough up a chip.
static const float feed_metres_a_second = 0.002F;
static const float slowing_a_second = 20; // as it nears that clay
// A brush moves no more than this share of its radius in a step, so that its dabs overlap.
static const float brush_stride = 0.4F;
// A drag takes hold this share of its radius under the surface, so that it is full of clay.
static const float drag_depth = 0.2F;
static const float size_a_notch = 1.12F;
static const float depth_a_notch = 0.25F; // radii
// A solid tool starts this far clear of the surface, and a press sinks it by a share of its head.
static const float clearance_metres = 0.002F;
static const float pressed_share = 0.35F;
static const float arrived_metres = 1e-4F;

static vec3 sight_of(const pointer_wish *wish)
{
    return quat_rotate(wish->camera.rotation, vec3_make(0, 0, -1));
}

static bool cast_at_clay(const studio *studio, const pointer_wish *wish, palpa_surface_point *hit)
{
    palpa_piece_state piece;
    return pieces_cast(studio->material, wish->camera.position, wish->ray, hit, &piece);
}

static float depth_of(const pointer_wish *wish, vec3 point)
{
    return vec3_dot(vec3_sub(point, wish->camera.position), sight_of(wish));
}

static vec3 point_at_depth(const pointer_wish *wish, float depth)
{
    return vec3_add_scaled(wish->camera.position, wish->ray,
                           depth / float_max(vec3_dot(wish->ray, sight_of(wish)), 0.1F));
}

// On the clay under the pointer; beside it, level with the turntable's middle.
static void hover(studio *studio)
{
    studio_pointer *pointer = &studio->pointer;
    const pointer_wish *wish = &pointer->wish;
    palpa_surface_point hit;
    pointer->is_on_clay = cast_at_clay(studio, wish, &hit);
    palpa_piece_state work = {.centre_of_mass = studio_stand(studio).position};
    studio_work(studio, &work);
    pointer->depth = depth_of(wish, pointer->is_on_clay ? hit.point : work.centre_of_mass);
    pointer->normal = pointer->is_on_clay ? hit.normal : vec3_negate(sight_of(wish));
    pointer->pose = pose_make(
        point_at_depth(wish, pointer->depth),
        quat_mul(wish->camera.rotation, quat_from_axis_angle(vec3_unit_z, pointer->roll)));
}

static void press_solid(studio *studio)
{
    studio_pointer *pointer = &studio->pointer;
    palpa_body_desc desc;
    palpa_body_desc_init(&desc, sizeof desc);
    desc.type = PALPA_KINEMATIC;
    desc.shape = pointer->head = studio_make_head(studio, studio->tool);
    palpa_bounds head = palpa_shape_bounds(pointer->head);
    if (pointer->is_on_clay) {
        // Its corners may lead, where the surface slopes.
        float reach = vec3_length(vec3_max(vec3_abs(head.lower), vec3_abs(head.upper)));
        pointer->pose.position =
            point_at_depth(&pointer->wish, pointer->depth - reach - clearance_metres);
        pointer->depth += float_lerp(head.lower.z, head.upper.z, pressed_share);
    } else {
        pointer->depth += bounds_centre(head).z;
    }
    desc.motion.pose = pointer->pose;
    desc.friction = studio->props->scene->bodies[studio->source->tools[studio->tool]].desc.friction;
    palpa_world *world = studio->props->world;
    palpa_body_options options;
    pointer->is_working =
        palpa_world_add_body(world, &desc, &pointer->body) == PALPA_OK &&
        palpa_world_get_body_options(world, pointer->body, &options, sizeof options) == PALPA_OK;
    options.mirrored = true;
    if (pointer->is_working)
        palpa_world_set_body_options(world, pointer->body, &options);
    else
        studio_pointer_let_go(studio);
}

static void press(studio *studio)
{
    studio_pointer *pointer = &studio->pointer;
    work_end_stroke(studio->work);
    hover(studio);
    pointer->is_working = studio->tool != tool_drag || pointer->is_on_clay;
    pointer->last_point = pointer->pose.position;
    float sunk = studio->tool == tool_drag ? drag_depth * studio_tool_radius(studio, tool_drag) : 0;
    pointer->sunk = vec3_scale(pointer->normal, -sunk);
    if (tool_is_solid(studio->tool))
        press_solid(studio);
    if (tool_adds_clay(studio->tool))
        studio_add_clay(studio, pointer->last_point, pointer->last_point,
                        studio_tool_radius(studio, studio->tool));
}

void studio_pointer_let_go(studio *studio)
{
    studio_pointer *pointer = &studio->pointer;
    if (pointer->body.value)
        palpa_world_remove_body(studio->props->world, pointer->body);
    palpa_shape_release(pointer->head);
    pointer->head = NULL;
    pointer->body.value = 0;
    pointer->is_working = false;
}

// Brushes that only touch the surface follow it; the other tools keep to the plane.
static vec3 find_goal(studio *studio)
{
    studio_pointer *pointer = &studio->pointer;
    bool follows = !tool_is_solid(studio->tool) && !tool_adds_clay(studio->tool) &&
                   studio->tool != tool_drag && studio->tool != tool_remove;
    palpa_surface_point hit;
    if (follows && cast_at_clay(studio, &pointer->wish, &hit))
        pointer->depth = depth_of(&pointer->wish, hit.point);
    return point_at_depth(&pointer->wish, pointer->depth);
}

static void take_wish(studio *studio)
{
    studio_pointer *pointer = &studio->pointer;
    bool was_down = pointer->wish.is_down;
    pointer->wish = pointer->queue[0];
    memmove(pointer->queue, pointer->queue + 1, --pointer->queue_count * sizeof *pointer->queue);
    pointer->is_present = !pointer->wish.is_away;
    pointer->wish.is_down &= pointer->is_present;
    if (pointer->wish.is_down && !was_down)
        press(studio);
    if (!pointer->wish.is_down)
        studio_pointer_let_go(studio);
    studio_do(studio, (studio_command)pointer->wish.command, PALPA_SIDE_COUNT);
    if (pointer->is_working)
        pointer->depth += pointer->wish.notches * depth_a_notch * studio->radius;
    else if (pointer->wish.notches != 0)
        studio_resize(studio, powf(size_a_notch, pointer->wish.notches));
}

// Goes toward each wish in turn, as far as a step allows. The button is let go in a later step.
static vec3 advance(studio *studio, float stride)
{
    studio_pointer *pointer = &studio->pointer;
    vec3 at = pointer->pose.position;
    for (;;) {
        vec3 move = vec3_limit(vec3_sub(find_goal(studio), at), stride);
        at = vec3_add(at, move);
        stride -= vec3_length(move);
        if (stride < arrived_metres || !pointer->queue_count || !pointer->queue[0].is_down ||
            pointer->queue[0].is_away || pointer->queue[0].command)
            return at;
        take_wish(studio);
    }
}

static float solid_speed(const studio *studio)
{
    palpa_surface_point nearest;
    float radius = palpa_shape_bounds(studio->pointer.head).upper.x;
    float reach = radius + solid_metres_a_second / slowing_a_second;
    if (!studio->is_wheel_on ||
        !palpa_material_nearest(studio->material, studio->pointer.pose.position, reach, &nearest,
                                NULL))
        return solid_metres_a_second;
    return feed_metres_a_second +
           slowing_a_second * float_max(nearest.distance - radius - clearance_metres / 2, 0);
}

static void use_tool(studio *studio, float seconds)
{
    studio_pointer *pointer = &studio->pointer;
    studio_tool tool = studio->tool;
    vec3 from = pointer->pose.position;
    vec3 to = pointer->pose.position =
        advance(studio, tool_is_solid(tool) ? solid_speed(studio) * seconds
                                            : brush_stride * studio_tool_radius(studio, tool));
    pointer->has_arrived = vec3_distance(from, to) < arrived_metres;
    if (tool_is_solid(tool))
        palpa_world_move_body(studio->props->world, pointer->body, pointer->pose, seconds);
    else if (tool == tool_coil)
        studio_lay_coil(studio, &pointer->last_point, to);
    else if (tool != tool_lump && !(tool == tool_drag && pointer->has_arrived))
        studio_dab(studio, tool, vec3_add(from, pointer->sunk), vec3_sub(to, from), seconds);
}

bool studio_pointer_step(studio *studio, float seconds)
{
    studio_pointer *pointer = &studio->pointer;
    if (pointer->is_working && pointer->has_arrived && pointer->queue_count)
        take_wish(studio);
    while (!pointer->is_working && pointer->queue_count)
        take_wish(studio);
    if (pointer->is_working)
        use_tool(studio, seconds);
    else if (pointer->is_present)
        hover(studio);
    return pointer->is_working;
}

void studio_point(studio *studio, const pointer_wish *wish)
{
    studio_pointer *pointer = &studio->pointer;
    size_t count = pointer->queue_count;
    pointer_wish *last = count ? &pointer->queue[count - 1] : NULL;
    // Once the queue is half full, a move replaces the last, to leave room for presses and keys.
    bool is_mere_move = count > most_pointer_wishes / 2 && !last->command &&
                        last->is_down == wish->is_down && last[-1].is_down == wish->is_down;
    if (is_mere_move || count == most_pointer_wishes) {
        float notches = last->notches;
        *last = *wish;
        last->notches += notches;
    } else {
        pointer->queue[pointer->queue_count++] = *wish;
    }
}

bool studio_pointer_is_busy(const studio_pointer *pointer)
{
    return pointer->queue_count > 0;
}

void studio_pointer_free(studio_pointer *pointer)
{
    palpa_shape_release(pointer->head);
}
