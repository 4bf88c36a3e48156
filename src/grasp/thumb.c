#include "grasp/thumb.h"

// The arc on which an open thumb may stand, in a right wrist's frame: from out in front of the
// palm, round by the side, to a little behind the palm's plane.
static const vec3 opposed_direction = {-0.36F, -0.91F, -0.2F};
static const vec3 side_direction = {-1.25F, -0.35F, -0.05F};
static const vec3 flat_direction = {-0.87F, 0.45F, -0.2F};

// Fingers that come round to within the thumb's reach leave it room only beside the index; around
// a wider thing it faces the middle finger. Metres on a hand of scale 1.
static const float beside_index_metres = 0.021F;
static const float toward_middle_metres = -0.012F;
static const float near_index_tip_share = 0.8F; // of the thumb's length, from its root
static const float far_index_tip_share = 1.1F;
static const float reopening_radians = 0.3F;
enum {
    opening_steps = 4,
    opening_refinements = 8,
    widenings = 3
};

static vec3 from_wrist(const thumb_setting *setting, vec3 right_handed)
{
    if (setting->side == PALPA_LEFT)
        right_handed.x = -right_handed.x;
    return quat_rotate(setting->wrist, right_handed);
}

// `flatness` is how far along the arc, 0 to 1.
static vec3 open_direction(const thumb_setting *setting, float flatness)
{
    vec3 open = vec3_lerp(vec3_lerp(opposed_direction, side_direction, flatness),
                          vec3_lerp(side_direction, flat_direction, flatness), flatness);
    return from_wrist(setting, vec3_direction(open, opposed_direction));
}

static wrap close_on(finger *thumb, const thumb_setting *setting, float flatness, vec3 aim)
{
    return wrap_around(thumb,
                       quat_looking(open_direction(setting, flatness), vec3_sub(thumb->root, aim)));
}

static float room_at(finger *thumb, const thumb_setting *setting, float flatness)
{
    return wrap_gap_when_open(thumb, open_direction(setting, flatness));
}

// As opposed as the shape allows: a wide one pushes the thumb back toward the palm's plane.
static float least_flatness(finger *thumb, const thumb_setting *setting)
{
    float roomy = 0;
    float room = room_at(thumb, setting, roomy);
    float overlap = 0;
    for (int step = 1; step <= opening_steps && room < 0; step++) {
        overlap = -room;
        roomy = (float)step / opening_steps;
        room = room_at(thumb, setting, roomy);
    }
    float cramped = roomy - 1.0F / opening_steps;
    for (int i = 0; overlap > 0 && room > touch_metres && i < opening_refinements; i++) {
        float between = float_lerp(cramped, roomy, overlap / (overlap + room));
        float gap = room_at(thumb, setting, between);
        // Halving the end that stays keeps the search from creeping up on one side.
        bool fits = gap > -touch_metres;
        *(fits ? &roomy : &cramped) = between;
        room = fits ? gap : room / 2;
        overlap = fits ? overlap / 2 : -gap;
    }
    return roomy;
}

static vec3 into_shape(const finger *thumb, vec3 point)
{
    palpa_surface_point nearest = palpa_shape_nearest(thumb->shape, point);
    return nearest.distance > 0 ? nearest.point : point;
}

static wrap oppose(finger *thumb, const thumb_setting *setting, vec3 tracked_tip)
{
    const vec3 *index = setting->index;
    vec3 grip_centre =
        vec3_lerp(vec3_lerp(index[0], index[2], 0.5F), vec3_lerp(index[0], index[3], 0.5F), 0.5F);
    float openness = float_ramp(vec3_distance(index[3], thumb->root) / finger_length(thumb),
                                near_index_tip_share, far_index_tip_share);
    float aside = float_lerp(beside_index_metres, toward_middle_metres, openness) * setting->scale;
    vec3 aim = vec3_add(grip_centre, from_wrist(setting, vec3_make(-aside, 0, 0)));

    float least = least_flatness(thumb, setting);
    wrap best = close_on(thumb, setting, least, aim);
    if (best.outcome == wrap_touching)
        return best;
    // The search below has few planes to choose from, and would hop between them.
    if (setting->was_resting) {
        wrap again = wrap_around(
            thumb, quat_mul(setting->resting_rotation, flexion_rotation(-reopening_radians)));
        if (again.outcome == wrap_touching)
            return again;
    }
    // A small or outlying thing may not cross that plane, so aim at the thing itself; and one
    // that crowds the thumb's root takes a wider opening to get round.
    vec3 aims[] = {aim, tracked_tip, thumb->root};
    for (int step = 0; step <= widenings; step++) {
        for (size_t i = 0; i < COUNT_OF(aims); i++) {
            if (step == 0)
                aims[i] = into_shape(thumb, aims[i]);
            wrap tried =
                close_on(thumb, setting, float_lerp(least, 1, (float)step / widenings), aims[i]);
            if (tried.outcome == wrap_touching)
                return tried;
            if (tried.outcome > best.outcome)
                best = tried;
        }
    }
    return best;
}

finger_pose thumb_opened(const thumb_setting *setting)
{
    quat first = quat_looking(open_direction(setting, 0.4F), from_wrist(setting, vec3_unit_z));
    return finger_pose_make(true, quat_identity, first, 0, 0);
}

wrap thumb_wrap(finger *thumb, const thumb_setting *setting, const finger_pose *tracked,
                bool pinches)
{
    wrap best = {wrap_blocked, *tracked};
    if (pinches)
        best = wrap_with_tip(thumb, tracked);
    if (best.outcome != wrap_touching) {
        vec3 points[finger_bone_count + 1];
        finger_points(thumb, tracked, points);
        best = oppose(thumb, setting, points[finger_bone_count]);
    }
    best.pose = finger_pose_make(true, quat_identity, finger_pose_first_rotation(&best.pose),
                                 best.pose.angles[1], best.pose.angles[2]);
    return best;
}
