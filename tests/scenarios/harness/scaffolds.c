#include "scenarios/harness/scaffolds.h"

enum {
    longest_bar = 4
};

palpa_scaffold_desc scaffold_of(palpa_cell cells)
{
    palpa_scaffold_desc desc;
    palpa_scaffold_desc_init(&desc, sizeof desc);
    desc.unit = trial_unit;
    desc.cells = cells;
    desc.pose.position = vec3_scale(vec3_make((float)cells.x, 0, (float)cells.z), -trial_unit / 2);
    return desc;
}

palpa_scaffold_id trial_add_scaffold(trial *t, palpa_scaffold_desc desc)
{
    palpa_scaffold_id scaffold;
    assert_ok(palpa_world_add_scaffold(t->world, &desc, &scaffold));
    return scaffold;
}

palpa_scaffold_state trial_scaffold(trial *t, palpa_scaffold_id scaffold)
{
    palpa_scaffold_state state;
    assert_ok(palpa_world_get_scaffold(t->world, scaffold, &state, sizeof state));
    return state;
}

vec3 cell_at(int x, int y, int z)
{
    return vec3_scale(vec3_make((float)x, (float)y + 0.5F, (float)z), trial_unit);
}

palpa_body_id trial_add_bar(trial *t, palpa_pose pose, int length)
{
    palpa_cell cells[longest_bar];
    for (int z = 0; z < longest_bar; z++)
        cells[z] = (palpa_cell){0, 0, z};
    palpa_shape *shape = make_box(trial_unit, trial_unit, trial_unit * (float)length);
    const vec3 middle = {0, 0, trial_unit * (float)(length - 1) / 2};
    if (length > 1)
        shape = make_compound(&(palpa_shape_part){shape, pose_make(middle, quat_identity)}, 1);
    palpa_body_id body = trial_add(t, shape, pose, 0.05F * (float)length);
    assert_ok(palpa_world_set_footprint(t->world, body, cells, (uint32_t)length));
    return body;
}

palpa_body_id trial_add_block(trial *t, palpa_pose pose)
{
    return trial_add_bar(t, pose, 1);
}

palpa_body_id trial_add_snapped(trial *t, vec3 position)
{
    palpa_body_id body = trial_add_block(t, pose_make(position, quat_identity));
    assert_ok(palpa_world_snap_block(t->world, body));
    return body;
}

palpa_block_state trial_block(trial *t, palpa_body_id body)
{
    palpa_block_state state;
    assert_ok(palpa_world_get_block(t->world, body, &state, sizeof state));
    state.pose = trial_mirror(t, state.pose);
    return state;
}

void trial_carry_to(trial *t, palpa_body_id body, palpa_pose pose, double seconds)
{
    palpa_pose wrist = trial_hand(t, main_hand).pose.joints[PALPA_JOINT_WRIST];
    t->cues[main_hand].wrist =
        pose_mul(pose, pose_relative(trial_body(t, body).motion.pose, wrist));
    trial_glide(t, seconds);
    trial_wait(t, 0.15);
}

void trial_open_pinch(trial *t)
{
    t->cues[main_hand].posture.pinch_gap = 0.08F;
    trial_glide(t, 0.15);
}
