#include "soak/random_hands.h"

#include "workshop/model/stations.h"

// In tracking space.
static const vec3 head_place = {0, 1.6F, 0};
static const palpa_bounds in_front = {{-0.4F, 0.9F, -0.6F}, {0.4F, 1.6F, -0.1F}};
static const vec3 menu_palm_place = {0, 1.25F, -0.25F};

static const float farthest_reach_metres = 1.6F;
static const float tremor_metres = 0.0004F;
static const float glitch_metres = 0.3F;
static const float glitch_share = 0.001F; // of samples
static const float material_share = 0.5F; // of targets, at a station that has some
static const float menu_choices_a_second = 2;

static bool by_chance(fidget *fidget, float share)
{
    return random_between(&fidget->random, 0, 1) < share;
}

static size_t one_of(fidget *fidget, size_t count)
{
    return (size_t)random_between(&fidget->random, 0, (float)count) % count;
}

static vec3 anywhere_in_front(fidget *fidget)
{
    return vec3_make(random_between(&fidget->random, in_front.lower.x, in_front.upper.x),
                     random_between(&fidget->random, in_front.lower.y, in_front.upper.y),
                     random_between(&fidget->random, in_front.lower.z, in_front.upper.z));
}

// Keeps one of the points that it is offered, each as likely as the others.
typedef struct lottery {
    vec3 winner; // in tracking space
    size_t entries;
} lottery;

static void offer(fidget *fidget, const snapshot *now, lottery *lottery, vec3 point)
{
    vec3 tracked = pose_unapply(now->player.origin, point);
    if (station_nearest(now->scene, point) == fidget->station &&
        hypotf(tracked.x, tracked.z) < farthest_reach_metres &&
        one_of(fidget, ++lottery->entries) == 0)
        lottery->winner = tracked;
}

static vec3 choose_target(fidget *fidget, const snapshot *now)
{
    lottery lottery = {anywhere_in_front(fidget), 0};
    palpa_piece_state piece;
    for (uint32_t index = 0;
         palpa_material_get_piece(now->material, index, &piece, sizeof piece, NULL) == PALPA_OK;
         index++)
        if (piece.vertex_count)
            offer(fidget, now, &lottery,
                  pose_apply(piece.motion.pose,
                             piece.vertices[one_of(fidget, piece.vertex_count)].position));
    if (lottery.entries && by_chance(fidget, material_share))
        return lottery.winner;
    for (size_t index = 0; index < now->body_count + now->part_count; index++)
        if (now->bodies[index].grabbable)
            offer(fidget, now, &lottery, now->bodies[index].state.centre_of_mass);
    for (size_t index = 0; index < now->rope_count; index++) {
        const palpa_rope_state *rope = &now->ropes[index].state;
        offer(fidget, now, &lottery, rope->points[one_of(fidget, rope->point_count)]);
    }
    return lottery.winner;
}

// What each errand is planned from.
typedef struct plan {
    fidget *fidget;
    errand *errand;
    vec3 target;
    quat rotation;
    puppet_gesture grip; // how the hand last closed
} plan;

static void move(const plan *plan, float least_seconds, float most_seconds, vec3 point,
                 puppet_gesture gesture, script_pace pace)
{
    script_move(&plan->errand->script,
                random_between(&plan->fidget->random, least_seconds, most_seconds),
                pose_make(point, plan->rotation), gesture, pace);
}

static vec3 above(vec3 point, float metres)
{
    return vec3_add_scaled(point, vec3_unit_y, metres);
}

static void take(plan *plan)
{
    bool pinches = by_chance(plan->fidget, 0.6F);
    puppet_gesture open = pinches ? gesture_ready : gesture_flat;
    plan->grip = pinches ? gesture_pinch : gesture_fist;
    move(plan, 0.3F, 0.5F, above(plan->target, 0.12F), open, pace_smooth);
    move(plan, 0.2F, 0.4F, plan->target, open, pace_smooth);
    move(plan, 0.15F, 0.3F, plan->target, plan->grip, pace_smooth);
    move(plan, 0.2F, 0.4F, above(plan->target, 0.1F), plan->grip, pace_smooth);
}

static void press(plan *plan)
{
    const puppet_gesture gestures[] = {gesture_flat, gesture_fist, gesture_point};
    puppet_gesture gesture = gestures[one_of(plan->fidget, COUNT_OF(gestures))];
    vec3 through =
        vec3_add(above(plan->target, -0.03F), random_normal_vec3(&plan->fidget->random, 0.03F));
    move(plan, 0.3F, 0.5F, above(plan->target, 0.15F), gesture, pace_smooth);
    move(plan, 0.06F, 0.6F, through, gesture, pace_smooth);
    move(plan, 0.2F, 0.4F, above(plan->target, 0.15F), gesture, pace_smooth);
}

static void sweep(plan *plan)
{
    vec3 stroke = vec3_reject(random_normal_vec3(&plan->fidget->random, 0.2F), vec3_unit_y);
    move(plan, 0.3F, 0.5F, vec3_sub(plan->target, stroke), gesture_relaxed, pace_smooth);
    move(plan, 0.15F, 0.8F, vec3_add(plan->target, stroke), gesture_relaxed, pace_smooth);
}

static void show_menu(plan *plan)
{
    plan->errand->is_at_menu = true;
    plan->rotation = quat_from_axis_angle(vec3_unit_z, half_turn_radians);
    move(plan, 0.4F, 0.5F, menu_palm_place, gesture_flat, pace_smooth);
    move(plan, 0.8F, 2, menu_palm_place, gesture_flat, pace_smooth);
}

static void vanish(plan *plan)
{
    plan->errand->is_untracked = true;
    move(plan, 0.05F, 1, anywhere_in_front(plan->fidget), plan->grip, pace_smooth);
}

static void put_down(plan *plan)
{
    move(plan, 0.4F, 0.8F, above(plan->target, 0.05F), plan->grip, pace_smooth);
    move(plan, 0.2F, 0.3F, above(plan->target, 0.05F), gesture_flat, pace_smooth);
}

// Any way at all, the floor included, at up to about 12 m/s.
static void hurl(plan *plan)
{
    vec3 start = anywhere_in_front(plan->fidget);
    vec3 stroke = vec3_limit(random_normal_vec3(&plan->fidget->random, 0.3F), 0.6F);
    move(plan, 0.3F, 0.5F, vec3_sub(start, stroke), plan->grip, pace_smooth);
    move(plan, 0.1F, 0.3F, start, plan->grip, pace_speeding);
    move(plan, 0.1F, 0.15F, vec3_add(start, stroke), gesture_flat, pace_slowing);
}

static void swing(plan *plan)
{
    for (int stroke = 0; stroke < 3; stroke++)
        move(plan, 0.15F, 0.4F, anywhere_in_front(plan->fidget), plan->grip, pace_smooth);
}

// Uses what is in the hand on the target, as a hammer or as a knife.
static void strike(plan *plan)
{
    move(plan, 0.3F, 0.5F, above(plan->target, 0.25F), plan->grip, pace_smooth);
    move(plan, 0.1F, 0.6F, plan->target, plan->grip, pace_speeding);
    vec3 onward = vec3_add(plan->target, random_normal_vec3(&plan->fidget->random, 0.04F));
    move(plan, 0.2F, 0.5F, onward, gesture_fist, pace_smooth);
}

typedef void planner(plan *plan);

// The likelier ones are listed more than once.
static planner *const when_empty[] = {take,  take,  take,  take,      take,
                                      press, press, sweep, show_menu, vanish};
static planner *const when_full[] = {put_down, put_down, hurl,   hurl,  swing,
                                     strike,   strike,   strike, vanish};

static void start_errand(fidget *fidget, const snapshot *now, palpa_side side)
{
    errand *errand = &fidget->errands[side];
    hand_script *script = &errand->script;
    if (script->count)
        script->keyframes[0] = script->keyframes[script->count - 1];
    else
        script_move(script, 0, pose_make(anywhere_in_front(fidget), quat_identity), gesture_flat,
                    pace_smooth);
    script->keyframes[0].time = 0;
    script->count = 1;
    // The menu may have turned the player, or sent them on.
    if (errand->is_at_menu)
        local_player_go_to(&fidget->local_player, fidget->station);
    *errand = (struct errand){.script = *script, .start = now->time};

    const palpa_hand_state *hand = &now->hands[side];
    quat heading = quat_from_axis_angle(vec3_unit_y, random_normal(&fidget->random, 0.6F));
    plan plan = {fidget, errand, choose_target(fidget, now),
                 by_chance(fidget, 0.15F) ? random_rotation(&fidget->random) : heading,
                 hand->hold == PALPA_HOLD_PINCH ? gesture_pinch : gesture_fist};
    if (hand->held.value)
        when_full[one_of(fidget, COUNT_OF(when_full))](&plan);
    else
        when_empty[one_of(fidget, COUNT_OF(when_empty))](&plan);
    assert_false(script->out_of_memory);
}

static void give_sample(fidget *fidget, palpa_side side)
{
    const errand *errand = &fidget->errands[side];
    double time = stage_next_time(fidget->local_player.stage);
    palpa_hand_sample sample = script_sample(&errand->script, side, time - errand->start);
    sample.time = time;
    if (errand->is_untracked)
        sample.tracked_joints = 0;
    vec3 error = random_normal_vec3(
        &fidget->random, by_chance(fidget, glitch_share) ? glitch_metres : tremor_metres);
    for (palpa_joint joint = 0; joint < PALPA_JOINT_COUNT; joint++)
        sample.pose.joints[joint].position = vec3_add(sample.pose.joints[joint].position, error);
    assert_ok(palpa_world_set_hand(stage_world(fidget->local_player.stage), side, &sample));
}

void fidget_go_to(fidget *fidget, const scene_station *station)
{
    fidget->local_player.has_head = true;
    fidget->local_player.head = pose_make(head_place, quat_identity);
    fidget->station = station;
    fidget->steps_a_sample = 1 + (int)one_of(fidget, 3);
    local_player_go_to(&fidget->local_player, station);
}

void fidget_step(fidget *fidget, const snapshot *now)
{
    for (palpa_side side = 0; side < PALPA_SIDE_COUNT; side++) {
        const errand *errand = &fidget->errands[side];
        if (now->time >= errand->start + script_end(&errand->script))
            start_errand(fidget, now, side);
        if (fidget->steps_taken % fidget->steps_a_sample == 0)
            give_sample(fidget, side);
    }
    fidget->steps_taken++;
    double seconds = stage_next_time(fidget->local_player.stage) - now->time;
    menu *menu = &fidget->menu;
    if (menu->is_open && by_chance(fidget, menu_choices_a_second * (float)seconds))
        menu->clicked = menu->entries[one_of(fidget, menu->entry_count)];
    palpa_error error;
    if (!menu_step(menu, &fidget->local_player, seconds, &error))
        fail_msg("at %.2f s, the menu: %s", now->time, error.message);
}

void fidget_free(fidget *fidget)
{
    for (palpa_side side = 0; side < PALPA_SIDE_COUNT; side++)
        script_free(&fidget->errands[side].script);
}
