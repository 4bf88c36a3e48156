#include "hand/wrapping.h"

void wrapping_update(hand *hand, const hand_context *context)
{
    const hold *hold = &hand->hold;
    const body *held = bodies_find(context->bodies, hold->body);
    wrap_request request = {.side = hand->side,
                            .solid = &hand->solid.pose,
                            .in_hand = pose_identity,
                            .style = hold->kind == PALPA_HOLD_PINCH ? PALPA_GRASP_PINCH
                                                                    : PALPA_GRASP_POWER,
                            .seconds = context->seconds};
    // Between two palms the hands are flat, and nothing is gripped.
    if (held && hand->settings.wraps && !held->options.is_unwrapped &&
        hold->kind != PALPA_HOLD_PALMS) {
        request.shape = held->options.wrap_shape ? held->options.wrap_shape : held->shape;
        // Fingers get ready for a body that is on its way, and are not swept aside by it.
        request.in_hand = hold->is_being_brought
                              ? hold->destination
                              : pose_relative(solid_wrist(&hand->solid), body_pose(held));
    }
    finger_goal_wrap(&hand->finger_goal, &request);
}
