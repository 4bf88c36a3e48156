// The world's calls on hands and the player.
#include "base/sized.h"
#include "grasp/grasp.h"
#include "tracking/gestures.h"
#include "tracking/sample.h"
#include "world/world.h"

#include <stdio.h>

// The index finger's curl at either end of a trigger's travel.
static const float trigger_rest_curl = 0.2F;
static const float trigger_pulled_curl = 0.7F;

static palpa_result find_hand(palpa_world *world, palpa_side side, hand **found)
{
    TRY(check_present(world, "world", NULL));
    TRY(check_side(side, &world->error));
    *found = &world->hands.sides[side];
    return PALPA_OK;
}

static void warn_of_sample_clock(const palpa_world *world, palpa_side side, double time)
{
    char message[256];
    (void)snprintf(message, sizeof message,
                   "the %s hand's samples are on another clock than the steps: one is at %.6g s, "
                   "and the last step at %.6g s. They are timed by their arrival, which lags",
                   palpa_side_name(side), time, world->time - world->step_clock.offset);
    hooks_warn(&world->hooks, message);
}

palpa_result palpa_world_set_hand(palpa_world *world, palpa_side side,
                                  const palpa_hand_sample *sample)
{
    hand *hand;
    TRY(find_hand(world, side, &hand));
    palpa_hand_sample full;
    TRY(sample_read(&full, sample, &world->error));
    sample_clock *clock = &world->sample_clocks[side];
    double time = full.time;
    bool went_back;
    full.time = sample_clock_read(clock, time, &world->step_clock, world->time, world->step_count,
                                  &went_back);
    if (clock->is_foreign && !clock->has_warned)
        warn_of_sample_clock(world, side, time);
    clock->has_warned |= clock->is_foreign;
    if (went_back)
        palpa_tracker_reset(hand->tracker, NULL);
    return hand_add_sample(hand, &full, &world->error);
}

// Interpolates each joint in the wrist's frame, so that a turning hand does not shrink.
static void interpolate(const palpa_hand_pose *before, const palpa_hand_pose *after, float share,
                        palpa_hand_pose *shown)
{
    *shown = *after;
    if (share >= 1)
        return;
    palpa_pose wrist_before = before->joints[PALPA_JOINT_WRIST];
    palpa_pose wrist_after = after->joints[PALPA_JOINT_WRIST];
    palpa_pose wrist = pose_lerp(wrist_before, wrist_after, share);
    for (int joint = 0; joint < PALPA_JOINT_COUNT; joint++)
        shown->joints[joint] =
            pose_mul(wrist, pose_lerp(pose_relative(wrist_before, before->joints[joint]),
                                      pose_relative(wrist_after, after->joints[joint]), share));
}

palpa_result palpa_world_get_hand(palpa_world *world, palpa_side side, palpa_hand_state *state,
                                  size_t size)
{
    hand *hand;
    TRY(find_hand(world, side, &hand));
    palpa_hand_state full = {
        .seen = hand_is_present(hand),
        .solid = hand->solid.collides,
        .lost = hand->lost,
        .pose = hand->solid.pose,
        .separation = hand_is_present(hand) ? hand_separation(hand) : 0,
        .held = hand->hold.body,
        .hold = hand->hold.kind,
        .trigger = float_ramp(finger_curl(&hand->tracked.pose, PALPA_INDEX), trigger_rest_curl,
                              trigger_pulled_curl),
        .hovered = hand->hovered,
        .proximity = hand->proximity,
    };
    interpolate(&hand->solid_before, &hand->solid.pose, world->shown_share, &full.shown_pose);
    interpolate(&hand->target_before, &hand->target, world->shown_share, &full.shown_target);
    return sized_output(state, size, &full, sizeof full, &world->error);
}

const palpa_tracker *palpa_world_hand_tracker(const palpa_world *world, palpa_side side)
{
    return world && palpa_side_name(side) ? world->hands.sides[side].tracker : NULL;
}

palpa_result palpa_world_get_hand_options(palpa_world *world, palpa_side side,
                                          palpa_hand_options *options, size_t size)
{
    hand *hand;
    TRY(find_hand(world, side, &hand));
    return sized_output(options, size, &hand->options, sizeof hand->options, &world->error);
}

palpa_result palpa_world_set_hand_options(palpa_world *world, palpa_side side,
                                          const palpa_hand_options *options)
{
    TRY(world_check_between_steps(world));
    hand *hand;
    TRY(find_hand(world, side, &hand));
    palpa_error *error = &world->error;
    palpa_hand_options full = hand->options;
    TRY(sized_read(&full, sizeof full, options, "palpa_hand_options", error));
    TRY(check_positive(full.strength, "strength", error));
    TRY(check_positive(full.wrist_strength, "wrist_strength", error));
    TRY(check_positive(full.strain_distance, "strain_distance", error));
    TRY(check_not_negative(full.hover_distance, "hover_distance", error));
    TRY(check_not_negative(full.distance_grab, "distance_grab", error));
    TRY(check_not_negative(full.lost_seconds, "lost_seconds", error));
    if (hand->options.can_grab && !full.can_grab)
        hands_release(&world->hands, side, PALPA_RELEASE_FORCED);
    hand->options = full;
    return PALPA_OK;
}

palpa_result palpa_world_set_hand_proportions(palpa_world *world, palpa_side side,
                                              const palpa_hand_pose *proportions)
{
    TRY(world_check_between_steps(world));
    hand *hand;
    TRY(find_hand(world, side, &hand));
    if (proportions) {
        palpa_hand_pose checked = *proportions;
        TRY(check_hand_pose(&checked, "proportions", &world->error));
        TRY(check_range(palpa_hand_pose_scale(&checked), smallest_hand_scale, largest_hand_scale,
                        "the proportions' size, in average hands,", &world->error));
        hand->finger_goal.character = checked;
    }
    hand->finger_goal.has_character = proportions != NULL;
    return PALPA_OK;
}

palpa_result palpa_world_grab(palpa_world *world, palpa_side side, palpa_body_id body)
{
    hand *hand;
    TRY(find_hand(world, side, &hand));
    struct body *found;
    TRY(world_find_body(world, body, &found));
    hand->to_grab = body;
    return PALPA_OK;
}

palpa_result palpa_world_release(palpa_world *world, palpa_side side)
{
    TRY(world_check_between_steps(world));
    hand *hand;
    TRY(find_hand(world, side, &hand));
    hand->to_grab.value = 0;
    hands_release(&world->hands, side, PALPA_RELEASE_FORCED);
    return PALPA_OK;
}

palpa_result palpa_world_move_player(palpa_world *world, palpa_pose origin, double time)
{
    TRY(check_present(world, "world", NULL));
    TRY(check_pose(&origin, "the player's origin", &world->error));
    TRY(check_time(time, "the player's time", &world->error));
    player_travel(&world->hands.player, origin, time + world->step_clock.offset);
    return PALPA_OK;
}

palpa_result palpa_world_teleport_player(palpa_world *world, palpa_pose origin, float scale)
{
    TRY(world_check_between_steps(world));
    TRY(check_pose(&origin, "the player's origin", &world->error));
    TRY(check_range(scale, 0.01F, 100, "the player's scale", &world->error));
    hands_teleport(&world->hands, (player_space){origin, scale});
    return PALPA_OK;
}

palpa_result palpa_world_turn_player(palpa_world *world, vec3 pivot, float radians)
{
    TRY(check_present(world, "world", NULL));
    TRY(check_vector(pivot, "the turn's pivot", &world->error));
    TRY(check_range(radians, -largest_magnitude, largest_magnitude, "the turn", &world->error));
    player_space space = world->hands.player.after;
    palpa_pose turned = pose_make(pivot, quat_from_axis_angle(vec3_unit_y, radians));
    palpa_pose from_pivot = pose_relative(pose_make(pivot, quat_identity), space.origin);
    return palpa_world_teleport_player(world, pose_mul(turned, from_pivot), space.scale);
}

palpa_result palpa_world_recentre_player(palpa_world *world, palpa_pose origin)
{
    TRY(world_check_between_steps(world));
    TRY(check_pose(&origin, "the player's origin", &world->error));
    hands_recentre(&world->hands, origin);
    return PALPA_OK;
}

palpa_result palpa_world_get_player(palpa_world *world, palpa_player_state *state, size_t size)
{
    TRY(check_present(world, "world", NULL));
    const player *player = &world->hands.player;
    palpa_player_state full = {
        .origin = player->after.origin,
        .shown_origin = pose_lerp(player->before.origin, player->after.origin, world->shown_share),
        .scale = player->after.scale};
    return sized_output(state, size, &full, sizeof full, &world->error);
}
