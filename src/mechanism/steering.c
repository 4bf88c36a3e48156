#include "mechanism/steering.h"

#include "body/kinematic.h"
#include "mechanism/joint.h"
#include "mechanism/latch.h"
#include "mechanism/pokes.h"

// Lengths are for a hand of scale 1.
// A twist of the hand counts as much as a pull this far from the axis: it rules a knob, and hardly
// matters at a wheel's rim.
static const float dial_twist_metres = 0.05F;
// Nearer to the axis than this, a grip has no leverage.
static const float shortest_arm_metres = 0.003F;
// A hand that has been held back makes up the distance no faster than this.
static const float fastest_held_metres_a_second = 4;
static const float fastest_held_radians_a_second = 40;
// A hand is led no further ahead of a blocked mechanism than it takes to pull at full strength.
static const float longest_lead_metres = 0.05F;
static const float longest_lead_radians = 1;
// It is led this far past a stop, so that it holds the mechanism against it.
static const float overtravel_metres = 0.0005F;
// Friction under this share of the hands' strength is left out while they lead. It could not be
// felt, and an engine takes many passes to overcome it through a body as light as a knob.
static const float effortless_share = 0.02F;

// A dial follows the tracked hand, since a prediction overshoots and would turn it back and forth.
// It does so as a critically damped spring of this frequency, which hides the steps between
// samples.
static const float dial_radians_a_second = 70;

// What the hands that hold a mechanism ask of it together.
typedef struct joint_pull {
    uint32_t hand_count;
    float sum; // of the changes of value that they want
    float effort, fastest, longest_lead;
} joint_pull;

// The change of value that brings the body nearest to where the hand would have it.
static float pull_of(const mechanism *mechanism, const hand *hand, const body *held,
                     palpa_pose base_after)
{
    hand_grip grip = hand_get_grip(hand);
    palpa_pose wrist = mechanism_twists(mechanism) ? hand_tracked_aim(hand) : hand_aim(hand);
    palpa_pose now = pose_relative(mechanism->base_pose, body_pose(held));
    palpa_pose wanted = pose_relative(base_after, pose_mul(wrist, grip.in_hand));
    vec3 gripped = pose_unapply(grip.in_hand, grip.point);
    vec3 axis = mechanism->desc.axis;
    vec3 from = vec3_sub(pose_apply(now, gripped), mechanism->desc.pivot);
    vec3 to = vec3_sub(pose_apply(wanted, gripped), mechanism->desc.pivot);
    if (!mechanism_turns(mechanism))
        return vec3_dot(vec3_sub(to, from), axis);
    from = vec3_reject(from, axis);
    float twist = twist_about(axis, now.rotation, wanted.rotation);
    float arm =
        hand_scale(hand) * (mechanism_twists(mechanism) ? dial_twist_metres : shortest_arm_metres);
    return atan2f(vec3_dot(vec3_cross(from, to), axis) + arm * arm * sinf(twist),
                  vec3_dot(from, to) + arm * arm * cosf(twist));
}

// A lever's handle turns within the fist, or a door would wring the wrist.
static void swivel(const mechanism *mechanism, const body *held, hand *hand)
{
    hand_grip grip = hand_get_grip(hand);
    vec3 axis = mechanism_axis(mechanism);
    palpa_pose wrist = pose_mul(body_pose(held), pose_inverse(grip.in_hand));
    vec3 gripped = pose_apply(wrist, grip.point);
    float twist = twist_about(axis, wrist.rotation, hand_aim(hand).rotation);
    wrist.rotation = quat_mul(quat_from_axis_angle(axis, twist), wrist.rotation);
    wrist.position = vec3_sub(gripped, quat_rotate(wrist.rotation, grip.point));
    hand_regrip(hand, pose_normalize(pose_relative(wrist, body_pose(held))));
}

static void add_pull(joint_pull *all, const mechanism *mechanism, const hand *hand,
                     const body *held, palpa_pose base_after)
{
    float pull = pull_of(mechanism, hand, held, base_after);
    float last_pull = mechanism->aim.wanted - mechanism->value;
    if (mechanism_turns(mechanism))
        pull = last_pull + remainderf(pull - last_pull, 2 * half_turn_radians);
    all->hand_count++;
    all->sum += pull;

    vec3 gripped = pose_apply(hand_wrist(hand), hand_get_grip(hand).point);
    float arm = vec3_length(mechanism_travel_at(mechanism, gripped));
    all->effort += hand_options(hand)->strength * hand_player_scale(hand) * arm;
    if (mechanism_turns(mechanism))
        all->effort += hand_options(hand)->wrist_strength;
    float units = hand_scale(hand) / float_max(arm, shortest_arm_metres);
    all->fastest = float_min(all->fastest, fastest_held_metres_a_second * units);
    all->longest_lead = float_min(all->longest_lead, longest_lead_metres * units);
}

static float aimed_speed(const mechanism *mechanism, const joint_pull *pull, float seconds)
{
    const mechanism_aim *aim = &mechanism->aim;
    float way = aim->wanted - aim->value;
    // It goes no faster than it can be stopped, or a heavy door would swing past the hand.
    float fastest = float_min(pull->fastest, sqrtf(fabsf(way) * pull->effort / mechanism->inertia));
    float turn = dial_radians_a_second * seconds;
    float speed = mechanism_twists(mechanism) ? (aim->speed + turn * dial_radians_a_second * way) /
                                                    ((1 + turn) * (1 + turn))
                                              : way / seconds;
    return float_clamp(speed, -fastest, fastest);
}

static void lead(mechanism *mechanism, const joint_pull *pull, palpa_pose base_before,
                 palpa_pose base_after, float seconds)
{
    mechanism_aim *aim = &mechanism->aim;
    aim->wanted = mechanism->value + pull->sum / (float)pull->hand_count;
    float before = float_clamp(aim->value, mechanism->value - pull->longest_lead,
                               mechanism->value + pull->longest_lead);
    value_range range = latch_range(mechanism);
    float overtravel = overtravel_metres / mechanism->reach;
    aim->value = before;
    aim->value = float_clamp(before + aimed_speed(mechanism, pull, seconds) * seconds,
                             range.lower - overtravel, range.upper + overtravel);
    aim->speed = (aim->value - before) / seconds;
    aim->is_effortless = mechanism->desc.friction < effortless_share * pull->effort;
    aim->before = mechanism_pose(mechanism, base_before, before);
    aim->after = mechanism_pose(mechanism, base_after, aim->value);
}

// Where the base is to be around this step. Returns false if nothing but this mechanism leads it.
static bool foresee_base(const mechanisms *mechanisms, const mechanism *mechanism,
                         palpa_pose *before, palpa_pose *after)
{
    const interaction *interaction = mechanisms->interaction;
    const struct mechanism *carrier = mechanisms_of_base(mechanisms, mechanism);
    const body *base = bodies_find(mechanisms->bodies, mechanism->desc.base);
    *before = *after = mechanism->base_pose;
    if (carrier && carrier->aim.is_led) {
        *before = carrier->aim.before;
        *after = carrier->aim.after;
    } else if (base && body_is_dynamic(base)) {
        // The base's own hand corrects its errors; a second correction would fight that one.
        const hand *holder = interaction_first_holder(interaction, base->id);
        if (!holder)
            return false;
        *after = pose_mul(hand_aim(holder), pose_relative(hand_aim_before(holder), *before));
    } else if (base) {
        *after = kinematic_foresee(base, interaction->context.seconds);
    }
    return true;
}

// A dial stops with the fingers that leave it, and a lever is not flung by a hand torn off it.
static void let_go(mechanisms *mechanisms, mechanism *mechanism)
{
    const hand *last = interaction_find_hand(mechanisms->interaction, mechanism->hand);
    body *moved = bodies_find(mechanisms->bodies, mechanism->desc.body);
    bool stops = mechanism_twists(mechanism) || !last || !hand_is_solid(last);
    mechanism->aim = (mechanism_aim){0};
    mechanism->is_astir = true;
    if (!stops || !moved || mechanism->thread.is_off)
        return;
    mechanism->speed = 0;
    joint_place(mechanism, mechanisms->bodies, moved,
                bodies_find(mechanisms->bodies, mechanism->desc.base));
}

// The body in the hand, if this mechanism moves it.
static const body *held_on(const mechanisms *mechanisms, const mechanism *mechanism,
                           const hand *hand)
{
    palpa_body_id id = hand_get_grip(hand).body;
    return !mechanism->thread.is_off && mechanisms_carries(mechanisms, mechanism->desc.body, id)
               ? bodies_find(mechanisms->bodies, id)
               : NULL;
}

static float resistance_of(const mechanism *mechanism)
{
    return mechanism->desc.friction + mechanism->desc.spring * fabsf(mechanism->value);
}

// The force at a door's handle that it takes to move the door as it is led.
static float newtons_for_carriers(const mechanisms *mechanisms, const mechanism *rider, vec3 point)
{
    float newtons = 0;
    for (const mechanism *each = mechanisms_of_base(mechanisms, rider); each;
         each = mechanisms_of_base(mechanisms, each)) {
        float seconds = mechanisms->interaction->context.seconds;
        float gain = each->aim.speed - each->speed + (each->aim.value - each->value) / seconds;
        float arm = vec3_length(mechanism_travel_at(each, point));
        newtons += (resistance_of(each) + each->inertia * fabsf(gain) / seconds) /
                   float_max(arm, shortest_arm_metres);
    }
    return newtons;
}

// The hands on the mechanism's own body are told where it is going.
static void tell_hands(const mechanisms *mechanisms, const mechanism *mechanism)
{
    const interaction *interaction = mechanisms->interaction;
    float resistance = resistance_of(mechanism);
    for (uint32_t i = 0; i < interaction->hand_count; i++) {
        hand *hand = interaction->hands[i];
        if (!hand_holds(hand, mechanism->desc.body))
            continue;
        vec3 gripped = pose_apply(hand_wrist(hand), hand_get_grip(hand).point);
        hand_steering steering = {mechanism->aim.before, mechanism->aim.after,
                                  newtons_for_carriers(mechanisms, mechanism, gripped),
                                  mechanism_turns(mechanism) ? resistance : 0};
        steering.newtons += mechanism_twists(mechanism) ? 0 : resistance / mechanism->reach;
        hand_steer(hand, &steering);
    }
}

// A lever is left out, since its base must swing on it as a bucket does on its handle.
static void brace_base(const mechanisms *mechanisms, const mechanism *mechanism)
{
    const interaction *interaction = mechanisms->interaction;
    const body *base = bodies_peek(mechanisms->bodies, mechanism->desc.base);
    if (!base || mechanism->desc.kind == PALPA_LEVER)
        return;
    hand_brace brace = {.base = base->id};
    if (mechanism_turns(mechanism)) {
        value_range range = latch_range(mechanism);
        brace.free_axis = mechanism_axis(mechanism);
        float gain = joint_friction(mechanism) * interaction->context.seconds /
                     vec3_dot(body_torque_for(base, brace.free_axis), brace.free_axis);
        brace.least_gain = mechanism->value > range.lower ? -gain : -INFINITY;
        brace.most_gain = mechanism->value < range.upper ? gain : INFINITY;
    }
    for (uint32_t i = 0; i < interaction->hand_count; i++)
        if (hand_holds(interaction->hands[i], mechanism->desc.body))
            hand_set_brace(interaction->hands[i], brace);
}

static void steer(mechanisms *mechanisms, mechanism *mechanism)
{
    const interaction *interaction = mechanisms->interaction;
    mechanism_aim *aim = &mechanism->aim;
    bool is_held = false;
    for (uint32_t i = 0; i < interaction->hand_count; i++)
        is_held |= held_on(mechanisms, mechanism, interaction->hands[i]) != NULL;
    if (aim->is_held && !is_held)
        let_go(mechanisms, mechanism);
    if (!is_held)
        return;
    if (!aim->is_led)
        *aim = (mechanism_aim){
            .wanted = mechanism->value, .value = mechanism->value, .speed = mechanism->speed};
    palpa_pose base_before;
    palpa_pose base_after;
    aim->is_held = true;
    aim->is_led = foresee_base(mechanisms, mechanism, &base_before, &base_after);
    // A door that carries a handle has yet to move, and the handle is judged from where it is.
    palpa_pose base_judged = pose_mul(base_after, pose_relative(base_before, mechanism->base_pose));
    joint_pull pull = {.fastest = fastest_held_radians_a_second,
                       .longest_lead = longest_lead_radians};
    for (uint32_t i = 0; i < interaction->hand_count; i++) {
        hand *hand = interaction->hands[i];
        const body *held = held_on(mechanisms, mechanism, hand);
        if (!held)
            continue;
        mechanism->hand = hand_id(hand);
        add_pull(&pull, mechanism, hand, held, base_judged);
        if (mechanism->desc.kind == PALPA_LEVER)
            swivel(mechanism, held, hand);
    }
    if (aim->is_led) {
        lead(mechanism, &pull, base_before, base_after, interaction->context.seconds);
        tell_hands(mechanisms, mechanism);
    } else {
        brace_base(mechanisms, mechanism);
    }
}

void mechanisms_steer_hands(mechanisms *mechanisms)
{
    const interaction *interaction = mechanisms->interaction;
    bool was_any_held = mechanisms->is_any_held;
    mechanisms->is_any_held = false;
    for (uint32_t i = 0; i < interaction->hand_count; i++) {
        body *held = bodies_peek(mechanisms->bodies, hand_get_grip(interaction->hands[i]).body);
        if (held)
            mechanisms_weigh_assembly(mechanisms, held);
        mechanisms->is_any_held |= held && held->jointing.is_jointed;
        pokes_update(mechanisms, interaction->hands[i]);
    }
    for (uint32_t i = 0; (was_any_held || mechanisms->is_any_held) && i < mechanisms->count; i++)
        steer(mechanisms, mechanisms->in_order[i]);
}
