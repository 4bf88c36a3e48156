#include "workshop/stage/stage_clamps.h"

#include "kit/support/failure.h"
#include "workshop/model/numbered_hands.h"
#include "workshop/stage/stage_gates.h"
#include "workshop/stage/trigger.h"

#include <palpa/world.h>

#include <stdlib.h>

static const float closing_seconds = 0.12F;
// A jaw feels its way in steps this fine, as a share of its travel.
static const float feeling_share = 1.0F / 32;
static const float touching_metres = 0.001F;

static bool is_asked_shut(const stage_clamps *clamps, const scene_clamp *source,
                          const palpa_body_state *body, bool was_shut)
{
    if (source->has_mechanism)
        return !mechanism_is_thrown(clamps->mechanisms, source->mechanism);
    bool is_squeezed = false;
    const props *props = clamps->mechanisms->props;
    for (size_t number = 0; body->held_by && number < numbered_hand_count(props->world); number++) {
        palpa_hand_state hand = numbered_hand(props->world, number);
        if (hand.held.value == props_current(props, source->body).value)
            is_squeezed |= hand.lost ? was_shut : trigger_is_pulled(hand.trigger, was_shut);
    }
    return is_squeezed;
}

static bool has_work_within(const props *props, vec3 point, float reach)
{
    palpa_surface_point nearest;
    return palpa_material_nearest(palpa_world_material(props->world), point, reach, &nearest, NULL);
}

// Jaws that are already shut take nothing, but a vice takes whatever is put back into it.
static bool should_hold(const props *props, const scene_clamp *source, const snapshot_clamp *before,
                        vec3 origin)
{
    return source->has_mechanism || ((!before->is_shut || before->is_holding) &&
                                     has_work_within(props, origin, source->reach));
}

static void set_holding(const props *props, const scene_clamp *source, bool is_holding)
{
    palpa_body_id id = props_current(props, source->body);
    palpa_body_options options;
    float radius = is_holding ? source->reach : 0;
    if (palpa_world_get_body_options(props->world, id, &options, sizeof options) != PALPA_OK ||
        options.stand_radius == radius)
        return;
    options.stand_radius = radius;
    palpa_world_set_body_options(props->world, id, &options);
}

static bool jaw_bites(const props *props, const scene_visual_part *jaw, palpa_pose body, float shut)
{
    palpa_pose pose = pose_mul(body, pose_lerp(jaw->open_pose, jaw->pose, shut));
    return has_work_within(props, pose_apply(pose, jaw->bite), touching_metres);
}

// Shuts it as far as `most`, unless it meets the work. Fresh work inside it pushes it open.
static float shut_jaw(const props *props, const scene_visual_part *jaw, palpa_pose body, float shut,
                      float most)
{
    if (!jaw->has_bite)
        return most;
    while (shut > 0 && jaw_bites(props, jaw, body, shut - feeling_share))
        shut = float_max(shut - feeling_share, 0);
    while (shut < most && !jaw_bites(props, jaw, body, shut))
        shut = float_min(shut + feeling_share, most);
    return shut;
}

static void step_clamp(stage_clamps *clamps, size_t index, float seconds)
{
    const props *props = clamps->mechanisms->props;
    const scene_clamp *source = &props->scene->clamps[index];
    snapshot_clamp *clamp = &clamps->shown[index];
    palpa_body_state body;
    if (palpa_world_get_body(props->world, props_current(props, source->body), &body,
                             sizeof body) != PALPA_OK)
        return;
    bool is_shut = is_asked_shut(clamps, source, &body, clamp->is_shut);
    clamp->is_holding = is_shut && should_hold(props, source, clamp, body.motion.pose.position);
    clamp->is_shut = is_shut;
    set_holding(props, source, clamp->is_holding);
    const scene_body *parts = &props->scene->bodies[source->body];
    float stride = seconds / closing_seconds;
    for (size_t part = 0; part < parts->visual_part_count; part++) {
        float *shut = &clamp->shut_shares[part];
        *shut = is_shut ? shut_jaw(props, &parts->visual_parts[part], body.motion.pose, *shut,
                                   float_min(*shut + stride, 1))
                        : float_max(*shut - stride, 0);
    }
}

void stage_clamps_step(stage_clamps *clamps, float seconds)
{
    for (size_t index = 0; index < clamps->mechanisms->props->scene->clamp_count; index++)
        step_clamp(clamps, index, seconds);
}

bool stage_clamps_build(stage_clamps *clamps, const stage_mechanisms *mechanisms,
                        palpa_error *error)
{
    clamps->mechanisms = mechanisms;
    clamps->shown = calloc(mechanisms->props->scene->clamp_count + 1, sizeof *clamps->shown);
    if (!clamps->shown)
        return OUT_OF_MEMORY(error);
    stage_clamps_step(clamps, closing_seconds);
    return true;
}

void stage_clamps_free(stage_clamps *clamps)
{
    free(clamps->shown);
}

void stage_clamps_toggle(stage_clamps *clamps, size_t index)
{
    const props *props = clamps->mechanisms->props;
    size_t mechanism = props->scene->clamps[index].mechanism;
    const palpa_mechanism_desc *desc = &props->scene->mechanisms[mechanism].desc;
    float thrown = desc->upper > 0 ? desc->upper : desc->lower;
    palpa_world_set_mechanism_value(props->world, clamps->mechanisms->ids[mechanism],
                                    clamps->shown[index].is_shut ? thrown : 0);
}
