#include "hand/carry.h"

// A drive may use this many times the force that free motion needs, and a little more. Against a
// surface the force therefore grows with the depth of the target, and a touch stays light.
static const float force_headroom = 1.6F;
static const float spare_newtons = 3;
static const float spare_newton_metres = 0.2F;
// A wrist must not fold under the force that it presses its fingertips with. For scale 1.
static const float fingertip_lever_metres = 0.15F;
// The share of strength that braking may count on; the rest is for weight and for the goal's own
// acceleration.
static const float braking_share = 0.4F;
// The share that a shaken load may count on to turn round. That matters once the target has braked
// at between these shares of it, and the target may brake this much harder next time.
static const float stopping_share = 0.63F;
static const float mild_share = 0.5F;
static const float harsh_share = 0.85F;
static const float braking_margin = 1.8F;

static const float slowest_catching_up_metres_a_second = 0.3F;
// The target's acceleration between these is an arm's, and neither noise nor a jump.
static const float hard_metres_a_second_squared = 100;
static const float hardest_metres_a_second_squared = 500;

// The link is as good as rigid, and takes out its drift each step.
static const float link_strength_factor = 10;
// Hands closer than this, for scale 1, do not steer a body by the line between them.
static const float close_hands_metres = 0.05F;
static const float apart_hands_metres = 0.15F;

typedef struct effort {
    float force, torque;
} effort;

// Everything that moves as one during the step.
typedef struct load {
    hand *const *hands;
    int hand_count;
    body *own[PALPA_SIDE_COUNT];
    body *held; // or null
    effort strength;
    float stopping;  // the acceleration that its own strength gives it
    vec3 falling;    // and that which its weight does
    drive_goal goal; // the held body's, or the braking alone
} load;

static palpa_pose aim_of(const hand *hand, bool is_after)
{
    return is_after ? pose_mul(hand->target.joints[PALPA_JOINT_WRIST], hand->slack)
                    : pose_mul(hand->target_before.joints[PALPA_JOINT_WRIST], hand->slack_before);
}

static palpa_pose in_hand_of(const hand *hand, bool is_after)
{
    return is_after ? hand->hold.in_hand : hand->hold.in_hand_before;
}

// The point of the held body that a hand has hold of, or is bringing to itself.
static vec3 gripped_by(const hand *hand)
{
    const hold *hold = &hand->hold;
    return pose_unapply(hold->is_being_brought ? hold->destination : hold->in_hand, hold->grip);
}

// Two hands agree on one pose: centred between them, along the line between them, and twisted by
// their average. Each then aims for its own grip on that pose, so they never pull on each other.
static palpa_pose held_goal(const load *load, bool is_after)
{
    const hand *first = load->hands[0];
    palpa_pose by_first = pose_mul(aim_of(first, is_after), in_hand_of(first, is_after));
    if (load->hand_count == 1)
        return by_first;
    const hand *second = load->hands[1];
    palpa_pose by_second = pose_mul(aim_of(second, is_after), in_hand_of(second, is_after));
    vec3 from = pose_apply(by_first, gripped_by(first));
    vec3 to = pose_apply(by_second, gripped_by(second));
    vec3 span = vec3_sub(gripped_by(second), gripped_by(first));

    quat rotation = quat_slerp(by_first.rotation, by_second.rotation, 0.5F);
    vec3 along = vec3_direction(quat_rotate(rotation, span), vec3_unit_x);
    float steering =
        float_ramp(float_min(vec3_length(span), vec3_distance(from, to)) / hand_scale(first),
                   close_hands_metres, apart_hands_metres);
    vec3 swing = quat_to_turn(quat_from_to(along, vec3_direction(vec3_sub(to, from), along)));
    rotation = quat_turned(rotation, vec3_scale(swing, steering));
    return pose_make(vec3_sub(vec3_lerp(from, to, 0.5F), quat_rotate(rotation, load->goal.anchor)),
                     rotation);
}

// In a hard swing the person's arm has already paid for moving the hand itself, so that costs none
// of its strength.
static float own_effort(const load *load, int index)
{
    return load->own[index]->state.mass *
           float_ramp(load->hands[index]->strokes.acceleration, hard_metres_a_second_squared,
                      hardest_metres_a_second_squared) *
           (hardest_metres_a_second_squared - hard_metres_a_second_squared);
}

static void measure(load *load, float player_scale, vec3 gravity)
{
    float mass = 0;
    float inertia = 0;
    for (int i = 0; i < load->hand_count; i++) {
        const hand *hand = load->hands[i];
        load->strength.force += hand->options.strength * player_scale;
        load->strength.torque += hand->options.wrist_strength * player_scale * player_scale;
        mass += load->own[i]->state.mass;
        inertia += vec3_max_abs(load->own[i]->state.inertia);
    }
    if (load->held) {
        vec3 first = gripped_by(load->hands[0]);
        vec3 last = gripped_by(load->hands[load->hand_count - 1]);
        load->goal.anchor = vec3_lerp(first, last, 0.5F);
        load->strength.torque += load->strength.force * vec3_distance(first, last) / 4;
        load->goal.before = held_goal(load, false);
        load->goal.after = held_goal(load, true);
        const palpa_port_state *state = &load->held->state;
        float arm =
            vec3_distance(pose_apply(state->motion.pose, load->goal.anchor), state->centre_of_mass);
        if (body_is_dynamic(load->held)) {
            mass += state->mass;
            inertia += vec3_max_abs(state->inertia) + state->mass * arm * arm;
        }
    }
    load->stopping = load->strength.force / mass;
    if (load->held && body_is_dynamic(load->held))
        load->falling = vec3_scale(gravity, load->held->state.mass / mass);
    load->goal.braking = braking_share * load->strength.force / mass;
    load->goal.angular_braking = braking_share * load->strength.torque / inertia;
    for (int i = 0; i < load->hand_count; i++)
        load->strength.force += own_effort(load, i);
}

// The player's own travel costs no strength: a change in it is handed straight to the bodies.
static void go_with_player(load *load, const hand_context *context)
{
    vec3 angular = player_angular_velocity(context->player);
    for (int i = 0; i < load->hand_count; i++) {
        hand *hand = load->hands[i];
        vec3 centre = load->own[i]->state.centre_of_mass;
        vec3 velocity = player_velocity_at(context->player, centre);
        vec3 gain = vec3_sub(velocity, hand->carried_velocity);
        vec3 angular_gain = vec3_sub(angular, hand->carried_angular);
        hand->carried_velocity = velocity;
        hand->carried_angular = angular;
        body *moved[] = {load->own[i], i == 0 ? load->held : NULL};
        for (int j = 0; j < 2; j++) {
            if (!moved[j] || !body_is_dynamic(moved[j]))
                continue;
            const palpa_port_state *state = &moved[j]->state;
            vec3 swing = vec3_cross(angular_gain, vec3_sub(state->centre_of_mass, centre));
            bodies_set_velocity(context->bodies, moved[j],
                                vec3_add(state->motion.velocity, vec3_add(gain, swing)),
                                vec3_add(state->motion.angular_velocity, angular_gain));
        }
    }
}

// A person can shake their hand harder than it can shake its load. The load then keeps to a speed
// from which it can stop where the target is likely to, or it would swing wider than the target.
static vec3 stoppable(const load *load, const drive_goal *goal, const palpa_port_drive *setting,
                      float seconds)
{
    const hand *hand = load->hands[0];
    vec3 own = vec3_sub(setting->velocity, hand->carried_velocity);
    vec3 way = vec3_direction(own, vec3_zero);
    float ours = stopping_share * (load->stopping - vec3_dot(load->falling, way));
    if (ours <= 0)
        return setting->velocity;
    vec3 before = pose_apply(goal->before, goal->anchor);
    vec3 travel = vec3_sub(pose_apply(goal->after, goal->anchor), before);
    float speed =
        float_max(vec3_dot(travel, way) / seconds - vec3_dot(hand->carried_velocity, way), 0);
    float shaken = hand->strokes.hardest_before;
    float theirs = braking_margin * float_max(shaken, hand->strokes.hardest);
    float room = vec3_dot(vec3_sub(before, setting->anchor), way) +
                 speed * speed / (2 * float_max(theirs, 1));
    vec3 limited = vec3_limit(own, sqrtf(2 * ours * float_max(room, 0)));
    return vec3_add_scaled(setting->velocity, vec3_sub(limited, own),
                           float_ramp(shaken, mild_share * ours, harsh_share * ours));
}

// A hand that slips free catches up no faster than the person has been moving, or it would send
// things flying that they only leant on. It still leans as hard as the distance calls for.
static palpa_port_drive drive_gently(const load *load, const body *body, drive_goal goal,
                                     vec3 gravity, float seconds)
{
    palpa_port_drive eager = drive_toward(body, &goal, seconds);
    drive_limit_to_need(&eager, body, gravity, seconds);
    float scale = hand_scale(load->hands[0]);
    goal.reach = fingertip_lever_metres * scale;
    goal.fastest_correction = float_max(
        slowest_catching_up_metres_a_second * scale,
        float_max(load->hands[0]->briskness, load->hands[load->hand_count - 1]->briskness));
    palpa_port_drive gentle = drive_toward(body, &goal, seconds);
    gentle.velocity = stoppable(load, &goal, &gentle, seconds);
    gentle.force_limit = eager.force_limit;
    gentle.torque_limit = eager.torque_limit;
    return gentle;
}

static palpa_port_drive drive_for_hand(const load *load, int index, float seconds)
{
    const hand *hand = load->hands[index];
    drive_goal goal = load->goal;
    goal.anchor =
        load->held ? hand->hold.grip : hand->solid.fingers.goal.joints[PALPA_JOINT_PALM].position;
    goal.before = aim_of(hand, false);
    goal.after = aim_of(hand, true);
    if (load->hand_count == 2) {
        goal.before = pose_mul(load->goal.before, pose_inverse(hand->hold.in_hand_before));
        goal.after = pose_mul(load->goal.after, pose_inverse(hand->hold.in_hand));
    }
    return drive_gently(load, load->own[index], goal, vec3_zero, seconds);
}

static void share_strength(const load *load, palpa_port_drive *options, int count)
{
    const hand *first = load->hands[0];
    effort total = {0, 0};
    for (int i = 0; i < count; i++) {
        palpa_port_drive *setting = &options[i];
        setting->force_limit = force_headroom * setting->force_limit + spare_newtons;
        setting->torque_limit = force_headroom * setting->torque_limit + spare_newton_metres;
        if (!load->held)
            setting->torque_limit += float_min(setting->force_limit, load->strength.force) *
                                     fingertip_lever_metres * hand_scale(first);
        total.force += setting->force_limit;
        total.torque += setting->torque_limit;
    }
    bool turns_freely =
        load->held && load->held->options.turns_freely && !first->hold.is_being_brought;
    for (int i = 0; i < count; i++) {
        options[i].force_limit *=
            load->strength.force / float_max(total.force, load->strength.force);
        options[i].torque_limit *=
            turns_freely ? 0
                         : load->strength.torque / float_max(total.torque, load->strength.torque);
    }
}

static palpa_result set_link(const load *load, int index, const hand_context *context)
{
    hold *hold = &load->hands[index]->hold;
    if (hold->is_being_brought)
        return PALPA_OK;
    if (!hold->link.exists)
        TRY(drive_add(&hold->link, context->bodies, load->held, load->own[index]));
    palpa_pose wrist = pose_mul(body_pose(load->held), pose_inverse(hold->in_hand));
    drive_goal goal = {.before = wrist,
                       .after = wrist,
                       .anchor = hold->grip,
                       .braking = largest_magnitude,
                       .angular_braking = largest_magnitude};
    palpa_port_drive setting = drive_toward(load->own[index], &goal, context->seconds);
    setting.force_limit = link_strength_factor * load->strength.force;
    setting.torque_limit = link_strength_factor * load->strength.torque;
    drive_set(&hold->link, context->bodies, &setting);
    return PALPA_OK;
}

palpa_result carry(hand *const *hands, int hand_count, const hand_context *context)
{
    bodies *bodies = context->bodies;
    load load = {
        .hands = hands, .hand_count = hand_count, .held = bodies_find(bodies, hands[0]->hold.body)};
    for (int i = 0; i < hand_count; i++) {
        load.own[i] = bodies_find(bodies, hands[i]->solid.id);
        if (!load.own[i])
            return FAIL(bodies->error, PALPA_ERROR_ENGINE, "the engine has lost a hand's body");
    }
    go_with_player(&load, context);
    vec3 gravity;
    bodies->port.get_gravity(bodies->port.user, &gravity);
    measure(&load, context->player->after.scale, gravity);

    palpa_port_drive options[PALPA_SIDE_COUNT + 1];
    int count = 0;
    for (; count < hand_count; count++)
        options[count] = drive_for_hand(&load, count, context->seconds);
    bool lifts = load.held && body_is_dynamic(load.held);
    if (lifts)
        options[count++] = drive_gently(&load, load.held, load.goal, gravity, context->seconds);
    // A hand on something that it cannot move exerts nothing, and goes where that takes it.
    if (lifts || !load.held)
        share_strength(&load, options, count);
    else
        for (int i = 0; i < count; i++)
            options[i].force_limit = options[i].torque_limit = 0;

    for (int i = 0; i < hand_count; i++)
        drive_set(&hands[i]->solid.drive, bodies, &options[i]);
    drive *lift = &hands[0]->hold.lift;
    if (lifts && !lift->exists)
        TRY(drive_add(lift, bodies, NULL, load.held));
    if (lifts)
        drive_set(lift, bodies, &options[hand_count]);
    for (int i = 0; load.held && i < hand_count; i++)
        TRY(set_link(&load, i, context));
    return PALPA_OK;
}
