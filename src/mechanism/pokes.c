#include "mechanism/pokes.h"

#include "body/kinematic.h"
#include "tracking/skeleton.h"

// Lengths are for a hand of scale 1.
// The fingertip aims this far past the end of the key's travel, so that it presses firmly.
static const float overtravel_metres = 0.002F;
// It has left once its target is this far above the key's resting face.
static const float lifted_metres = 0.002F;
// A slanted tap strays sideways as it goes in. Beyond this, the person means to slide.
static const float stray_metres = 0.004F;
static const float stray_for_each_metre_deep = 2.5F;
// A fingertip is seated this far clear of the key's edge, and a finger this near a key touches it.
static const float clearance_metres = 0.002F;
// A poke lands on the key's face or its back, and not on its side.
static const float face_cosine = 0.5F;
// A fingertip moves no further than this in a step, apart from its hand.
static const float finger_reach_metres = 0.02F;
enum {
    most_near_keys = 256
};

static palpa_joint tip_of(palpa_finger finger)
{
    return finger_joint(finger, finger_bone_count);
}

static vec3 own_axis(const mechanism *button)
{
    return quat_unrotate(button->at_zero.rotation, button->desc.axis);
}

// The nearest point, at the same height, where a ball of this radius is within the key's outline.
static vec3 within_outline(const mechanism *button, const body *key, vec3 point, float radius)
{
    palpa_bounds box = palpa_shape_bounds(key->shape);
    vec3 room =
        vec3_max(vec3_sub(bounds_half_size(box), vec3_make(radius, radius, radius)), vec3_zero);
    vec3 inside =
        vec3_add(bounds_centre(box),
                 vec3_max(vec3_min(vec3_sub(point, bounds_centre(box)), room), vec3_negate(room)));
    return vec3_add(point, vec3_reject(vec3_sub(inside, point), own_axis(button)));
}

// The first key that the fingertip meets on its way to where it would be.
static finger_poke find_poke(const mechanisms *mechanisms, const hand *hand, palpa_finger finger,
                             const mechanism *const *near, uint32_t near_count)
{
    vec3 from = hand_pose(hand)->joints[tip_of(finger)].position;
    vec3 to = hand_free_fingertip(hand, finger);
    float radius = hand_pose(hand)->radii[tip_of(finger)];
    finger_poke found = {0};
    float soonest = INFINITY;
    for (uint32_t i = 0; i < near_count; i++) {
        const body *key = bodies_peek(mechanisms->bodies, near[i]->desc.body);
        vec3 axis = mechanism_axis(near[i]);
        bool is_from_behind = vec3_dot(vec3_sub(from, key->state.centre_of_mass), axis) > 0;
        axis = is_from_behind ? vec3_negate(axis) : axis;
        // The fingertip may have sunk in a little already.
        vec3 start = vec3_add_scaled(from, axis, -overtravel_metres * hand_scale(hand));
        palpa_surface_point hit;
        if (vec3_dot(vec3_sub(to, start), axis) <= 0 || !body_cast(key, start, to, radius, &hit) ||
            hit.share >= soonest || vec3_dot(hit.normal, axis) > -face_cosine)
            continue;
        soonest = hit.share;
        vec3 landing = pose_unapply(body_pose(key), vec3_add_scaled(hit.point, hit.normal, radius));
        vec3 on_face = pose_unapply(body_pose(key), vec3_add_scaled(hit.point, axis, -radius));
        found = (finger_poke){
            key->id, landing,
            within_outline(near[i], key, on_face, radius + clearance_metres * hand_scale(hand)),
            is_from_behind, 0};
    }
    return found;
}

// Finds how far the hand must be held back. Returns false once the fingertip has left the key.
static bool follow(const mechanisms *mechanisms, const hand *hand, palpa_finger finger,
                   finger_poke *poke, vec3 *shift)
{
    const body *key = bodies_peek(mechanisms->bodies, poke->key);
    const mechanism *button = mechanisms_of_body(mechanisms, key);
    if (!button || !key->shape)
        return false;
    float scale = hand_scale(hand);
    const body *base = bodies_peek(mechanisms->bodies, button->desc.base);
    palpa_pose base_pose = base ? kinematic_foresee(base, mechanisms->interaction->context.seconds)
                                : button->base_pose;
    palpa_pose rest = mechanism_pose(button, base_pose, button->desc.lower);
    vec3 axis = vec3_scale(own_axis(button), poke->is_from_behind ? -1.0F : 1.0F);
    vec3 tip = pose_unapply(rest, hand_free_fingertip(hand, finger));
    float depth = vec3_dot(vec3_sub(tip, poke->seat), axis);
    poke->deepest = float_max(poke->deepest, depth);
    vec3 stray = vec3_reject(vec3_sub(tip, poke->landing), axis);
    vec3 slid = vec3_sub(
        stray, vec3_limit(stray, stray_metres * scale + stray_for_each_metre_deep * poke->deepest));
    vec3 kept = vec3_add(poke->seat, slid);
    if (depth < -lifted_metres * scale ||
        vec3_distance(within_outline(button, key, kept, 0), kept) > clearance_metres * scale)
        return false;
    float travel = poke->is_from_behind ? 0 : button->desc.upper - button->desc.lower;
    kept = vec3_add_scaled(kept, axis, float_min(depth, travel + overtravel_metres * scale));
    *shift = quat_rotate(rest.rotation, vec3_sub(kept, tip));
    return true;
}

static uint32_t list_near_keys(const mechanisms *mechanisms, const hand *hand,
                               const mechanism *near[most_near_keys])
{
    uint32_t count = 0;
    palpa_bounds around = {0};
    bool is_measured = false;
    for (uint32_t i = 0; i < mechanisms->count && count < most_near_keys; i++) {
        const mechanism *each = mechanisms->in_order[i];
        if (each->desc.kind != PALPA_BUTTON)
            continue;
        if (!is_measured)
            around = bounds_grow(hand_bounds(hand),
                                 vec3_distance(hand_aim(hand).position, hand_wrist(hand).position) +
                                     finger_reach_metres * hand_scale(hand));
        is_measured = true;
        const body *key = bodies_peek(mechanisms->bodies, each->desc.body);
        if (key && key->shape && body_may_be_within(key, around, 0) &&
            !hand_passes_through(hand, key->id))
            near[count++] = each;
    }
    return count;
}

void pokes_update(const mechanisms *mechanisms, hand *hand)
{
    bool may_poke = hand_is_present(hand) && hand_is_solid(hand) && !hand_get_grip(hand).body.value;
    const mechanism *near[most_near_keys];
    uint32_t near_count = may_poke ? list_near_keys(mechanisms, hand, near) : 0;
    // The least shift lifts no finger off its key.
    vec3 least = vec3_zero;
    bool has_poke = false;
    for (palpa_finger finger = 0; finger < PALPA_FINGER_COUNT; finger++) {
        finger_poke poke = hand_get_poke(hand, finger);
        if (!poke.key.value && near_count)
            poke = find_poke(mechanisms, hand, finger, near, near_count);
        vec3 shift;
        if (!may_poke || !poke.key.value || !follow(mechanisms, hand, finger, &poke, &shift))
            poke = (finger_poke){0};
        else if (!has_poke || vec3_length(shift) < vec3_length(least))
            least = shift;
        has_poke |= poke.key.value != 0;
        hand_set_poke(hand, finger, poke);
    }
    if (has_poke)
        hand_hold_back(hand, least);
}

static bool lies_on(const hand *hand, palpa_finger finger, const body *key)
{
    const palpa_hand_pose *pose = hand_pose(hand);
    for (int bone = 0; bone < finger_bone_count; bone++) {
        palpa_joint joint = finger_joint(finger, bone);
        if (body_nearest_to_segment(key, pose->joints[joint].position,
                                    pose->joints[finger_joint(finger, bone + 1)].position)
                .distance < pose->radii[joint] + clearance_metres * hand_scale(hand))
            return true;
    }
    return false;
}

bool pokes_reach(const interaction *interaction, const body *key)
{
    for (uint32_t i = 0; i < interaction->hand_count; i++)
        if (hand_pokes(interaction->hands[i], key->id))
            return true;
    return false;
}

bool pokes_brush(const interaction *interaction, const body *key)
{
    for (uint32_t i = 0; key->shape && i < interaction->hand_count; i++)
        for (palpa_finger finger = 0; finger < PALPA_FINGER_COUNT; finger++)
            if (hand_get_poke(interaction->hands[i], finger).key.value &&
                lies_on(interaction->hands[i], finger, key))
                return true;
    return false;
}
