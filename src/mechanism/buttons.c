#include "mechanism/buttons.h"

#include "mechanism/pokes.h"

// The gap between these shares of a button's travel is wider than a fingertip's noise.
static const float pressed_share = 0.85F;
static const float unpressed_share = 0.25F;

static float value_at(const mechanism *button, float share)
{
    return float_lerp(button->desc.lower, button->desc.upper, share);
}

bool button_is_down(const mechanism *button)
{
    return button->value >= value_at(button, button->is_pressed ? unpressed_share : pressed_share);
}

// A thrown thing can strike it home and be on its way back within one step.
static bool has_bounced(const mechanism *button, float seconds)
{
    bool has_turned =
        button->speed < 0 && (button->speed_before > 0 || button->value > button->value_before);
    return has_turned &&
           button->value - button->speed * seconds / 2 >= value_at(button, pressed_share);
}

// Whether a tracked hand would keep it from coming back. A predicted finger bounces after a sudden
// stop, so the real one must have left too.
static bool is_leant_on(const mechanism *button, const body *moved, const interaction *interaction)
{
    palpa_pose pose = mechanism_pose(button, button->base_pose, value_at(button, unpressed_share));
    for (uint32_t i = 0; i < interaction->hand_count; i++) {
        const hand *hand = interaction->hands[i];
        if (!hand_may_touch(hand, moved))
            continue;
        for (palpa_joint joint = 0; joint < PALPA_JOINT_COUNT; joint++)
            if (palpa_shape_cast(moved->shape,
                                 pose_unapply(pose, hand_pose(hand)->joints[joint].position),
                                 pose_unapply(pose, hand_tracked_joint(hand, joint).position),
                                 hand_pose(hand)->radii[joint], NULL))
                return true;
    }
    return false;
}

void button_update(const mechanisms *mechanisms, mechanism *button, const body *moved,
                   event_place at)
{
    const interaction *interaction = mechanisms->interaction;
    if (button->is_pressed) {
        report_pressed(button, button_is_down(button) || is_leant_on(button, moved, interaction),
                       at);
        return;
    }
    bool is_struck = button_is_down(button) || has_bounced(button, interaction->context.seconds);
    bool is_up = !is_struck && button->value < value_at(button, unpressed_share);
    button->is_brushed = !is_up && !pokes_reach(interaction, moved) &&
                         (button->is_brushed || pokes_brush(interaction, moved));
    report_pressed(button, is_struck && !button->is_brushed, at);
}
