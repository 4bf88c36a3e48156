#include "scenarios/harness/mechanisms.h"

palpa_mechanism_desc mechanism_on(palpa_body_id body, palpa_mechanism_kind kind)
{
    palpa_mechanism_desc desc;
    palpa_mechanism_desc_init(&desc, sizeof desc, kind);
    desc.body = body;
    return desc;
}

palpa_mechanism_id trial_add_mechanism(trial *t, palpa_mechanism_desc desc)
{
    desc.pivot = trial_mirror_vector(t, desc.pivot);
    desc.axis = trial_mirror_vector(t, desc.axis);
    if (t->side == PALPA_LEFT && desc.kind != PALPA_SLIDER && desc.kind != PALPA_BUTTON) {
        desc.axis = vec3_negate(desc.axis);
        desc.pitch = -desc.pitch;
    }
    palpa_mechanism_id mechanism;
    assert_ok(palpa_world_add_mechanism(t->world, &desc, &mechanism));
    return mechanism;
}

palpa_mechanism_id trial_add_button(trial *t)
{
    palpa_body_id cap = trial_add_box(t, vec3_make(0.04F, 0.01F, 0.04F), vec3_zero, 0.02F);
    return trial_add_mechanism(t, mechanism_on(cap, PALPA_BUTTON));
}

palpa_mechanism_state trial_mechanism(trial *t, palpa_mechanism_id mechanism)
{
    palpa_mechanism_state state;
    assert_ok(palpa_world_get_mechanism(t->world, mechanism, &state, sizeof state));
    return state;
}

float trial_value(trial *t, palpa_mechanism_id mechanism)
{
    return trial_mechanism(t, mechanism).value;
}

cue cue_poking(vec3 tip, float direction)
{
    cue made = cue_open(vec3_zero,
                        quat_from_axis_angle(vec3_unit_x, direction * half_turn_radians / 2), 1);
    made.posture.curl[PALPA_INDEX] = 0;
    made.wrist.position =
        vec3_add(made.wrist.position, vec3_sub(tip, cue_joint(&made, PALPA_JOINT_INDEX_TIP)));
    return made;
}
