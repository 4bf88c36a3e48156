#include "coupling/material/finger_stops.h"

#include "hand/capsules.h"
#include "material/surface/level.h"
#include "tracking/skeleton.h"

// For hands of scale 1.
static const float between_metres = 0.04F;
static const float watched_metres = 0.004F;
static const float clearance_metres = 0.0003F;
static const float opposed_cosine = -0.3F;
static const float wall_spacings = 2.8F;
static const float facing_metres = 0.01F;
static const float facing_cosine = 0.5F;
// A finger's way is tried at this many places, and then halved this often where it first meets.
enum {
    trials = 3,
    halvings = 4
};

// A finger's joints in a piece's frame, before and after its own motion in the step.
typedef struct finger_way {
    vec3 before[finger_bone_count + 1], after[finger_bone_count + 1];
    float radii[finger_bone_count];
} finger_way;

static finger_way way_of(const hand *hand, palpa_finger finger, const piece *piece)
{
    const palpa_hand_pose *before = hand_pose_before(hand);
    palpa_pose wrist = pose_relative(piece->pose, before->joints[PALPA_JOINT_WRIST]);
    finger_way way;
    for (int bone = 0; bone <= finger_bone_count; bone++) {
        palpa_joint joint = finger_joint(finger, bone);
        way.before[bone] = pose_unapply(piece->pose, before->joints[joint].position);
        way.after[bone] = pose_apply(
            wrist, pose_unapply(hand_wrist(hand), hand_pose(hand)->joints[joint].position));
        if (bone < finger_bone_count)
            way.radii[bone] = before->radii[joint];
    }
    return way;
}

static capsule bone_at(const finger_way *way, int bone, float share)
{
    return capsule_make(vec3_lerp(way->before[bone], way->after[bone], share),
                        vec3_lerp(way->before[bone + 1], way->after[bone + 1], share),
                        way->radii[bone]);
}

// With a direction for `facing`, only the surface that faces that way counts.
static void narrow_gap(finger_gap *gap, const capsule *bone, const piece *piece, vec3 facing)
{
    palpa_bounds around = bounds_grow(bone->bounds, float_max(gap->metres, 0));
    float least_cosine = facing_cosine * vec3_length(facing);
    for (uint32_t i = 0; i < piece->bricks.count; i++) {
        const patch *patch = &piece->bricks.items[i]->patch;
        uint32_t count = bounds_overlap(around, patch->bounds) ? patch->vertex_count : 0;
        for (const palpa_vertex *each = patch->vertices; count--; each++) {
            vec3 core = vec3_lerp(bone->start, bone->end,
                                  segment_nearest_share(bone->start, bone->end, each->position));
            float reach = gap->metres + bone->radius;
            if (vec3_length_squared(vec3_sub(core, each->position)) < reach * reach &&
                vec3_dot(each->normal, facing) >= least_cosine)
                *gap =
                    (finger_gap){vec3_distance(core, each->position) - bone->radius, each->normal};
        }
    }
}

static finger_gap gap_at(const finger_way *way, float share, const piece *piece, float range)
{
    finger_gap gap = {range, vec3_zero};
    for (int bone = 0; bone < finger_bone_count; bone++) {
        capsule placed = bone_at(way, bone, share);
        narrow_gap(&gap, &placed, piece, vec3_zero);
    }
    return gap;
}

// The way from the piece out to a fingertip; zero if it is far.
static vec3 side_of(const hand *hand, palpa_finger finger, const piece *piece)
{
    const palpa_hand_pose *pose = hand_pose_before(hand);
    palpa_joint joint = finger_joint(finger, finger_bone_count);
    vec3 tip = pose->joints[joint].position;
    palpa_surface_point nearest;
    if (!level_nearest(piece, tip, between_metres * hand_scale(hand), &nearest))
        return vec3_zero;
    return nearest.distance > pose->radii[joint]
               ? vec3_direction(vec3_sub(tip, nearest.point), nearest.normal)
               : nearest.normal;
}

bool finger_stops_is_between(const hand *hand, const piece *piece)
{
    vec3 thumb = side_of(hand, PALPA_THUMB, piece);
    return vec3_max_abs(thumb) > 0 &&
           (vec3_dot(thumb, side_of(hand, PALPA_INDEX, piece)) < opposed_cosine ||
            vec3_dot(thumb, side_of(hand, PALPA_MIDDLE, piece)) < opposed_cosine);
}

finger_gap finger_stops_gap(const hand *hand, palpa_finger finger, const piece *piece)
{
    finger_way way = way_of(hand, finger, piece);
    finger_gap gap = gap_at(&way, 0, piece, watched_metres * hand_scale(hand));
    gap.away = quat_rotate(piece->pose.rotation, gap.away);
    return gap;
}

// The share of a motion that keeps a gap from going below `least`. It is negative for a finger that
// has to back out, as a tracker's noise would otherwise let it creep in.
static float clear_share(float (*gap_of)(const void *, float), const void *motion, float least)
{
    float first = gap_of(motion, 0);
    if (first < least) {
        float closing = first - gap_of(motion, 1);
        return closing > 0 ? -float_min((least - first) / closing, 1) : 1;
    }
    float stride = 1.0F / trials;
    for (int i = 0; i < trials; i++) {
        float clear = (float)i * stride;
        if (gap_of(motion, clear + stride) >= least)
            continue;
        for (int halving = 0; halving < halvings; halving++) {
            stride /= 2;
            clear += gap_of(motion, clear + stride) >= least ? stride : 0;
        }
        return clear;
    }
    return 1;
}

typedef struct approach {
    finger_way way;
    const piece *piece;
    float clearance;
} approach;

static float gap_to_surface(const void *motion, float share)
{
    const approach *approach = motion;
    return gap_at(&approach->way, share, approach->piece, approach->clearance).metres;
}

bool finger_stops_at_surface(hand *hand, palpa_finger finger, const piece *piece)
{
    const approach approach = {way_of(hand, finger, piece), piece,
                               clearance_metres * hand_scale(hand)};
    float share = clear_share(gap_to_surface, &approach, approach.clearance);
    if (share < 1)
        hand_take_back_finger(hand, finger, share);
    return share < 1;
}

// Between the last bone of the thumb and the last two of a finger.
static float gap_in_pinch(const void *motion, float share)
{
    const finger_way *ways = motion;
    capsule thumb = bone_at(&ways[0], finger_bone_count - 1, share);
    float gap = INFINITY;
    for (int bone = 1; bone < finger_bone_count; bone++) {
        capsule other = bone_at(&ways[1], bone, share);
        gap =
            float_min(gap, capsule_nearest(&thumb, other.start, other.end).distance - other.radius);
    }
    return gap;
}

void finger_stops_at_wall(hand *hand, const piece *piece)
{
    float wall = wall_spacings * piece->spacing;
    float thumb_share = 1;
    finger_way ways[2] = {way_of(hand, PALPA_THUMB, piece)};
    for (palpa_finger finger = PALPA_INDEX; finger < PALPA_FINGER_COUNT; finger++) {
        ways[1] = way_of(hand, finger, piece);
        float share = clear_share(gap_in_pinch, ways, wall);
        if (share == 1 || gap_at(&ways[0], 0, piece, wall).metres >= wall ||
            gap_at(&ways[1], 0, piece, wall).metres >= wall)
            continue;
        hand_take_back_finger(hand, finger, share);
        thumb_share = float_min(thumb_share, share);
    }
    if (thumb_share < 1)
        hand_take_back_finger(hand, PALPA_THUMB, thumb_share);
}

float finger_stops_gap_to_face(const hand *hand, palpa_finger finger, const piece *piece,
                               vec3 facing)
{
    const palpa_hand_pose *pose = hand_pose(hand);
    finger_gap gap = {facing_metres * hand_scale(hand), vec3_zero};
    palpa_joint joint = finger_joint(finger, finger_bone_count - 1);
    capsule bone = capsule_make(pose_unapply(piece->pose, pose->joints[joint].position),
                                pose_unapply(piece->pose, pose->joints[joint + 1].position),
                                pose->radii[joint]);
    narrow_gap(&gap, &bone, piece, quat_unrotate(piece->pose.rotation, facing));
    return gap.metres;
}
