// The simulator's public functions.
#include "common/piece_survey.h"
#include "kit/arguments.h"
#include "kit/simulator/hand.h"

#include <stdlib.h>

static const float steered_speed = 1.2F;
static const float load_reach_metres = 0.03F;

// Gives whether the host's own code has the hand.
static bool offer_steering(palpa_simulator *hand, const aim *aim, float seconds)
{
    if (!hand->desc.steers || hand->phase != phase_roaming)
        return false;
    puppet goal = hand->puppet;
    palpa_steering steering = {
        .pointer = aim->pointer,
        .posture = &goal.fingers.posture,
        .pose = goal.pose,
        .acts_at = goal.fingers.acts_at,
        .served = (palpa_pointer_gesture)(hand->is_steered ? hand->served : hand->gesture)};
    if (!hand->is_steered && pointer_gesture(aim->pointer) != hand->gesture &&
        aim_wants_to_take(aim)) {
        const seen_body *seen = aim_sighting(aim).body;
        steering.chosen = seen ? seen->id : steering.chosen;
    }
    bool was_steered = hand->is_steered;
    hand->is_steered = hand->desc.steers(hand->desc.user, &steering);
    hand->served = (puppet_gesture)steering.served;
    if (!hand->is_steered) {
        // The gesture that put a tool back is spent, and must not take it again.
        hand->gesture = hand->served;
        return was_steered;
    }
    hand->depth_used += steering.chosen.value ? aim->pointer->depth : 0;
    goal.pose = steering.pose;
    goal.fingers.acts_at = steering.acts_at;
    if (steering.is_goal) {
        hand_move_toward(hand, goal.pose.position, steered_speed, seconds);
        puppet_ease_toward(&hand->puppet, goal.pose.rotation, &goal.fingers, seconds);
    } else {
        hand->puppet = goal;
        hand->velocity = vec3_zero;
    }
    return true;
}

static void move(palpa_simulator *hand, const palpa_pointer *pointer, float seconds)
{
    view *view = &hand->view;
    palpa_hand_state state;
    palpa_world_get_hand(view->world, hand->desc.side, &state, sizeof state);
    view_drop_riders(view, state.held);
    vec3 acts_at = vec3_scale(hand->puppet.fingers.acts_at, view->player.scale);
    acts_at.x *= hand->desc.side == PALPA_LEFT ? -1 : 1;
    aim aim = {view,
               &state,
               view_body(view, state.held),
               pointer,
               pose_apply(state.pose.joints[PALPA_JOINT_WRIST], acts_at),
               NULL};
    palpa_piece_state load;
    if (state.held.value && !aim.held &&
        pieces_find(view->material, aim.acting_point, load_reach_metres, &load) &&
        load.kind != PALPA_CLAY)
        aim.load = &load;
    if (!hand->appeared) {
        hand->appeared = true;
        hand->perch = aim_hover(&aim);
        hand->puppet = (puppet){pose_make(hand->perch.hand, hand_rotation(hand, pointer)),
                                puppet_fingers_for(hand->gesture)};
        // Above a door's handle, it would be inside the door.
        approach plan;
        if (hand_plan(hand, &aim, &plan)) {
            plan.pose.position = vec3_add_scaled(plan.pose.position, plan.outward,
                                                 2 * standoff_metres * view->player.scale);
            hand->puppet.pose = pose_mul(view_body(view, plan.body)->place.pose, plan.pose);
        }
    }
    if (hand->plan.body.value && !view_body(view, hand->plan.body))
        hand_carry_on(hand, &aim);
    if (offer_steering(hand, &aim, seconds))
        return;
    if (hand->phase == phase_roaming && pointer_gesture(pointer) != hand->gesture)
        hand_begin_gesture(hand, &aim);
    if (hand->shelved.value)
        hand_shelve(hand, &aim, seconds);
    else
        (hand->plan.body.value ? hand_follow_plan : hand_roam)(hand, &aim, seconds);
}

void palpa_pointer_init(palpa_pointer *pointer, size_t size)
{
    const palpa_pointer usual = {.ray = {0, 0, -1}, .focus = 0.7F};
    fill_sized(pointer, size, &usual, sizeof usual);
}

void palpa_simulator_desc_init(palpa_simulator_desc *desc, size_t size)
{
    const palpa_simulator_desc usual = {.side = PALPA_RIGHT};
    fill_sized(desc, size, &usual, sizeof usual);
}

palpa_result palpa_simulator_create(const palpa_simulator_desc *desc, palpa_simulator **simulator,
                                    palpa_error *error)
{
    REQUIRE_SIZED(desc);
    REQUIRE_SIDE(desc->side);
    REQUIRE_GIVEN(simulator);
    *simulator = calloc(1, sizeof **simulator);
    if (*simulator) {
        (*simulator)->desc = *desc;
        (*simulator)->extra_turn = quat_identity;
    }
    return UNLESS_SHORT(*simulator);
}

void palpa_simulator_destroy(palpa_simulator *simulator)
{
    if (simulator)
        view_free(&simulator->view);
    free(simulator);
}

palpa_result palpa_simulator_restart(palpa_simulator *simulator, double absence, palpa_error *error)
{
    REQUIRE_GIVEN(simulator);
    REQUIRE(absence >= 0 && isfinite(absence), "absence must be 0 or more, and finite");
    *simulator = (palpa_simulator){.desc = simulator->desc,
                                   .view = simulator->view,
                                   .time = simulator->time,
                                   .returns_at = simulator->time + absence,
                                   .extra_turn = quat_identity};
    return PALPA_OK;
}

palpa_result palpa_simulator_point(palpa_simulator *simulator, const palpa_pointer *pointer,
                                   palpa_error *error)
{
    REQUIRE_GIVEN(simulator);
    REQUIRE_SIZED(pointer);
    REQUIRE(is_point(pointer->eye) && is_point(pointer->ray) && is_point(pointer->turn) &&
                is_point(vec3_make(pointer->focus, pointer->depth, pointer->heading)),
            "the pointer has a number that is not finite");
    REQUIRE(vec3_length(pointer->ray) > 0 && pointer->focus > 0,
            "the pointer's ray and focus must not be 0");
    REQUIRE((unsigned)pointer->gesture <= PALPA_POINTER_POINT,
            "the pointer's gesture is not a palpa_pointer_gesture");
    palpa_pointer given = *pointer;
    given.ray = vec3_direction(given.ray, given.ray);
    size_t count = simulator->pointer_count;
    const palpa_pointer *last = &simulator->pointers[count ? count - 1 : 0];
    double *times = simulator->move_times;
    if (vec3_distance(last->ray, given.ray) > 0 && times[0] != simulator->time) {
        memmove(times + 1, times, sizeof simulator->move_times - sizeof *times);
        times[0] = simulator->time;
    }
    // A pointer that changes the gesture is kept as it was given: it says where to act.
    bool replaces =
        count > 1 && last->gesture == given.gesture && last[-1].gesture == given.gesture;
    simulator->pointer_count += !replaces && count < most_pointers;
    simulator->pointers[simulator->pointer_count - 1] = given;
    return PALPA_OK;
}

palpa_result palpa_simulator_step(palpa_simulator *simulator, palpa_world *world, double time,
                                  palpa_hand_sample *sample, size_t size, palpa_error *error)
{
    const double longest_step_seconds = 0.05;
    REQUIRE_GIVEN(simulator);
    REQUIRE_GIVEN(world);
    REQUIRE(isfinite(time), "time is not finite");
    REQUIRE_GIVEN(sample);
    REQUIRE(is_size_of(size, sizeof *sample), "size is not that of a palpa_hand_sample");
    double passed = simulator->appeared ? time - simulator->time : 0;
    simulator->time = time;
    if (!simulator->pointer_count || time < simulator->returns_at)
        return REFUSAL(PALPA_ERROR_STATE, "the hand has not appeared: it waits for a pointer");
    hand_take_pointers(simulator);
    palpa_pointer pointer = simulator->pointers[0];
    if (pointer.depth == 0)
        simulator->depth_used = 0;
    float depth = pointer.depth - simulator->depth_used;
    pointer.depth = fabsf(depth) < 1e-4F ? 0 : depth;
    // An upturned hand must not try to rise above the menu that floats over it.
    if (!view_gather(&simulator->view, world, &simulator->desc, cosf(pointer.turn.z) >= 0))
        return UNLESS_SHORT(false);
    move(simulator, &pointer, (float)fmin(fmax(passed, 0), longest_step_seconds));

    const palpa_player_state *player = &simulator->view.player;
    puppet tracked = simulator->puppet;
    tracked.pose = pose_relative(player->origin, tracked.pose);
    tracked.pose.position = vec3_scale(tracked.pose.position, 1 / player->scale);
    palpa_hand_sample made = puppet_sample(&tracked, simulator->desc.side, time);
    fill_sized(sample, size, &made, sizeof made);
    return PALPA_OK;
}
