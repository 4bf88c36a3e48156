#include "mechanism/steps.h"

#include "body/kinematic.h"
#include "mechanism/buttons.h"
#include "mechanism/joint.h"
#include "mechanism/latch.h"
#include "mechanism/mounts.h"
#include "mechanism/screw.h"

// A hand this near to a mechanism that moves is the one that moves it. For a hand of scale 1.
static const float touching_metres = 0.004F;

// The host may change its own bodies without telling Palpa, so those are read from the engine.
static body *glance_at(bodies *bodies, palpa_body_id id)
{
    body *known = bodies_peek(bodies, id);
    return known && known->owner.kind == body_of_host ? bodies_find(bodies, id) : known;
}

static bool has_moved(const bodies *bodies, const body *body)
{
    return body && body->moved_in_step == bodies->step;
}

// It stays where it is, and the world becomes its base.
static void lose_base(mechanisms *mechanisms, mechanism *mechanism)
{
    mechanism->desc.base.value = 0;
    joint_remove(mechanism, mechanisms->bodies);
    mechanisms->has_changed = true;
}

static void forget_the_removed(mechanisms *mechanisms)
{
    for (uint32_t i = mechanisms->count; i-- > 0;) {
        mechanism *each = mechanisms->in_order[i];
        const body *base = glance_at(mechanisms->bodies, each->desc.base);
        if (!glance_at(mechanisms->bodies, each->desc.body))
            mechanisms_remove(mechanisms, each);
        else if (each->desc.base.value && !base)
            lose_base(mechanisms, each);
        else if (base && base->state.type != each->base_type)
            mechanisms->has_changed = true;
    }
}

static bool is_same_pose(palpa_pose a, palpa_pose b)
{
    return a.position.x == b.position.x && a.position.y == b.position.y &&
           a.position.z == b.position.z && a.rotation.x == b.rotation.x &&
           a.rotation.y == b.rotation.y && a.rotation.z == b.rotation.z;
}

// The application may have put the base, or the body, somewhere else.
static void follow_application(mechanisms *mechanisms, mechanism *mechanism, body *moved)
{
    bodies *bodies = mechanisms->bodies;
    const body *base = bodies_peek(bodies, mechanism->desc.base);
    bool was_moved = (base && !is_same_pose(body_pose(base), mechanism->base_pose)) ||
                     !is_same_pose(body_pose(moved), mechanism->last_pose);
    if (base)
        mechanism->base_pose = body_pose(base);
    if (mechanism->thread.is_off)
        return;
    if (was_moved && joint_has_strayed(mechanism, moved))
        joint_place(mechanism, bodies, moved, base);
    mechanism->last_pose = body_pose(moved);
    // Engines do not wake a body for a kinematic one that it is jointed to.
    mechanism->is_astir |=
        was_moved || (base && base->state.type == PALPA_KINEMATIC && kinematic_has_velocity(base));
}

palpa_result mechanisms_prepare_step(mechanisms *mechanisms)
{
    bodies *bodies = mechanisms->bodies;
    forget_the_removed(mechanisms);
    mechanisms_regroup(mechanisms);
    for (uint32_t i = 0; i < mechanisms->count; i++) {
        mechanism *each = mechanisms->in_order[i];
        body *moved = bodies_peek(bodies, each->desc.body);
        follow_application(mechanisms, each, moved);
        if (!each->mounts.are_found)
            TRY(mounts_find(each, bodies, moved, bodies_peek(bodies, each->desc.base),
                            &mechanisms->scratch));
        if (!each->mounts.is_swept)
            TRY(mounts_sweep(each, bodies, moved));
        if (each->desc.kind == PALPA_SCREW)
            TRY(screw_update(mechanisms, each, moved));
    }
    mechanisms_regroup(mechanisms);
    return PALPA_OK;
}

palpa_result mechanisms_begin_step(mechanisms *mechanisms)
{
    bodies *bodies = mechanisms->bodies;
    for (uint32_t i = 0; i < mechanisms->count; i++) {
        mechanism *each = mechanisms->in_order[i];
        body *moved = bodies_peek(bodies, each->desc.body);
        each->value_before = each->value;
        each->speed_before = each->speed;
        each->support.given = each->support.next;
        each->support.next = 0;
        each->effort += each->support.given;
        if (!moved || each->thread.is_off) {
            each->effort = 0;
            continue;
        }
        if (each->is_astir || each->has_effort || each->effort != 0 || !each->has_joint ||
            has_moved(bodies, moved) || moved->jointing.press.fastest > 0)
            TRY(joint_set(each, bodies, moved, bodies_peek(bodies, each->desc.base),
                          mechanisms->interaction->context.seconds));
    }
    return PALPA_OK;
}

// Returns its body if that may have moved.
static body *read_back(mechanisms *mechanisms, mechanism *mechanism, float expected)
{
    bodies *bodies = mechanisms->bodies;
    body *moved = bodies_peek(bodies, mechanism->desc.body);
    const body *base = bodies_peek(bodies, mechanism->desc.base);
    if (!moved || mechanism->thread.is_off)
        return NULL;
    // A body that falls asleep in a step is not among the awake ones, though it moved in it.
    if (!has_moved(bodies, moved) && !has_moved(bodies, base) &&
        moved->moved_in_step + 1 != bodies->step)
        return NULL;
    if (!bodies_find(bodies, moved->id))
        return NULL;
    if ((base = bodies_find(bodies, mechanism->desc.base)))
        mechanism->base_pose = body_pose(base);
    joint_read(mechanism, moved, base, expected);
    joint_correct(mechanism, bodies, moved, base);
    mechanism->last_pose = body_pose(moved);
    return moved;
}

void mechanisms_read_engine(mechanisms *mechanisms)
{
    float seconds = mechanisms->interaction->context.seconds;
    for (uint32_t i = 0; i < mechanisms->count; i++) {
        mechanism *each = mechanisms->in_order[i];
        float turn =
            float_clamp(each->speed * seconds, -half_turn_radians / 2, half_turn_radians / 2);
        read_back(mechanisms, each, each->value + (mechanism_turns(each) ? turn : 0));
    }
}

static void find_hand(const interaction *interaction, mechanism *mechanism, const body *moved)
{
    mechanism->has_hand = mechanism->aim.is_held;
    for (uint32_t i = 0; !mechanism->has_hand && i < interaction->hand_count; i++) {
        const hand *hand = interaction->hands[i];
        if (hand_may_touch(hand, moved) &&
            hand_gap_to(hand, moved) < touching_metres * hand_scale(hand)) {
            mechanism->has_hand = true;
            mechanism->hand = hand_id(hand);
        }
    }
}

static void report(mechanisms *mechanisms, mechanism *mechanism, const body *moved)
{
    event_place at = {mechanisms->events, moved->state.centre_of_mass};
    if (mechanism->value != mechanism->value_before)
        find_hand(mechanisms->interaction, mechanism, moved);
    // A slow return to a detent or a spring's rest would otherwise fall asleep on the way.
    mechanism->is_astir |=
        fabsf(mechanism->value - mechanism->value_before) > mechanism_play(mechanism);
    report_position(mechanism, at);
    if (mechanism->desc.kind == PALPA_BUTTON)
        button_update(mechanisms, mechanism, moved, at);
}

void mechanisms_end_step(mechanisms *mechanisms)
{
    for (uint32_t i = 0; i < mechanisms->count; i++) {
        mechanism *each = mechanisms->in_order[i];
        const body *moved = read_back(mechanisms, each, each->value);
        if (!moved && each->is_pressed)
            moved = bodies_peek(mechanisms->bodies, each->desc.body);
        if (moved)
            report(mechanisms, each, moved);
    }
    for (uint32_t i = 0; i < mechanisms->count; i++) {
        mechanism *each = mechanisms->in_order[i];
        const body *moved =
            each->latch.opener.value ? bodies_peek(mechanisms->bodies, each->desc.body) : NULL;
        if (moved)
            latch_update(each, mechanisms_find(mechanisms, each->latch.opener),
                         (event_place){mechanisms->events, moved->state.centre_of_mass});
    }
}
