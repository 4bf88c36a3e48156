#include "interaction/pulling.h"

// Lengths are for a hand of scale 1.
// A heavy body may fall this far behind the place that it is drawn to, and counts on this share of
// the hand's spare strength to stop.
static const float longest_lag_metres = 0.03F;
static const float stopping_share = 0.4F;
static const float slowest_metres_a_second = 0.3F;
// Until it is this nearly over the hand, it is drawn no deeper than this into what it stands on.
static const float overhead_metres = 0.05F;
static const float deepest_metres = 0.005F;

// A point of the body, in the wrist's frame and apart from the player's travel.
typedef struct flight {
    vec3 point, velocity;
} flight;

static flight flight_of(const hand *hand, const body *held, vec3 gripped)
{
    palpa_pose wrist = hand_aim_before(hand);
    return (flight){pose_unapply(wrist, pose_apply(body_pose(held), gripped)),
                    quat_unrotate(wrist.rotation,
                                  vec3_sub(held->state.motion.velocity, hand->carried_velocity))};
}

void pulling_wait(hand *hand, const body *held, vec3 gripped)
{
    hold *hold = &hand->hold;
    float scale = hand_scale(hand);
    flight now = flight_of(hand, held, gripped);
    vec3 way = vec3_direction(vec3_sub(hold->grip, now.point), vec3_zero);
    float lag = vec3_dot(vec3_sub(pose_apply(hold->in_hand, gripped), now.point), way);
    if (lag <= longest_lag_metres * scale ||
        vec3_dot(now.velocity, way) < slowest_metres_a_second * scale)
        return;
    hold->in_hand.position =
        vec3_add_scaled(hold->in_hand.position, way, longest_lag_metres * scale - lag);
    hold->in_hand_before = hold->in_hand;
}

// The hand bears the body's weight as it brakes, and one that comes down is stopped against that.
static float stoppable_speed(const hand *hand, const body *held, vec3 gravity, vec3 way)
{
    vec3 along = vec3_direction(way, vec3_zero);
    float most = hand->options.strength * hand_player_scale(hand) / held->state.mass;
    float spare = most * most - vec3_length_squared(vec3_reject(gravity, along));
    float braking = sqrtf(float_max(spare, 0)) - float_max(vec3_dot(gravity, along), 0);
    return float_max(sqrtf(2 * stopping_share * float_max(braking, 0) * vec3_length(way)),
                     slowest_metres_a_second * hand_scale(hand));
}

vec3 pulling_stride(const hand *hand, const body *held, const hand_context *context, vec3 gripped,
                    vec3 way, float farthest)
{
    const palpa_port *port = &context->bodies->port;
    vec3 gravity;
    port->get_gravity(port->user, &gravity);
    gravity = quat_unrotate(hand_aim_before(hand).rotation, gravity);
    float stoppable = context->seconds * stoppable_speed(hand, held, gravity, way);
    vec3 stride = vec3_limit(way, float_min(farthest, stoppable));

    // Pulled down onto a high shelf, it would jam there by friction.
    vec3 down = vec3_direction(gravity, vec3_zero);
    if (vec3_length(vec3_reject(way, down)) < overhead_metres * hand_scale(hand))
        return stride;
    flight now = flight_of(hand, held, gripped);
    vec3 drawn_to = vec3_add(pose_apply(hand->hold.in_hand, gripped), stride);
    vec3 coming_to = vec3_add_scaled(now.point, now.velocity, context->seconds);
    float excess =
        vec3_dot(vec3_sub(drawn_to, coming_to), down) - deepest_metres * hand_scale(hand);
    return vec3_add_scaled(stride, down,
                           -float_clamp(excess, 0, float_max(vec3_dot(stride, down), 0)));
}
