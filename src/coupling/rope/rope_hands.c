#include "coupling/rope/rope_hands.h"

#include "body/piece_body.h"
#include "hand/view.h"

// Covers a rope that speeds up within the step.
static const float near_metres = 0.03F;
// A link lies across several bones, and rigid contacts with them all would contradict each other.
static const float skin_newtons_a_metre = 5e5F;
// For a hand of scale 1.
static const float widest_pinch_metres = 0.095F;
static const float pinch_reach_metres = 0.02F;
// Pushes that add up to less than this share of their sizes are a squeeze, which moves no hand.
static const float unopposed_share = 0.5F;

static bool is_near(const coupled_rope *coupled, const hand *hand, float seconds)
{
    const palpa_rope_state *state = &coupled->state;
    palpa_bounds around = bounds_grow(hand_bounds(hand), near_metres + hand_travel(hand));
    for (uint32_t i = 1; i < state->point_count; i++) {
        float reach = state->radii[i - 1] + vec3_length(state->velocities[i]) * seconds;
        palpa_bounds link = bounds_of_segment(state->points[i - 1], state->points[i]);
        if (bounds_overlap(around, bounds_grow(link, reach)))
            return true;
    }
    return false;
}

static bool overlaps(const coupled_rope *coupled, const palpa_rope_body *bones)
{
    const vec3 *points = coupled->state.points;
    for (const palpa_rope_body *bone = bones; bone < bones + hand_part_count; bone++)
        for (uint32_t i = 1; i < coupled->state.point_count; i++)
            if (palpa_shape_nearest_to_segment(bone->shape, pose_unapply(bone->from, points[i - 1]),
                                               pose_unapply(bone->from, points[i]))
                    .distance < coupled->state.radii[i])
                return true;
    return false;
}

// The rope itself, or a body or a piece that is tied to it.
static bool holds(const coupled_rope *coupled, bodies *bodies, const hand *hand)
{
    hand_grip grip = hand_get_grip(hand);
    for (uint32_t i = 0; grip.target.piece.value && i < coupled->knot_count; i++) {
        const piece_body *tied = piece_body_of(bodies, bodies_find(bodies, coupled->knots[i].body));
        if (tied && tied->piece == grip.target.piece.value)
            return true;
    }
    return coupled_rope_is_tied_to(coupled, grip.body);
}

static bool is_among(const hand *hand, const passing_hands *hands)
{
    for (uint32_t i = 0; i < hands->count; i++)
        if (hands->ids[i].value == hand_id(hand).value)
            return true;
    return false;
}

// A thumb and finger that come down on a rope to pinch it would squeeze it out from under them.
static bool is_about_to_pinch(const coupled_rope *coupled, const hand *hand)
{
    vec3 thumb = hand_pose(hand)->joints[PALPA_JOINT_THUMB_TIP].position;
    vec3 index = hand_pose(hand)->joints[PALPA_JOINT_INDEX_TIP].position;
    if (hand_get_grip(hand).kind != PALPA_HOLD_NONE || !hand_options(hand)->can_grab ||
        !hand_is_among(hand, coupled->options.grabbable_by) ||
        vec3_distance(thumb, index) > widest_pinch_metres * hand_scale(hand))
        return false;
    vec3 middle = vec3_lerp(thumb, index, 0.5F);
    const vec3 *points = coupled->state.points;
    for (uint32_t i = 1; i < coupled->state.point_count; i++) {
        float share = segment_nearest_share(points[i - 1], points[i], middle);
        if (vec3_distance(middle, vec3_lerp(points[i - 1], points[i], share)) <
            coupled->state.radii[i] + pinch_reach_metres * hand_scale(hand))
            return true;
    }
    return false;
}

static void see_bones(const coupled_rope *coupled, const hand *hand, const body *own,
                      palpa_rope_body *seen)
{
    bool pinches = is_about_to_pinch(coupled, hand);
    palpa_shape_desc bones;
    palpa_shape_describe(own->shape, &bones, sizeof bones);
    for (int part = 0; part < hand_part_count; part++) {
        palpa_rope_body_init(&seen[part], sizeof *seen);
        seen[part].key = own->id.value;
        seen[part].stiffness = skin_newtons_a_metre;
        palpa_finger finger;
        if (!pinches || !hand_part_is_of_finger(part, &finger) || finger > PALPA_INDEX)
            seen[part].shape = bones.parts[part].shape;
        seen[part].from = hand_part_pose(hand_pose_before(hand), part);
        seen[part].to = hand_part_pose(hand_pose(hand), part);
    }
}

uint32_t rope_hands_see(coupled_rope *coupled, const interaction *interaction,
                        palpa_rope_body *seen)
{
    const passing_hands before = coupled->passing;
    passing_hands *passing = &coupled->passing;
    passing->count = 0;
    uint32_t count = 0;
    for (uint32_t i = 0; i < interaction->hand_count; i++) {
        const hand *hand = interaction->hands[i];
        const body *own = bodies_find(interaction->context.bodies, hand_body(hand));
        if (!own || !is_near(coupled, hand, interaction->context.seconds))
            continue;
        see_bones(coupled, hand, own, seen + count);
        bool may_overlap = is_among(hand, &before) || !coupled->has_stepped;
        bool passes = !hand_is_solid(hand) || holds(coupled, interaction->context.bodies, hand) ||
                      (may_overlap && overlaps(coupled, seen + count));
        if (!passes)
            count += hand_part_count;
        else if (passing->count < PALPA_MOST_TIES)
            passing->ids[passing->count++] = hand_id(hand);
    }
    return count;
}

void rope_hands_note_nudges(coupled_rope *coupled, bodies *bodies, const palpa_rope_body *seen,
                            uint32_t count)
{
    for (const palpa_rope_body *bones = seen; bones < seen + count; bones += hand_part_count) {
        const body *own = bodies_find(bodies, (palpa_body_id){bones->key});
        if (!own)
            continue;
        nudge made = {.body = own->id};
        float sizes = 0;
        for (const palpa_rope_body *bone = bones; bone < bones + hand_part_count; bone++) {
            vec3 arm = vec3_sub(bone->to.position, own->state.centre_of_mass);
            made.impulse = vec3_add(made.impulse, bone->impulse);
            made.angular_impulse = vec3_add(vec3_add(made.angular_impulse, bone->angular_impulse),
                                            vec3_cross(arm, bone->impulse));
            sizes += vec3_length(bone->impulse);
        }
        if (vec3_length(made.impulse) > unopposed_share * sizes)
            coupled->nudges.items[coupled->nudges.count++] = made;
    }
}
