#include "grasp/trials.h"

#include <string.h>

static const float limits_degrees[2][3] = {{90, 110, 80}, {86, 60, 80}}; // finger, thumb

enum {
    bone_samples = 24,
    search_steps = 19,
};

static int first_joint(palpa_finger finger)
{
    return (int)palpa_finger_tip(finger) - 3;
}

palpa_hand_pose curled_hand(palpa_side side, float curl, float scale)
{
    palpa_posture posture;
    palpa_posture_init(&posture, sizeof posture);
    for (int finger = 0; finger < PALPA_FINGER_COUNT; finger++)
        posture.curl[finger] = curl;
    posture.scale = scale;
    palpa_hand_pose hand;
    assert_ok(palpa_posture_pose(&posture, side, pose_identity, &hand, NULL));
    return hand;
}

palpa_hand_pose fist_with(palpa_side side, const palpa_hand_pose *proportions)
{
    palpa_hand_pose hand = curled_hand(side, 0.8F, 1);
    assert_ok(palpa_hand_pose_refit(&hand, proportions, &hand, NULL));
    return hand;
}

palpa_hand_pose mirrored_hand(const palpa_hand_pose *hand)
{
    palpa_hand_pose mirrored = *hand;
    for (int joint = 0; joint < PALPA_JOINT_COUNT; joint++)
        mirrored.joints[joint] = pose_mirror(hand->joints[joint]);
    return mirrored;
}

static float gap_between(vec3 start, vec3 end, const float *radii, const solid *solid, int samples)
{
    float least = INFINITY;
    for (int i = 0; i <= samples; i++) {
        float share = (float)i / (float)samples;
        least = fminf(least, solid_distance(solid, vec3_lerp(start, end, share)) -
                                 float_lerp(radii[0], radii[1], share));
    }
    return least;
}

float bone_gap(const palpa_hand_pose *hand, palpa_finger finger, int bone, const solid *solid)
{
    int joint = first_joint(finger) + bone;
    return gap_between(hand->joints[joint].position, hand->joints[joint + 1].position,
                       &hand->radii[joint], solid, bone_samples);
}

static float bone_length(const palpa_hand_pose *hand, int joint)
{
    return vec3_distance(hand->joints[joint].position, hand->joints[joint + 1].position);
}

float bend_degrees(const palpa_hand_pose *hand, palpa_joint joint)
{
    vec3 along =
        quat_unrotate(hand->joints[joint - 1].rotation,
                      vec3_sub(hand->joints[joint + 1].position, hand->joints[joint].position));
    vec3 hinge = quat_unrotate(hand->joints[joint - 1].rotation,
                               quat_rotate(hand->joints[joint].rotation, vec3_unit_x));
    vec3 straight = quat_rotate(quat_from_to(vec3_unit_x, hinge), vec3_make(0, 0, -1));
    return degrees_from_radians(
        atan2f(vec3_dot(vec3_cross(along, straight), hinge), vec3_dot(along, straight)));
}

float largest_turn_degrees(const palpa_hand_pose *a, const palpa_hand_pose *b)
{
    float largest = 0;
    for (palpa_joint joint = 0; joint < PALPA_JOINT_COUNT; joint++) {
        palpa_joint parent = palpa_joint_parent(joint);
        largest =
            fmaxf(largest,
                  quat_angle_between(pose_relative(a->joints[parent], a->joints[joint]).rotation,
                                     pose_relative(b->joints[parent], b->joints[joint]).rotation));
    }
    return degrees_from_radians(largest);
}

static quat bent(quat rotation, float degrees)
{
    return quat_mul(rotation, quat_from_axis_angle(vec3_unit_x, -radians_from_degrees(degrees)));
}

static quat straightened(const palpa_hand_pose *hand, palpa_finger finger)
{
    palpa_joint first = (palpa_joint)first_joint(finger);
    return bent(hand->joints[first].rotation, -bend_degrees(hand, first));
}

// The gaps of a finger's three bones, were it bent by these angles from lying straight as `open`.
static void gaps_when_bent(const palpa_hand_pose *hand, palpa_finger finger, quat open,
                           const float *degrees, const solid *solid, float gaps[3])
{
    int first = first_joint(finger);
    palpa_pose at = {hand->joints[first].position, open};
    for (int bone = 0; bone < 3; bone++) {
        at.rotation = bent(at.rotation, degrees[bone]);
        vec3 end = pose_apply(at, vec3_make(0, 0, -bone_length(hand, first + bone)));
        gaps[bone] = gap_between(at.position, end, &hand->radii[first + bone], solid, 10);
        at.position = end;
    }
}

static float open_hand_gap(const palpa_hand_pose *hand, const solid *solid)
{
    const int thumb = PALPA_JOINT_THUMB_METACARPAL;
    float least = solid_distance(solid, hand->joints[thumb].position) - hand->radii[thumb];
    for (palpa_finger finger = PALPA_INDEX; finger < PALPA_FINGER_COUNT; finger++) {
        const float straight[3] = {0};
        float gaps[3];
        gaps_when_bent(hand, finger, straightened(hand, finger), straight, solid, gaps);
        least = fminf(fminf(least, bone_gap(hand, finger, -1, solid)),
                      fminf(gaps[0], fminf(gaps[1], gaps[2])));
    }
    return least;
}

void seat_solid(solid *solid, const palpa_hand_pose *hand, vec3 spot, float gap)
{
    vec3 knuckle = hand->joints[PALPA_JOINT_MIDDLE_PROXIMAL].position;
    solid->pose.position = vec3_add_scaled(knuckle, spot, vec3_length(knuckle));
    solid->pose.position.y = -0.5F;
    for (int i = 0; i < 60 && solid->pose.position.y < 0; i++) {
        float spare = open_hand_gap(hand, solid) - gap;
        if (spare < 1e-6F)
            break;
        solid->pose.position.y += spare;
    }
}

solid seated_cylinder(const palpa_hand_pose *hand, palpa_side side, float radius,
                      float slant_degrees)
{
    float slant = radians_from_degrees(side == PALPA_RIGHT ? -slant_degrees : slant_degrees);
    quat across = quat_from_axis_angle(vec3_unit_z, half_turn_radians / 2);
    solid cylinder = {solid_cylinder,
                      {radius, 0.4F, 0},
                      {vec3_zero, quat_mul(quat_from_axis_angle(vec3_unit_y, slant), across)}};
    seat_solid(&cylinder, hand, vec3_make(0, 0, 0.06F), 0);
    return cylinder;
}

palpa_grasp_desc grasp_of(const palpa_hand_pose *hand, palpa_side side, const palpa_shape *shape,
                          palpa_pose pose)
{
    palpa_grasp_desc desc;
    palpa_grasp_desc_init(&desc, sizeof desc);
    desc.side = side;
    desc.hand = hand;
    desc.shape = shape;
    desc.shape_pose = pose;
    return desc;
}

palpa_grasp solved(const palpa_grasp_desc *desc)
{
    palpa_grasp grasp;
    assert_ok(palpa_grasp_solve(desc, &grasp, sizeof grasp, NULL));
    return grasp;
}

palpa_grasp wrapped_around(const palpa_hand_pose *hand, palpa_side side, const solid *solid)
{
    palpa_shape *shape = solid_shape(solid);
    palpa_grasp_desc desc = grasp_of(hand, side, shape, solid->pose);
    palpa_grasp grasp = solved(&desc);
    palpa_shape_release(shape);
    return grasp;
}

palpa_hand_pose palpa_grip(const palpa_hand_pose *hand, palpa_side side, const solid *solid)
{
    return wrapped_around(hand, side, solid).pose;
}

// Floods out from the straight finger through every pose that is clear of the solid. The finger
// can reach if one more step of bending, from any of those, puts its last bone 1 mm in.
static bool can_reach_from(const palpa_hand_pose *hand, palpa_finger finger, quat open,
                           const solid *solid)
{
    enum {
        cells = search_steps * search_steps * search_steps
    };
    const int strides[3] = {1, search_steps, search_steps * search_steps};
    static int waiting[cells];
    static bool seen[cells];
    memset(seen, 0, sizeof seen);
    waiting[0] = 0;
    for (int next = 0, count = 1; next < count; next++) {
        int steps[3];
        float degrees[3];
        float gaps[3];
        for (int joint = 0; joint < 3; joint++) {
            steps[joint] = waiting[next] / strides[joint] % search_steps;
            degrees[joint] = limits_degrees[finger == PALPA_THUMB][joint] * (float)steps[joint] /
                             (search_steps - 1);
        }
        gaps_when_bent(hand, finger, open, degrees, solid, gaps);
        if (fminf(gaps[0], gaps[1]) < -1e-4F)
            continue;
        if (gaps[2] < -0.001F)
            return next > 0;
        for (int joint = 0; joint < 3; joint++) {
            int cell = waiting[next] + strides[joint];
            if (steps[joint] + 1 < search_steps && !seen[cell]) {
                seen[cell] = true;
                waiting[count++] = cell;
            }
        }
    }
    return false;
}

// A thumb may open to before the palm or beside it, and close from there on the solid's centre.
static bool thumb_can_reach(const palpa_hand_pose *hand, const solid *solid)
{
    const vec3 openings[] = {
        {0.36F, -0.91F, -0.2F}, {0.93F, -0.29F, -0.12F}, {0.87F, 0.45F, -0.2F}};
    vec3 root = hand->joints[PALPA_JOINT_THUMB_METACARPAL].position;
    for (size_t i = 0; i < COUNT_OF(openings); i++) {
        vec3 open = openings[i];
        open.x = copysignf(open.x, root.x);
        if (can_reach_from(hand, PALPA_THUMB,
                           quat_looking(open, vec3_sub(root, solid->pose.position)), solid))
            return true;
    }
    return false;
}

void measure_finger(grip_figures *worst, const palpa_hand_pose *grip, palpa_finger finger,
                    const solid *solid)
{
    bool is_thumb = finger == PALPA_THUMB;
    for (int bone = 0; bone < 3; bone++) {
        worst->deepest = fmaxf(worst->deepest, -bone_gap(grip, finger, bone, solid));
        if (is_thumb && bone == 0)
            continue;
        float bend = bend_degrees(grip, (palpa_joint)(first_joint(finger) + bone));
        worst->most_backward = fmaxf(worst->most_backward, -bend);
        worst->most_past_limit =
            fmaxf(worst->most_past_limit, bend - limits_degrees[is_thumb][bone]);
    }
    float gap = bone_gap(grip, finger, 2, solid);
    worst->fingers++;
    if (gap < 0.001F ||
        (is_thumb ? thumb_can_reach(grip, solid)
                  : can_reach_from(grip, finger, straightened(grip, finger), solid))) {
        worst->reaching++;
        worst->widest_gap = fmaxf(worst->widest_gap, gap);
    }
}

void measure_grip(grip_figures *worst, const palpa_hand_pose *grip, const solid *solid)
{
    for (palpa_finger finger = 0; finger < PALPA_FINGER_COUNT; finger++)
        measure_finger(worst, grip, finger, solid);
}

void try_cylinders(grip_figures *worst, grip_solver solver, const palpa_hand_pose *fist,
                   palpa_side side, palpa_finger first_finger)
{
    for (int millimetres = 5; millimetres <= 45; millimetres += 5) {
        for (int slant = 0; slant <= 60; slant += 10) {
            solid cylinder = seated_cylinder(fist, side, 0.001F * (float)millimetres, (float)slant);
            palpa_hand_pose grip = solver(fist, side, &cylinder);
            for (palpa_finger finger = first_finger; finger < PALPA_FINGER_COUNT; finger++)
                measure_finger(worst, &grip, finger, &cylinder);
        }
    }
}

void random_trial(random_source *random, solid_kind kind, palpa_hand_pose *fist, solid *solid)
{
    float scale = random_between(random, 0.6F, 1.6F);
    palpa_hand_pose proportions = curled_hand(PALPA_RIGHT, 0, scale);
    for (palpa_finger finger = 0; finger < PALPA_FINGER_COUNT; finger++) {
        const palpa_hand_pose even = proportions;
        for (int joint = first_joint(finger); joint < (int)palpa_finger_tip(finger); joint++) {
            float length = bone_length(&even, joint) * random_between(random, 0.8F, 1.25F);
            proportions.joints[joint + 1].position =
                pose_apply(proportions.joints[joint], vec3_make(0, 0, -length));
        }
    }
    *fist = fist_with(PALPA_RIGHT, &proportions);
    *solid = random_solid(random, kind, scale);
    vec3 spot = {random_between(random, -0.3F, 0.3F), 0, 0};
    spot.z = random_between(random, -0.4F, 0.3F);
    seat_solid(solid, fist, spot, fmaxf(random_between(random, -0.02F, 0.02F), 0) * scale);
}
