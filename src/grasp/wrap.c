// Each joint in turn, from the knuckle out, swings the rest of the finger as one straight rod until
// it touches. The gaps are true distances in space, so a slanted or curved surface needs no
// special case.
#include "grasp/wrap.h"

// A rod that touches with its very end gives this much back to the next joint, so that a finger
// arches onto a far surface instead of lying on it as stiff as a stick.
static const float arch_radians[finger_bone_count - 1] = {0.42F, 0.22F};
// No stride takes a bone's centre line further than this many radii past the nearest surface.
static const float stride_radii = 1.3F;
static const float search_stride_radians = 0.16F;
static const float finest_radians = 1e-3F;
enum {
    most_probes = 40,
    most_refinements = 6
};

typedef struct probe {
    float gap;
    float closing; // metres for each unit of the sweep
    float share;   // of the rod's length, where it is nearest
    float room;    // metres that any point can travel in the finger's plane without touching
} probe;

// A motion of some bones, along one number.
typedef struct sweep {
    probe (*probe_at)(void *motion, float at);
    void *motion;
    float end;
    float speed; // of the fastest point, metres for each unit
    float radius;
} sweep;

typedef struct stop {
    wrap_outcome outcome;
    float at;
    probe probe;
    float least_room; // on the way
    float start;      // where the motion was first clear of the shape
} stop;

// Newton's method from `at`, which is clear of the shape, kept within a bracket once it has one.
static stop advance(const sweep *sweep, float at, probe here)
{
    stop clear = {wrap_missed, at, here, here.room, at};
    float inside = INFINITY;
    for (int i = 0; i < most_probes; i++) {
        if (here.gap < -touch_metres) {
            inside = at;
        } else {
            clear =
                (stop){wrap_missed, at, here, float_min(clear.least_room, here.room), clear.start};
            if (here.gap < touch_metres && here.closing > 0)
                break;
            if (at >= sweep->end)
                return clear;
        }
        if (inside - clear.at < finest_radians)
            break;
        float next = here.closing > 0 ? at + here.gap / here.closing : INFINITY;
        // A step this short cannot go wrong by more than its length, so it needs no second look.
        if (fabsf(next - at) * sweep->speed < joint_relief_metres && next >= 0 &&
            next <= sweep->end)
            return (stop){wrap_touching, next, here, 0, clear.start};
        if (isinf(inside))
            next = float_min(next, at + (here.room + stride_radii * sweep->radius) / sweep->speed);
        else if (next <= clear.at || next >= inside)
            next = (clear.at + inside) / 2;
        at = float_min(next, sweep->end);
        here = sweep->probe_at(sweep->motion, at);
    }
    clear.outcome = wrap_touching;
    return clear;
}

// Bones in a straight line from one joint, as one taper or, if their radii need it, two.
typedef struct rod {
    finger *finger;
    const finger_plane *plane;
    vec3 pivot;
    float heading; // at an angle of 0
    int piece_count;
    float ends[3]; // of the pieces, metres from the pivot
    float radii[3];
    float inner_room, inner_angle; // when the first of two pieces was last looked at
} rod;

// A convex shape lies wholly behind its tangent plane, which a finger that moves mostly alongside
// it is slow to reach.
static float room_in_plane(const finger *finger, vec3 hinge, taper_gap found)
{
    if (found.gap <= 0)
        return found.gap;
    if (!finger->is_shape_convex)
        return found.gap * (1 - slack_share_of_gap / 2);
    float sideways = vec3_dot(hinge, found.normal);
    return found.gap / sqrtf(float_max(1 - sideways * sideways, 1e-4F));
}

static probe probe_rod(void *motion, float angle)
{
    rod *rod = motion;
    vec3 direction = finger_plane_direction(rod->plane, rod->heading + angle);
    probe nearest = {.gap = INFINITY};
    float room = INFINITY;
    for (int piece = rod->piece_count - 1; piece >= 0; piece--) {
        // The inner piece moves slowly, and is often known to be still the further one.
        float inner_room = rod->inner_room - rod->ends[1] * fabsf(angle - rod->inner_angle);
        if (inner_room > float_max(room, touch_metres))
            break;
        float length = rod->ends[piece + 1] - rod->ends[piece];
        taper taper = {vec3_add_scaled(rod->pivot, direction, rod->ends[piece]),
                       vec3_scale(direction, length), rod->radii[piece],
                       rod->radii[piece + 1] - rod->radii[piece]};
        taper_gap found = shape_taper_gap(rod->finger->shape, &taper, &rod->finger->leaf_hint);
        float lever = rod->ends[piece] + found.share * length;
        float piece_room = room_in_plane(rod->finger, rod->plane->hinge, found);
        room = float_min(room, piece_room);
        if (piece == 0) {
            rod->inner_room = piece_room;
            rod->inner_angle = angle;
        }
        if (found.gap < nearest.gap)
            nearest =
                (probe){found.gap,
                        -lever * vec3_dot(vec3_cross(rod->plane->hinge, direction), found.normal),
                        lever / rod->ends[rod->piece_count], 0};
    }
    nearest.room = room;
    return nearest;
}

// Bones `first` to `last`.
static rod rod_of(finger *finger, const finger_plane *plane, int first, int last, vec3 pivot,
                  float heading)
{
    float length = 0;
    for (int bone = first; bone <= last; bone++)
        length += finger->lengths[bone];
    float near = first == 0 ? finger->root_radius : finger->radii[first] - joint_relief_metres;
    float far = finger->radii[last + 1];
    float next = finger->radii[first + 1];
    float bulge = next - float_lerp(near, far, finger->lengths[first] / length);
    if (fabsf(bulge) < joint_relief_metres)
        return (rod){finger, plane, pivot, heading, 1, {0, length}, {near, far}, 0, 0};
    return (rod){
        finger, plane, pivot, heading, 2, {0, finger->lengths[first], length}, {near, next, far},
        0,      0};
}

// Swings from straight; or, if the rod starts `allowed_depth` or more inside, from where it comes
// out.
static stop swing_from(rod *rod, probe here, float limit, float allowed_depth)
{
    sweep sweep = {probe_rod, rod, limit, rod->ends[rod->piece_count],
                   rod->radii[rod->piece_count]};
    float at = 0;
    if (here.gap < -touch_metres && here.gap > -allowed_depth && here.closing > 0)
        return (stop){wrap_touching, at, here, here.room, 0};
    while (here.gap < -touch_metres) {
        if (at >= limit)
            return (stop){wrap_blocked, 0, here, here.room, 0};
        at = float_min(at + search_stride_radians, limit);
        here = probe_rod(rod, at);
    }
    return advance(&sweep, at, here);
}

static stop swing(rod *rod, float limit)
{
    return swing_from(rod, probe_rod(rod, 0), limit, 2 * joint_relief_metres);
}

// How much of its angle a joint leaves to the next, because the touch is beyond its own bone.
static float arch_of(const rod *rod, int joint, stop stop)
{
    if (stop.outcome != wrap_touching)
        return 0;
    float length = rod->ends[rod->piece_count];
    float beyond = float_ramp(stop.probe.share * length, rod->finger->lengths[joint], length);
    // A finger that only just reaches needs all of its length.
    float squareness = float_clamp(stop.probe.closing / length, 0, 1);
    return float_min(arch_radians[joint] * beyond * squareness, stop.at - stop.start);
}

typedef struct curl {
    wrap_outcome outcome;
    float angles[finger_bone_count];
    float shortfall; // metres that the last bone lacks; negative by the bend that it has to spare
    float least_room;
} curl;

// Closes the two outer joints, with the knuckle at a given angle.
static curl curl_from(finger *finger, const finger_plane *plane, float knuckle, bool arches)
{
    vec3 pivot =
        vec3_add_scaled(finger->root, finger_plane_direction(plane, knuckle), finger->lengths[0]);
    rod outer = rod_of(finger, plane, 1, 2, pivot, knuckle);
    stop middle = swing(&outer, finger->limits[1]);
    if (middle.outcome == wrap_blocked)
        return (curl){wrap_blocked, {knuckle}, finger_length(finger), 0};
    float bend = middle.at - (arches ? arch_of(&outer, 1, middle) : 0);
    pivot =
        vec3_add_scaled(pivot, finger_plane_direction(plane, knuckle + bend), finger->lengths[1]);
    rod tip = rod_of(finger, plane, 2, 2, pivot, knuckle + bend);
    stop last = swing(&tip, finger->limits[2]);
    curl result = {last.outcome,
                   {knuckle, bend, last.at},
                   last.probe.gap,
                   float_min(middle.least_room, last.least_room)};
    bool middle_touch_is_on_last_bone =
        middle.outcome == wrap_touching &&
        middle.probe.share * outer.ends[outer.piece_count] >= finger->lengths[1];
    if (last.outcome == wrap_touching)
        result.shortfall = (last.at - finger->limits[2]) * float_max(last.probe.closing, 1e-3F);
    else if (middle_touch_is_on_last_bone)
        result = (curl){wrap_touching, {knuckle, middle.at, 0}, -finger->lengths[2], 0};
    else if (last.outcome == wrap_missed && last.probe.gap < 2 * joint_relief_metres)
        result.outcome = wrap_touching;
    return result;
}

// Finds, between a knuckle angle that fails and one that works, the tightest that works.
static curl tighten(finger *finger, const finger_plane *plane, curl fails, curl works)
{
    for (int i = 0; i < most_refinements && works.shortfall < -2 * touch_metres; i++) {
        float share = works.shortfall / (works.shortfall - fails.shortfall);
        float knuckle =
            float_lerp(works.angles[0], fails.angles[0], float_clamp(share, 0.15F, 0.85F));
        curl tried = curl_from(finger, plane, knuckle, false);
        *(tried.outcome == wrap_touching ? &works : &fails) = tried;
    }
    return works;
}

// A thing too thin or too near for the last bone to get round to is met by opening the knuckle.
static curl open_knuckle_to_reach(finger *finger, const finger_plane *plane, curl tightest,
                                  float widest)
{
    curl fails = tightest;
    while (fails.angles[0] > widest) {
        float stride =
            search_stride_radians + float_max(fails.least_room, 0) / finger_length(finger);
        curl tried = curl_from(finger, plane, float_max(fails.angles[0] - stride, widest), false);
        if (tried.outcome == wrap_touching)
            return tighten(finger, plane, fails, tried);
        if (tightest.outcome == wrap_blocked)
            tightest = tried;
        fails = tried;
    }
    return tightest;
}

wrap wrap_around(finger *finger, quat plane_rotation)
{
    finger_plane plane = finger_plane_of(plane_rotation);
    rod whole = rod_of(finger, &plane, 0, 2, finger->root, 0);
    probe open = probe_rod(&whole, 0);
    // A finger that is pressed flat stays so, rather than bend backward. A thumb can go elsewhere.
    float allowed_depth = finger->is_thumb ? 2 * joint_relief_metres : finger->radii[3];
    // Where the straight finger has no room, a bent one may: only the first bone must be clear.
    if (open.gap < -2 * joint_relief_metres && (open.closing <= 0 || open.gap < -allowed_depth)) {
        whole = rod_of(finger, &plane, 0, 0, finger->root, 0);
        open = probe_rod(&whole, 0);
    }
    stop knuckle = swing_from(&whole, open, finger->limits[0], allowed_depth);
    if (knuckle.outcome == wrap_blocked)
        return (wrap){wrap_blocked, {plane_rotation, {0}}};

    bool is_whole = whole.ends[whole.piece_count] > finger->lengths[0];
    float arch = is_whole ? arch_of(&whole, 0, knuckle) : 0;
    curl best = curl_from(finger, &plane, knuckle.at - arch, true);
    if (best.outcome != wrap_touching && arch > 0)
        best = curl_from(finger, &plane, knuckle.at, false);
    if (best.outcome != wrap_touching)
        best = open_knuckle_to_reach(finger, &plane, best, knuckle.start);
    return (wrap){best.outcome, {plane_rotation, {best.angles[0], best.angles[1], best.angles[2]}}};
}

float wrap_gap_when_open(finger *finger, vec3 direction)
{
    finger_plane plane = {.forward = direction};
    rod whole = rod_of(finger, &plane, 0, 2, finger->root, 0);
    return probe_rod(&whole, 0).gap;
}

// All three joints, each at its own steady rate.
typedef struct closing_finger {
    finger *finger;
    finger_pose open;
    float rates[finger_bone_count];
} closing_finger;

static finger_pose closed_by(const closing_finger *closing, float share)
{
    finger_pose pose = closing->open;
    for (int joint = 0; joint < finger_bone_count; joint++)
        pose.angles[joint] += closing->rates[joint] * share;
    return pose;
}

static probe probe_closing_finger(void *motion, float share)
{
    const closing_finger *closing = motion;
    finger_pose pose = closed_by(closing, share);
    vec3 points[finger_bone_count + 1];
    finger_points(closing->finger, &pose, points);
    bone_touch touch = finger_nearest(closing->finger, points);
    vec3 hinge = finger_plane_of(pose.plane).hinge;
    probe found = {touch.gap, 0, ((float)touch.bone + touch.share) / finger_bone_count, touch.gap};
    for (int joint = 0; joint <= touch.bone; joint++)
        found.closing +=
            closing->rates[joint] * closing_rate(hinge, points[joint], touch.point, touch.normal);
    return found;
}

wrap wrap_with_tip(finger *finger, const finger_pose *tracked)
{
    // The tracked pose comes this far along the motion; the rest is for a pinch left ajar.
    const float tracked_share = 0.7F;
    const float straightening = 0.5F;
    closing_finger closing = {finger, *tracked, {0}};
    sweep sweep = {probe_closing_finger, &closing, 1, 0, finger->radii[3]};
    float lever = finger_length(finger);
    for (int joint = 0; joint < finger_bone_count; joint++) {
        float angle = float_clamp(tracked->angles[joint], 0, finger->limits[joint]);
        float open = joint == 0 ? 0 : angle * (1 - straightening);
        closing.open.angles[joint] = open;
        closing.rates[joint] =
            float_min((angle - open) / tracked_share, finger->limits[joint] - open);
        sweep.speed += closing.rates[joint] * lever;
        lever -= finger->lengths[joint];
    }
    probe start = probe_closing_finger(&closing, 0);
    if (start.gap < -touch_metres || sweep.speed <= 0)
        return (wrap){wrap_blocked, closing.open};
    stop stop = advance(&sweep, 0, start);
    bool is_on_last_bone = stop.probe.share * finger_bone_count >= finger_bone_count - 1;
    return (wrap){stop.outcome == wrap_touching && is_on_last_bone ? wrap_touching : wrap_missed,
                  closed_by(&closing, stop.at)};
}
