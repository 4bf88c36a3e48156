#include "potter.h"

#include "measures.h"

void potter_start(potter *potter, const palpa_material_desc *desc)
{
    *potter = (struct potter){.temperature = 20, .gravity = {0, -9.81F, 0}};
    palpa_substance_init(&potter->substance, sizeof potter->substance, PALPA_SOFT_CLAY);
    assert_ok(palpa_material_create(desc, &potter->material, NULL));
}

void potter_remove_last_tool(potter *potter)
{
    palpa_shape_release((palpa_shape *)potter->tools[--potter->tool_count].shape);
}

void potter_remove_tools(potter *potter)
{
    while (potter->tool_count)
        potter_remove_last_tool(potter);
}

void potter_finish(potter *potter)
{
    potter_remove_tools(potter);
    palpa_material_destroy(potter->material);
}

palpa_lump_id potter_add_lump(potter *potter, palpa_shape *shape, palpa_motion motion)
{
    palpa_lump_desc desc;
    palpa_lump_desc_init(&desc, sizeof desc);
    desc.shape = shape;
    desc.motion = motion;
    desc.temperature = potter->temperature;
    desc.grain = potter->grain;
    desc.substance = &potter->substance;
    palpa_lump_id lump;
    assert_ok(palpa_material_add_lump(potter->material, &desc, &lump, NULL));
    palpa_shape_release(shape);
    return lump;
}

void potter_add_cube(potter *potter, float side)
{
    potter_add_lump(potter, make_box(side, side, side),
                    (palpa_motion){.pose = placed_at(0, side / 2, 0)});
}

uint32_t potter_add_tool(potter *potter, palpa_shape *shape, palpa_pose pose)
{
    uint32_t index = potter->tool_count++;
    palpa_material_body *tool = &potter->tools[index];
    palpa_material_body_init(tool, sizeof *tool);
    tool->shape = shape;
    tool->moved_to = pose;
    potter->velocities[index] = potter->spins[index] = vec3_zero;
    return index;
}

uint32_t potter_add_plate(potter *potter, vec3 point, vec3 normal)
{
    const float thickness = 0.04F;
    return potter_add_tool(potter, make_box(1, thickness, 1),
                           pose_make(vec3_add_scaled(point, normal, -thickness / 2),
                                     quat_from_to(vec3_unit_y, normal)));
}

void potter_run(potter *potter, float seconds)
{
    for (long step = lroundf(seconds / potter_step_seconds); step > 0; step--) {
        for (uint32_t i = 0; i < potter->tool_count; i++) {
            palpa_material_body *tool = &potter->tools[i];
            tool->from = tool->to = tool->moved_to;
            tool->to.position =
                vec3_add_scaled(tool->to.position, potter->velocities[i], potter_step_seconds);
            if (vec3_max_abs(potter->spins[i]) > 0)
                tool->to.rotation = quat_turned(tool->to.rotation,
                                                vec3_scale(potter->spins[i], potter_step_seconds));
            tool->force = vec3_scale(potter->gravity, tool->mass);
        }
        palpa_error error = {""};
        palpa_result result =
            palpa_material_step(potter->material, potter_step_seconds, potter->gravity,
                                potter->tools, potter->tool_count, &error);
        if (potter->judge_step)
            potter->judge_step(result, error.message);
        else
            assert_string_equal(error.message, "");
        if (potter->after_step)
            potter->after_step(potter);
    }
}

void potter_move_both(potter *potter, uint32_t tool, uint32_t other, vec3 travel, float speed)
{
    float seconds = ceilf(vec3_length(travel) / speed / potter_step_seconds) * potter_step_seconds;
    potter->velocities[other] = vec3_scale(travel, -1 / seconds);
    potter->velocities[tool] = vec3_scale(travel, 1 / seconds);
    potter_run(potter, seconds);
    potter->velocities[tool] = potter->velocities[other] = vec3_zero;
}

void potter_move(potter *potter, uint32_t tool, vec3 travel, float speed)
{
    potter_move_both(potter, tool, tool, travel, speed);
}

void potter_squeeze(potter *potter, int axis, float thickness, float speed)
{
    vec3 along = vec3_make(axis == 0, axis == 1, axis == 2);
    palpa_bounds bounds = measure_bounds(potter->material);
    float half = vec3_dot(bounds_half_size(bounds), along) + 0.001F;
    uint32_t lower =
        potter_add_plate(potter, vec3_add_scaled(bounds_centre(bounds), along, -half), along);
    uint32_t upper = potter_add_plate(potter, vec3_add_scaled(bounds_centre(bounds), along, half),
                                      vec3_negate(along));
    potter_move_both(potter, lower, upper, vec3_scale(along, half - thickness / 2), speed / 2);
    potter_run(potter, 0.03F);
    potter_move_both(potter, lower, upper, vec3_scale(along, -0.003F), speed / 2);
    potter_remove_tools(potter);
}

palpa_piece_state potter_piece(const potter *potter, uint32_t index)
{
    palpa_piece_state piece;
    assert_ok(palpa_material_get_piece(potter->material, index, &piece, sizeof piece, NULL));
    return piece;
}
