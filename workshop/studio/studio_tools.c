#include "workshop/studio/studio_tools.h"

#include "workshop/model/numbered_hands.h"
#include "workshop/stage/trigger.h"

#include <palpa/world.h>

#include <stdlib.h>
#include <string.h>

static const float least_radius = 0.003F;
static const float most_radius = 0.06F;
static const float coil_share = 0.7F;
static const float drag_share = 2;
// Thinner clay than this would not hold together.
static const float thinnest_in_spacings = 2;
static const float smoothing_a_second = 60;
static const float painting_a_second = 60;

static const struct {
    const char *name;
    palpa_brush_kind brush;
} tools[studio_tool_count] = {
    [tool_ball] = {.name = "Ball"},
    [tool_block] = {.name = "Block"},
    [tool_roller] = {.name = "Roller"},
    [tool_knife] = {.name = "Knife"},
    [tool_smoother] = {"Smoother", PALPA_BRUSH_SMOOTH},
    [tool_brush] = {"Paint", PALPA_BRUSH_PAINT},
    [tool_lump] = {.name = "Lump"},
    [tool_coil] = {.name = "Coil"},
    [tool_remove] = {"Remove", PALPA_BRUSH_ERASE},
    [tool_freeze] = {"Freeze", PALPA_BRUSH_FREEZE},
    [tool_thaw] = {"Thaw", PALPA_BRUSH_THAW},
    [tool_drag] = {"Drag", PALPA_BRUSH_DRAG},
};

const char *studio_tool_name(studio_tool tool)
{
    return tools[tool].name;
}

float studio_tool_radius(const studio *studio, studio_tool tool)
{
    return studio->radius * (tool == tool_coil ? coil_share : tool == tool_drag ? drag_share : 1);
}

// The head, and with `is_whole` the handle too.
static palpa_shape *make_sized(const studio *studio, studio_tool tool, bool is_whole)
{
    float factor = studio->radius / studio_usual_radius;
    palpa_shape_desc whole, head;
    palpa_shape_describe(studio->props->scene->bodies[studio->source->tools[tool]].desc.shape,
                         &whole, sizeof whole);
    palpa_shape_describe(whole.parts[0].shape, &head, sizeof head);
    head.radius *= factor;
    head.height *= factor;
    head.box_size = vec3_scale(head.box_size, factor);
    palpa_shape_part *parts = calloc(whole.part_count, sizeof *parts);
    palpa_shape *made = NULL;
    if (!parts)
        return NULL;
    memcpy(parts, whole.parts, whole.part_count * sizeof *parts);
    parts[0].pose.position = vec3_scale(parts[0].pose.position, factor);
    whole.parts = parts;
    whole.part_count = is_whole ? whole.part_count : 1;
    if (palpa_shape_create(&head, &parts[0].shape, NULL) == PALPA_OK) {
        palpa_shape_create(&whole, &made, NULL);
        palpa_shape_release(parts[0].shape);
    }
    free(parts);
    return made;
}

palpa_shape *studio_make_head(const studio *studio, studio_tool tool)
{
    return make_sized(studio, tool, false);
}

static void fit_held_tool(studio *studio, studio_tool tool, size_t hand)
{
    palpa_error error = {"Out of memory"};
    size_t body = studio->source->tools[tool];
    palpa_shape *shape = tool_is_solid(tool) ? make_sized(studio, tool, true) : NULL;
    if (tool_is_solid(tool) && !(shape && props_reshape(studio->props, body, shape, &error)))
        work_tell(studio->work, "%s", error.message);
    palpa_shape_release(shape);
    palpa_hand_grab(studio->props->world, numbered_hand_id(studio->props->world, hand),
                    props_current(studio->props, body));
}

void studio_resize(studio *studio, float factor)
{
    studio->radius = float_clamp(studio->radius * factor, least_radius, most_radius);
    work_tell(studio->work, "Size: %.0f mm", 2000.0 * studio->radius);
    for (size_t hand = 0; hand < numbered_hand_count(studio->props->world); hand++)
        if (studio->grips[hand].has_tool && tool_is_solid(studio->grips[hand].tool))
            fit_held_tool(studio, studio->grips[hand].tool, hand);
}

void studio_dab(studio *studio, studio_tool tool, vec3 point, vec3 travel, float seconds)
{
    palpa_brush brush;
    palpa_brush_init(&brush, sizeof brush, tools[tool].brush);
    brush.point = point;
    brush.radius = studio_tool_radius(studio, tool);
    brush.travel = travel;
    brush.color = studio_color(studio);
    brush.strength =
        float_min(seconds * (tool == tool_brush ? painting_a_second : smoothing_a_second), 1);
    palpa_error error;
    if (palpa_material_brush(studio->material, &brush, &error) != PALPA_OK)
        work_tell(studio->work, "%s", error.message);
}

// Made at its true size and then zoomed, so that it can join the work.
static palpa_result add_loose(studio *studio, const palpa_lump_desc *desc, float zoom,
                              palpa_error *error)
{
    palpa_lump_id lump;
    palpa_result result = palpa_material_add_lump(studio->material, desc, &lump, error);
    if (result == PALPA_OK && zoom != 1)
        result =
            palpa_material_zoom(studio->material, lump, desc->motion.pose.position, zoom, error);
    studio_adopt_clay(studio);
    return result;
}

void studio_add_clay(studio *studio, vec3 start, vec3 end, float radius)
{
    palpa_lump_desc desc;
    palpa_lump_desc_init(&desc, sizeof desc);
    palpa_piece_state work = {.spacing = desc.spacing, .zoom = 1};
    studio_work(studio, &work);
    radius = float_max(radius, thinnest_in_spacings * work.spacing);
    palpa_surface_point nearest;
    palpa_piece_id onto;
    bool touches = palpa_material_nearest(studio->material, start, radius, &nearest, &onto);
    float zoom = touches ? 1 : work.zoom;

    palpa_shape_desc form;
    palpa_shape_desc_init(&form, sizeof form);
    form.radius = radius / zoom;
    form.height = vec3_distance(start, end) / zoom;
    form.kind = form.height > 0 ? PALPA_SHAPE_CAPSULE : PALPA_SHAPE_SPHERE;
    palpa_shape *shape = NULL;
    palpa_error error;
    palpa_result result = palpa_shape_create(&form, &shape, &error);
    desc.shape = shape;
    desc.spacing = work.spacing / zoom;
    desc.color = studio_color(studio);
    desc.motion.pose =
        pose_make(vec3_lerp(start, end, 0.5F),
                  quat_from_to(vec3_unit_y, vec3_direction(vec3_sub(end, start), vec3_unit_y)));
    if (result == PALPA_OK)
        result = touches ? palpa_material_add_onto(studio->material, onto, &desc, &error)
                         : add_loose(studio, &desc, zoom, &error);
    if (result != PALPA_OK)
        work_tell(studio->work, "%s", error.message);
    palpa_shape_release(shape);
}

void studio_lay_coil(studio *studio, vec3 *last, vec3 point)
{
    float radius = studio_tool_radius(studio, tool_coil);
    if (vec3_distance(*last, point) < radius / 2)
        return;
    studio_add_clay(studio, *last, point, radius);
    *last = point;
}

void studio_put_tool_back(studio *studio, palpa_side side)
{
    palpa_error error;
    if (side >= PALPA_SIDE_COUNT || !studio->grips[side].has_tool)
        return;
    size_t body = studio->source->tools[studio->grips[side].tool];
    studio->grips[side].has_tool = false;
    // One that has just been resized is still on its way to the hand.
    palpa_world_release(studio->props->world, side);
    if (!props_restore(studio->props, body, &error))
        work_tell(studio->work, "%s", error.message);
}

void studio_take_tool(studio *studio, studio_tool tool, palpa_side side)
{
    bool is_for_hand = side < PALPA_SIDE_COUNT;
    if (!studio->source->has_tool[tool] && (is_for_hand || tool_is_solid(tool))) {
        work_tell(studio->work, "%s: this studio has none", studio_tool_name(tool));
        return;
    }
    studio_pointer_let_go(studio);
    studio->tool = tool;
    work_tell(studio->work, "%s%s", studio_tool_name(tool),
              is_for_hand && tool_adds_clay(tool) ? ": curl your index finger" : "");
    if (!is_for_hand)
        return;
    studio_put_tool_back(studio, side);
    palpa_hand_state hand;
    palpa_world_get_hand(studio->props->world, side, &hand, sizeof hand);
    size_t body = studio->source->tools[tool];
    const palpa_body_options *options = &studio->props->scene->bodies[body].options;
    palpa_pose grip = side == PALPA_LEFT ? pose_mirror(options->grip) : options->grip;
    // Drawn to the hand from the bench, it would plough through the work.
    if (hand.seen && options->has_grip)
        palpa_world_set_body_motion(
            studio->props->world, props_current(studio->props, body),
            (palpa_motion){.pose =
                               pose_mul(hand.pose.joints[PALPA_JOINT_PALM], pose_inverse(grip))});
    fit_held_tool(studio, tool, side);
}

static bool find_tool(const studio *studio, palpa_body_id body, studio_tool *tool)
{
    for (*tool = 0; body.value && *tool < studio_tool_count; ++*tool)
        if (studio->source->has_tool[*tool] &&
            props_current(studio->props, studio->source->tools[*tool]).value == body.value)
            return true;
    return false;
}

// A fist that takes the tool has its finger curled already, so that must be straightened first.
static bool squeeze(studio *studio, studio_grip *grip, float trigger, vec3 point)
{
    bool was_squeezing = grip->is_squeezing;
    grip->is_armed |= trigger < loose_trigger;
    grip->is_squeezing = grip->is_armed && trigger_is_pulled(trigger, was_squeezing);
    if (grip->is_squeezing && !was_squeezing) {
        studio_add_clay(studio, point, point, studio_tool_radius(studio, grip->tool));
        grip->last_point = point;
    } else if (grip->is_squeezing && grip->tool == tool_coil) {
        studio_lay_coil(studio, &grip->last_point, point);
    }
    return grip->is_squeezing;
}

bool studio_hold_tool(studio *studio, size_t number, float seconds)
{
    palpa_world *world = studio->props->world;
    studio_grip *grip = &studio->grips[number];
    palpa_hand_state hand = numbered_hand(world, number);
    studio_tool tool;
    bool has_tool = find_tool(studio, hand.held, &tool);
    if (!has_tool || !grip->has_tool || tool != grip->tool)
        *grip = (studio_grip){.has_tool = has_tool, .tool = has_tool ? tool : tool_drag};
    palpa_body_state body;
    if (!has_tool || tool_is_solid(tool) || hand.lost ||
        palpa_world_get_body(world, hand.held, &body, sizeof body) != PALPA_OK)
        return false;
    vec3 point = body.motion.pose.position;
    if (tool_adds_clay(tool))
        return squeeze(studio, grip, hand.trigger, point);
    palpa_surface_point nearest;
    if (!palpa_material_nearest(studio->material, point, studio->radius, &nearest, NULL))
        return false;
    studio_dab(studio, tool, point, vec3_zero, seconds);
    return true;
}
