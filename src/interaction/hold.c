#include "interaction/hold.h"

#include "hand/reach.h"
#include "interaction/grips.h"
#include "interaction/pulling.h"
#include "interaction/rolling.h"
#include "interaction/search.h"
#include "interaction/use.h"

// Lengths are for a hand of scale 1.
// A body that is brought to the hand ends with this much of itself past the grip, or half of it.
static const float brought_depth_metres = 0.015F;
// It covers a share of the way left each second, no more slowly than this.
static const float bringing_rate = 14;
static const float slowest_bringing_metres_a_second = 0.3F;
static const float slowest_bringing_radians_a_second = 3;
static const float turning_radians_a_metre = 6; // its fastest turn, beside its fastest glide
// A body that is pulled from afar slows to its grip's own speed this near to the hand.
static const float arriving_metres = 0.15F;

// More than the noise of a fingertip, and slow enough that a squeezed body stays calm.
static const float pinch_play_metres = 0.006F;
static const float pinch_drift_metres_a_second = 0.04F;

static const float on_handle_metres = 0.06F;
// One hand slides only when the body is left this far behind, which mere haste does not do.
static const float slipping_metres = 0.03F;
static const float fastest_slide_metres_a_second = 1.5F;

// A throw may be this much faster than the body ever was: the solid hand rounds off the peak, but
// a body that was too heavy, or blocked, must not leave at the speed of the tracked hand.
static const float throw_speed_allowance = 1.25F;
static const double peak_memory_seconds = 0.2;

// After a throw the braking hand is in the body's way; after a pinch the fingers are a hair's
// breadth from a block that they must not jostle. A body let go in the palm should rest there.
static const float thrown_metres_a_second = 0.5F;
static const double thrown_ignored_seconds = 0.15;
static const float pinch_clearance_metres = 0.006F;
static const float palm_clearance_metres = -0.001F;

palpa_event *hold_report(const interaction *interaction, const hand *hand, palpa_event_kind kind,
                         grab_target target)
{
    palpa_event *event = event_queue_push(interaction->context.events, kind);
    event_set_hand(event, hand->id);
    event->body = target.body;
    event->mechanism = target.mechanism;
    event->rope = target.rope;
    event->piece = target.piece;
    event->lump = target.lump;
    return event;
}

palpa_event *hold_report_own(const interaction *interaction, const hand *hand,
                             palpa_event_kind kind)
{
    palpa_event *event = hold_report(interaction, hand, kind, hand->hold.target);
    event->body = hand->hold.body;
    event->hold = hand->hold.kind;
    event->grip = hand->hold.grip_number;
    event->point = pose_apply(hand_wrist(hand), hand->hold.grip);
    return event;
}

static float half_thickness(const body *body, vec3 direction)
{
    vec3 along = quat_unrotate(body_pose(body).rotation, direction);
    return vec3_dot(vec3_make(fabsf(along.x), fabsf(along.y), fabsf(along.z)),
                    bounds_half_size(palpa_shape_bounds(body->shape)));
}

static bool is_at_hand(const hand *hand, const body *body)
{
    return reach_covers(hand, PALPA_HOLD_PINCH, body) ||
           reach_covers(hand, PALPA_HOLD_FIST, body) ||
           solid_gap_to(&hand->solid, body) < brought_depth_metres * hand_scale(hand);
}

// Where a body with no grip should be in the wrist's frame, if not where it is.
static bool find_destination(const hand *hand, const body *body, palpa_hold_kind closure,
                             palpa_pose *destination)
{
    const hold *hold = &hand->hold;
    // Fingers that a table has kept apart close on the thing as they leave it.
    bool is_sunk =
        vec3_distance(reach_search_point(hand, closure), reach_grip_in_world(hand, closure)) > 0;
    if (reach_covers(hand, closure, body) || (!is_sunk && is_at_hand(hand, body)))
        return false;
    palpa_pose wrist = solid_wrist(&hand->solid);
    vec3 grip = reach_grip(hand, closure);
    palpa_surface_point nearest = body_nearest(body, pose_apply(wrist, grip));
    float depth =
        float_min(brought_depth_metres * hand_scale(hand), half_thickness(body, nearest.normal));
    vec3 taken = vec3_add_scaled(nearest.point, nearest.normal, -depth);
    *destination = hold->in_hand;
    destination->position =
        vec3_add(destination->position, vec3_sub(grip, pose_unapply(wrist, taken)));
    return true;
}

// Hands on one body aim for a compromise; one that joins or leaves must not jerk it to a new one.
// Returns how many others there are.
static uint32_t ease_holders(const interaction *interaction, hand *hand, palpa_body_id body)
{
    uint32_t others = 0;
    for (uint32_t i = 0; i < interaction->hand_count; i++) {
        struct hand *other = interaction->hands[i];
        if (other != hand && hand_holds(other, body)) {
            hand_take_slack(other);
            others++;
        }
    }
    if (others)
        hand_take_slack(hand);
    return others;
}

// A body that only this hand holds comes to it. On any other, the hand goes to the grip.
static void head_for_grip(const interaction *interaction, hand *hand, const body *body)
{
    hold *hold = &hand->hold;
    bool can_come = hold->rank == 0 && body_is_dynamic(body);
    if (body->jointing.is_jointed || hold->kind == PALPA_HOLD_PALMS ||
        (!can_come &&
         (!hold->grip_number || grips_is_taken(interaction, hand, body, hold->grip_number))))
        return;
    hold->is_in_grip = grips_find_destination(hand, body, &hold->destination);
    hold->is_being_brought = hold->is_waiting = hold->is_in_grip && can_come;
    hold->is_seating = hold->is_in_grip && !can_come;
    hold->steps_waited = 0;
}

static void take(interaction *interaction, hand *hand, const grab_source *source,
                 grab_target target, const body *body, palpa_hold_kind kind)
{
    palpa_hold_kind closure = kind;
    if (kind == PALPA_HOLD_FORCED)
        closure = hand->tracked.pinch.active ? PALPA_HOLD_PINCH : PALPA_HOLD_FIST;
    palpa_pose in_hand = pose_relative(hand_wrist(hand), body_pose(body));
    uint32_t rank = ease_holders(interaction, hand, body->id);
    hold *hold = &hand->hold;
    *hold = (struct hold){.kind = kind,
                          .source = source,
                          .target = target,
                          .body = body->id,
                          .grip = reach_grip(hand, closure),
                          .in_hand_before = in_hand,
                          .in_hand = in_hand,
                          .rank = rank};
    hold->is_pulled = !is_at_hand(hand, body);
    hold->grip_number =
        grips_choose(interaction, hand, body, reach_search_point(hand, closure), hold->is_pulled);
    head_for_grip(interaction, hand, body);
    if (!hold->is_in_grip && rank == 0 && body_is_dynamic(body) && !body->jointing.is_jointed &&
        kind != PALPA_HOLD_PALMS)
        hold->is_being_brought = find_destination(hand, body, closure, &hold->destination);
    solid_ignore(&hand->solid, interaction->context.bodies, body, INFINITY, 0);
    hold_report_own(interaction, hand, PALPA_EVENT_GRAB);
}

palpa_result hold_begin(interaction *interaction, hand *hand, const candidate *chosen,
                        palpa_hold_kind kind, vec3 grip)
{
    const grab_source *source = chosen->source;
    body *held;
    TRY(source->attach(source->self, chosen, hand, grip, &held));
    take(interaction, hand, source, chosen->target, held, kind);
    // A proxy is put where the fingers close on the thing, so it has arrived unless that is far
    // off.
    if (body_is_proxy(held) && !chosen->is_far)
        hand_stop_bringing(hand);
    return PALPA_OK;
}

palpa_result hold_begin_on_body(interaction *interaction, hand *hand, body *body,
                                palpa_hold_kind kind)
{
    const struct hand *holder = interaction_first_holder(interaction, body->id);
    if (holder && body_is_proxy(body)) {
        take(interaction, hand, holder->hold.source, holder->hold.target, body, kind);
        return PALPA_OK;
    }
    candidate chosen = search_for_body(interaction, hand, body);
    return hold_begin(interaction, hand, &chosen, kind, body->state.centre_of_mass);
}

void hold_close_to_fist(hand *hand, const body *held)
{
    hold *hold = &hand->hold;
    hold->kind = PALPA_HOLD_FIST;
    palpa_pose unused;
    hold->is_handed_over |=
        hold->rank == 0 && body_is_dynamic(held) && grips_find_destination(hand, held, &unused);
    if (!hold->is_being_brought || hold->is_in_grip)
        return;
    vec3 grip = reach_grip(hand, PALPA_HOLD_FIST);
    hold->destination.position = vec3_add(hold->destination.position, vec3_sub(grip, hold->grip));
    hold->grip = grip;
}

static throw_velocity throw_of(const hand *hand, const body *body)
{
    player_space space = hand->player->after;
    vec3 centre = pose_unapply(solid_wrist(&hand->solid), body->state.centre_of_mass);
    throw_velocity thrown = throw_estimate(&hand->history, vec3_scale(centre, 1 / space.scale));
    return (throw_velocity){
        quat_rotate(space.origin.rotation, vec3_scale(thrown.linear, space.scale)),
        quat_rotate(space.origin.rotation, thrown.angular)};
}

// Sets the body's velocity, and returns its speed apart from the player's travel.
static float let_fly(const hand *hand, const hand_context *context, body *body,
                     palpa_release_reason reason)
{
    throw_velocity thrown = {vec3_zero, vec3_zero};
    if (reason == PALPA_RELEASE_OPENED)
        thrown = throw_of(hand, body);
    if (reason == PALPA_RELEASE_OPENED && hand->hold.kind == PALPA_HOLD_PALMS) {
        // Palms part to let go; only what they do together is the throw.
        thrown.linear = vec3_lerp(thrown.linear, throw_of(hand->partner, body).linear, 0.5F);
        thrown.angular = vec3_sub(body->state.motion.angular_velocity, hand->carried_angular);
    }
    thrown.linear = vec3_limit(thrown.linear, throw_speed_allowance * hand->hold.peak_speed);
    vec3 carried = player_velocity_at(hand->player, body->state.centre_of_mass);
    bodies_set_velocity(context->bodies, body, vec3_add(thrown.linear, carried),
                        vec3_add(thrown.angular, player_angular_velocity(hand->player)));
    return vec3_length(thrown.linear);
}

static void close_ranks(const interaction *interaction, const hold *ending)
{
    for (uint32_t i = 0; i < interaction->hand_count; i++) {
        hand *other = interaction->hands[i];
        if (hand_holds(other, ending->body) && other->hold.rank > ending->rank)
            other->hold.is_handed_over = --other->hold.rank == 0;
    }
}

void hold_end(interaction *interaction, hand *hand, palpa_release_reason reason)
{
    const hand_context *context = &interaction->context;
    hold *hold = &hand->hold;
    if (hold->kind == PALPA_HOLD_NONE)
        return;
    use_stop(interaction, hand);
    drive_remove(&hold->link, context->bodies);
    drive_remove(&hold->lift, context->bodies);
    drive_remove(&hold->bracing, context->bodies);
    body *body = bodies_find(context->bodies, hold->body);
    float speed = 0;
    if (ease_holders(interaction, hand, hold->body))
        close_ranks(interaction, hold);
    else if (body && body_is_loose(body) && reason != PALPA_RELEASE_BROKEN)
        speed = let_fly(hand, context, body, reason);
    if (body) {
        bool is_thrown = speed > thrown_metres_a_second;
        bool rests_in_palm = reason == PALPA_RELEASE_OPENED && hold->kind == PALPA_HOLD_FIST;
        solid_ignore(&hand->solid, context->bodies, body,
                     context->time + (is_thrown ? thrown_ignored_seconds : 0),
                     (rests_in_palm ? palm_clearance_metres : pinch_clearance_metres) *
                         hand_scale(hand));
    }
    palpa_event *event = hold_report_own(interaction, hand, PALPA_EVENT_RELEASE);
    event->reason = reason;
    event->speed = speed;
    const grab_source *source = hold->source;
    hand_grip ended = hand_get_grip(hand);
    ended.thrown_speed = speed;
    hand->dropped_span = reason == PALPA_RELEASE_OPENED ? 0 : reach_span(hand);
    *hold = (struct hold){0};
    hand->pinch_window.open_until = hand->fist_window.open_until = -INFINITY;
    if (source->detach)
        source->detach(source->self, hand, &ended, reason);
}

static float fastest_glide(const hand *hand, const body *held, float metres_left)
{
    const hold *hold = &hand->hold;
    bool is_arriving =
        hold->is_in_grip && (!hold->is_pulled || metres_left < arriving_metres * hand_scale(hand));
    float gliding =
        hold->grip_number ? held->grips[hold->grip_number - 1].speed : usual_gliding_speed;
    return !is_arriving      ? hand->options.pull_speed
           : hold->is_pulled ? float_min(gliding, hand->options.pull_speed)
                             : gliding;
}

static void bring(hand *hand, const body *held, const hand_context *context)
{
    float seconds = context->seconds;
    hold *hold = &hand->hold;
    // It turns about the point that will be gripped, so that a long tool's handle comes straight.
    vec3 gripped = pose_unapply(hold->destination, hold->grip);
    bool is_flying =
        hold->is_pulled && hold->is_being_brought && body_is_dynamic(held) && !body_is_proxy(held);
    if (is_flying)
        pulling_wait(hand, held, gripped);
    vec3 way = vec3_sub(hold->grip, pose_apply(hold->in_hand, gripped));
    vec3 turn = quat_turn_between(hold->in_hand.rotation, hold->destination.rotation);
    float scale = hand_scale(hand);
    float fastest = fastest_glide(hand, held, vec3_length(way));
    float travel = seconds * float_min(float_max(bringing_rate * vec3_length(way),
                                                 slowest_bringing_metres_a_second * scale),
                                       fastest * scale);
    vec3 stride = is_flying ? pulling_stride(hand, held, context, gripped, way, travel)
                            : vec3_limit(way, travel);
    float angle = seconds * float_min(float_max(bringing_rate * vec3_length(turn),
                                                slowest_bringing_radians_a_second),
                                      fastest * turning_radians_a_metre);
    if (vec3_length(way) <= travel && vec3_length(turn) <= angle) {
        hold->in_hand = hold->destination;
        hold->is_being_brought = hold->is_seating = false;
        return;
    }
    vec3 point = vec3_add(pose_apply(hold->in_hand, gripped), stride);
    quat rotation = quat_turned(hold->in_hand.rotation, vec3_limit(turn, angle));
    hold->in_hand = pose_make(vec3_sub(point, quat_rotate(rotation, gripped)), rotation);
}

static void slide(hand *hand, const body *held, float seconds)
{
    hold *hold = &hand->hold;
    const palpa_grip_desc *grip = hold->grip_number ? &held->grips[hold->grip_number - 1] : NULL;
    if (grip && !grip->slides)
        return;
    vec3 start = grip ? grip->start : held->options.handle_start;
    vec3 end = grip ? grip->end : held->options.handle_end;
    float length = vec3_distance(start, end);
    vec3 gripped = pose_unapply(hold->in_hand, hold->grip);
    float share = segment_nearest_share(start, end, gripped);
    if (length == 0 ||
        vec3_distance(gripped, vec3_lerp(start, end, share)) > on_handle_metres * hand_scale(hand))
        return;
    vec3 axis = vec3_scale(vec3_sub(end, start), 1 / length);
    palpa_pose aim = hand_aim_before(hand);
    float pull = vec3_dot(
        vec3_sub(pose_unapply(body_pose(held), pose_apply(aim, hold->grip)), gripped), axis);
    float sticking = hold->rank > 0 ? 0 : slipping_metres * hand_scale(hand);
    float farthest = fastest_slide_metres_a_second * hand_scale(hand) * seconds;
    float travel = float_clamp(pull - float_clamp(pull, -sticking, sticking), -farthest, farthest);
    travel = float_clamp(travel, -share * length, (1 - share) * length);
    hold->in_hand.position = pose_apply(hold->in_hand, vec3_scale(axis, -travel));
    hold->in_hand_before = hold->in_hand;
}

// Fingertips wander by centimetres from the wrist's frame as people carry things, and a pinched
// body must stay between them.
static void follow_pinch(hand *hand, float seconds)
{
    hold *hold = &hand->hold;
    vec3 way = vec3_sub(reach_grip(hand, PALPA_HOLD_PINCH), hold->grip);
    float beyond = float_max(vec3_length(way) - pinch_play_metres * hand_scale(hand), 0);
    vec3 shift = vec3_limit(
        way, float_min(beyond, pinch_drift_metres_a_second * hand_scale(hand) * seconds));
    hold->grip = vec3_add(hold->grip, shift);
    hold->in_hand.position = vec3_add(hold->in_hand.position, shift);
    hold->in_hand_before = hold->in_hand;
}

// The hand that is left with a body takes it into its own grip, as if it had just picked it up.
static void take_over(const interaction *interaction, hand *hand, const body *held)
{
    hold *hold = &hand->hold;
    hold->is_handed_over = false;
    if (hold->is_in_grip)
        return;
    head_for_grip(interaction, hand, held);
    if (hold->is_being_brought)
        drive_remove(&hold->link, interaction->context.bodies);
}

static void follow_fingers(hand *hand, const body *held, float seconds)
{
    const hold *hold = &hand->hold;
    if (hold->kind != PALPA_HOLD_PINCH || !body_is_dynamic(held) || held->jointing.is_jointed ||
        hold->is_being_brought || hold->is_in_grip)
        return;
    if (hand->tracked.pinch.active)
        follow_pinch(hand, seconds);
    if (hold->rank == 0 && !body_is_proxy(held) && !held->options.turns_freely)
        rolling_turn(hand, held, seconds);
}

void hold_adjust(const interaction *interaction, hand *hand, const body *held)
{
    const hand_context *context = &interaction->context;
    hold *hold = &hand->hold;
    hold->in_hand_before = hold->in_hand;
    hold->is_steered = false;
    hold->brace = (hand_brace){0};
    if (hold->is_handed_over)
        take_over(interaction, hand, held);
    if (hold->is_seating || (hold->is_being_brought && !hold->is_waiting))
        bring(hand, held, context);
    else if (!hold->is_being_brought)
        slide(hand, held, context->seconds);
    follow_fingers(hand, held, context->seconds);
    use_update(interaction, hand, held);

    float speed = vec3_distance(held->state.motion.velocity, hand->carried_velocity);
    if (speed >= hold->peak_speed || context->time > hold->peak_time + peak_memory_seconds) {
        hold->peak_speed = speed;
        hold->peak_time = context->time;
    }
}
