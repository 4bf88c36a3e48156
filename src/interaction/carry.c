#include "interaction/carry.h"

#include "hand/hand.h"
#include "interaction/shared_pose.h"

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
// The share of the torque on a lid that goes straight to its jar.
static const float braced_share = 0.85F;

typedef struct effort {
    float force, torque;
} effort;

// Everything that moves as one during the step.
typedef struct load {
    bearer *bearers, *end;
    hand *first;
    uint32_t count;
    body *held; // or null
    body borne; // a copy of that, as heavy as all that comes with it
    effort strength;
    float stopping;  // the acceleration that its own strength gives it
    vec3 falling;    // and that which its weight does
    drive_goal goal; // the held body's, or the braking alone
} load;

static vec3 gripped_by(const hand *hand)
{
    const hold *hold = &hand->hold;
    return pose_unapply(hold->is_being_brought ? hold->destination : hold->in_hand, hold->grip);
}

// In a hard swing the person's arm has already paid for moving the hand itself, so that costs none
// of its strength.
static float own_effort(const bearer *bearer)
{
    return bearer->own->state.mass *
           float_ramp(vec3_length(bearer->hand->strokes.acceleration), hard_metres_a_second_squared,
                      hardest_metres_a_second_squared) *
           (hardest_metres_a_second_squared - hard_metres_a_second_squared);
}

// The held body, with the mass of all that is jointed to it and so comes along.
static body as_borne(const load *load)
{
    body borne = *load->held;
    const body_bulk *whole = &borne.jointing.whole;
    if (load->first->hold.is_steered || !borne.jointing.assembly.value || whole->mass == 0)
        return borne;
    borne.state.motion.velocity = body_velocity_at(&borne, whole->centre_of_mass);
    borne.state.mass = whole->mass;
    borne.state.centre_of_mass = whole->centre_of_mass;
    borne.state.inertia = vec3_make(whole->inertia, whole->inertia, whole->inertia);
    return borne;
}

static void measure(load *load, vec3 gravity)
{
    float mass = 0;
    float inertia = 0;
    for (const bearer *each = load->bearers; each < load->end; each++) {
        float player_scale = hand_player_scale(each->hand);
        load->strength.force += each->hand->options.strength * player_scale;
        load->strength.torque += each->hand->options.wrist_strength * player_scale * player_scale;
        mass += each->own->state.mass;
        inertia += vec3_max_abs(each->own->state.inertia);
    }
    if (load->held) {
        load->goal.anchor = shared_anchor(load->bearers, load->count);
        for (const bearer *each = load->bearers; each < load->end; each++)
            load->strength.torque += load->strength.force / (float)load->count *
                                     vec3_distance(each->gripped, load->goal.anchor) / 2;
        load->goal.before = shared_pose(load->bearers, load->count, false);
        load->goal.after = shared_pose(load->bearers, load->count, true);
        if (load->first->hold.is_steered) {
            load->goal.before = load->first->hold.steering.before;
            load->goal.after = load->first->hold.steering.after;
        }
        const palpa_port_state *state = &load->borne.state;
        float arm =
            vec3_distance(pose_apply(state->motion.pose, load->goal.anchor), state->centre_of_mass);
        if (body_is_dynamic(load->held)) {
            mass += state->mass;
            inertia += vec3_max_abs(state->inertia) + state->mass * arm * arm;
        }
    }
    load->stopping = load->strength.force / mass;
    if (load->held && body_is_dynamic(load->held))
        load->falling = vec3_scale(gravity, load->borne.state.mass / mass);
    load->goal.braking = braking_share * load->strength.force / mass;
    load->goal.angular_braking = braking_share * load->strength.torque / inertia;
    for (const bearer *each = load->bearers; each < load->end; each++)
        load->strength.force += own_effort(each);
}

// `gain` is that of the point `centre`.
static void speed_up(bodies *bodies, body *moved, vec3 centre, vec3 gain, vec3 angular_gain)
{
    if (!moved || !body_is_loose(moved))
        return;
    const palpa_port_state *state = &moved->state;
    vec3 swing = vec3_cross(angular_gain, vec3_sub(state->centre_of_mass, centre));
    bodies_set_velocity(bodies, moved, vec3_add(state->motion.velocity, vec3_add(gain, swing)),
                        vec3_add(state->motion.angular_velocity, angular_gain));
}

// A player's own travel costs no strength: a change in it is handed straight to the bodies.
static void go_with_players(load *load, bodies *bodies)
{
    float share = 1 / (float)load->count;
    for (const bearer *each = load->bearers; each < load->end; each++) {
        hand *hand = each->hand;
        vec3 centre = each->own->state.centre_of_mass;
        vec3 velocity = player_velocity_at(hand->player, centre);
        vec3 angular = player_angular_velocity(hand->player);
        vec3 gain = vec3_sub(velocity, hand->carried_velocity);
        vec3 angular_gain = vec3_sub(angular, hand->carried_angular);
        hand->carried_velocity = velocity;
        hand->carried_angular = angular;
        speed_up(bodies, each->own, centre, gain, angular_gain);
        speed_up(bodies, load->held, centre, vec3_scale(gain, share),
                 vec3_scale(angular_gain, share));
    }
}

// A person can shake their hand harder than it can shake its load. The load then keeps to a speed
// from which it can stop where the target is likely to, or it would swing wider than the target.
static vec3 stoppable(const load *load, const drive_goal *goal, const palpa_port_drive *setting,
                      float seconds)
{
    const hand *hand = load->first;
    vec3 own = vec3_sub(setting->velocity, hand->carried_velocity);
    vec3 way = vec3_direction(own, vec3_zero);
    float ours = stopping_share * (load->stopping - vec3_dot(load->falling, way));
    if (ours <= 0)
        return setting->velocity;
    vec3 before = pose_apply(goal->before, goal->anchor);
    vec3 travel = vec3_sub(pose_apply(goal->after, goal->anchor), before);
    float speed =
        float_max(vec3_dot(travel, way) / seconds - vec3_dot(hand->carried_velocity, way), 0);
    float shaken = strokes_likely_braking(&hand->strokes);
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
    float scale = hand_scale(load->first);
    goal.reach = fingertip_lever_metres * scale;
    goal.fastest_correction = slowest_catching_up_metres_a_second * scale;
    for (const bearer *each = load->bearers; each < load->end; each++)
        goal.fastest_correction = float_max(goal.fastest_correction, each->hand->briskness);
    palpa_port_drive gentle = drive_toward(body, &goal, seconds);
    gentle.velocity = stoppable(load, &goal, &gentle, seconds);
    gentle.force_limit = eager.force_limit;
    gentle.torque_limit = eager.torque_limit;
    return gentle;
}

// Driven at its palm, a hand that pokes would tip over its fingertip, and slide it off the key.
static vec3 anchor_of_empty(const hand *hand)
{
    vec3 sum = vec3_zero;
    float count = 0;
    for (palpa_finger finger = 0; finger < PALPA_FINGER_COUNT; finger++)
        if (hand->pokes[finger].key.value) {
            sum = vec3_add(
                sum, hand->solid.pose.joints[finger_joint(finger, finger_bone_count)].position);
            count++;
        }
    return count > 0 ? pose_unapply(solid_wrist(&hand->solid), vec3_scale(sum, 1 / count))
                     : hand->solid.fingers.goal.joints[PALPA_JOINT_PALM].position;
}

static palpa_port_drive drive_for_hand(const load *load, const bearer *bearer, float seconds)
{
    const hand *hand = bearer->hand;
    drive_goal goal = load->goal;
    goal.anchor = load->held ? hand->hold.grip : anchor_of_empty(hand);
    goal.before = hand_aim_before(hand);
    goal.after = hand_aim(hand);
    if (load->count > 1 || hand->hold.is_steered) {
        goal.before = pose_mul(load->goal.before, pose_inverse(hand->hold.in_hand_before));
        goal.after = pose_mul(load->goal.after, pose_inverse(hand->hold.in_hand));
    }
    return drive_gently(load, bearer->own, goal, vec3_zero, seconds);
}

static palpa_port_drive drive_for_held(const load *load, vec3 gravity, float seconds)
{
    const hold *hold = &load->first->hold;
    palpa_port_drive setting = drive_gently(load, &load->borne, load->goal, gravity, seconds);
    if (hold->is_steered) {
        setting.force_limit += hold->steering.newtons;
        setting.torque_limit += hold->steering.newton_metres;
    }
    return setting;
}

static void add_headroom(const load *load, palpa_port_drive *setting, effort *total)
{
    setting->force_limit = force_headroom * setting->force_limit + spare_newtons;
    setting->torque_limit = force_headroom * setting->torque_limit + spare_newton_metres;
    if (!load->held)
        setting->torque_limit += float_min(setting->force_limit, load->strength.force) *
                                 fingertip_lever_metres * hand_scale(load->first);
    total->force += setting->force_limit;
    total->torque += setting->torque_limit;
}

static void scale_limits(palpa_port_drive *setting, effort share)
{
    setting->force_limit *= share.force;
    setting->torque_limit *= share.torque;
}

// `lift` is the held body's own drive, or null.
static void share_strength(const load *load, palpa_port_drive *lift)
{
    effort total = {0, 0};
    for (bearer *each = load->bearers; each < load->end; each++)
        add_headroom(load, &each->setting, &total);
    if (lift)
        add_headroom(load, lift, &total);
    effort share = {load->strength.force / float_max(total.force, load->strength.force),
                    load->strength.torque / float_max(total.torque, load->strength.torque)};
    if (load->held && load->held->options.turns_freely && !load->held->jointing.is_jointed &&
        !load->first->hold.is_being_brought)
        share.torque = 0;
    // A hand on something that it cannot move exerts nothing, and goes where that takes it.
    if (load->held && !lift)
        share = (effort){0, 0};
    for (bearer *each = load->bearers; each < load->end; each++)
        scale_limits(&each->setting, share);
    if (lift)
        scale_limits(lift, share);
}

static palpa_result set_link(const load *load, const bearer *bearer, const hand_context *context)
{
    hold *hold = &bearer->hand->hold;
    if (hold->is_being_brought)
        return PALPA_OK;
    if (!hold->link.exists)
        TRY(drive_add(&hold->link, context->bodies, load->held, bearer->own));
    palpa_pose wrist = pose_mul(body_pose(load->held), pose_inverse(hold->in_hand));
    drive_goal goal = {.before = wrist,
                       .after = wrist,
                       .anchor = hold->grip,
                       .braking = largest_magnitude,
                       .angular_braking = largest_magnitude};
    palpa_port_drive setting = drive_toward(bearer->own, &goal, context->seconds);
    setting.force_limit = link_strength_factor * load->strength.force;
    setting.torque_limit = link_strength_factor * load->strength.torque;
    drive_set(&hold->link, context->bodies, &setting);
    return PALPA_OK;
}

// No engine's solver gets a jar's torque through its far lighter lid, so the jar is turned itself.
static palpa_result set_brace(const load *load, palpa_port_drive *lift, bodies *bodies)
{
    hold *hold = &load->first->hold;
    const hand_brace *brace = &hold->brace;
    const body *base = bodies_find(bodies, brace->base);
    if (!base) {
        drive_remove(&hold->bracing, bodies);
        return PALPA_OK;
    }
    if (!hold->bracing.exists)
        TRY(drive_add(&hold->bracing, bodies, NULL, base));
    float wanted = vec3_dot(vec3_sub(lift->angular_velocity, base->state.motion.angular_velocity),
                            brace->free_axis);
    float slip = wanted - float_clamp(wanted, brace->least_gain, brace->most_gain);
    const palpa_port_drive setting = {
        .size = sizeof setting,
        .anchor = base->state.centre_of_mass,
        .angular_velocity = vec3_add_scaled(lift->angular_velocity, brace->free_axis, -slip),
        .torque_limit = braced_share * lift->torque_limit};
    lift->torque_limit -= setting.torque_limit;
    drive_set(&hold->bracing, bodies, &setting);
    return PALPA_OK;
}

palpa_result carry(bearer *bearers, uint32_t count, const hand_context *context)
{
    bodies *bodies = context->bodies;
    load load = {.bearers = bearers,
                 .end = bearers + count,
                 .first = bearers->hand,
                 .count = count,
                 .held = bodies_find(bodies, bearers->hand->hold.body)};
    for (bearer *each = bearers; each < load.end; each++) {
        each->own = bodies_find(bodies, hand_body(each->hand));
        if (!each->own)
            return FAIL(bodies->error, PALPA_ERROR_ENGINE, "the engine has lost a hand's body");
        each->gripped = gripped_by(each->hand);
    }
    go_with_players(&load, bodies);
    vec3 gravity;
    bodies->port.get_gravity(bodies->port.user, &gravity);
    if (load.held)
        load.borne = as_borne(&load);
    measure(&load, gravity);

    for (bearer *each = bearers; each < load.end; each++)
        each->setting = drive_for_hand(&load, each, context->seconds);
    bool lifts = load.held && body_is_dynamic(load.held);
    palpa_port_drive lifting = {0};
    if (lifts)
        lifting = drive_for_held(&load, gravity, context->seconds);
    share_strength(&load, lifts ? &lifting : NULL);

    for (const bearer *each = bearers; each < load.end; each++)
        drive_set(&each->hand->solid.drive, bodies, &each->setting);
    TRY(set_brace(&load, &lifting, bodies));
    drive *lift = &load.first->hold.lift;
    if (lifts && !lift->exists)
        TRY(drive_add(lift, bodies, NULL, load.held));
    if (lifts)
        drive_set(lift, bodies, &lifting);
    for (const bearer *each = bearers; load.held && each < load.end; each++)
        TRY(set_link(&load, each, context));
    return PALPA_OK;
}
