#include "grasp/made_rig.h"

#include <stdio.h>
#include <stdlib.h>

// clang-format off
const rig_style rig_styles[rig_style_count] = {
    {"OpenXR", "XR_HAND_JOINT_WRIST_EXT", "XR_HAND_JOINT_#_*_EXT", {NULL, NULL},
     {"THUMB", "INDEX", "MIDDLE", "RING", "LITTLE"},
     {"METACARPAL", "PROXIMAL", "INTERMEDIATE", "DISTAL", "TIP"},
     {"METACARPAL", "PROXIMAL", "DISTAL", "TIP"}, 1, false},
    {"WebXR", "wrist", "#-*", {NULL, NULL},
     {"thumb", "index-finger", "middle-finger", "ring-finger", "pinky-finger"},
     {"metacarpal", "phalanx-proximal", "phalanx-intermediate", "phalanx-distal", "tip"},
     {"metacarpal", "phalanx-proximal", "phalanx-distal", "tip"}, 1, true},
    {"Godot", "@Hand", "@#*", {"Left", "Right"}, {"Thumb", "Index", "Middle", "Ring", "Little"},
     {"Metacarpal", "Proximal", "Intermediate", "Distal", "Tip"},
     {"Metacarpal", "Proximal", "Distal", "Tip"}, 1, false},
    {"Mixamo", "mixamorig:@Hand", "mixamorig:@Hand#*", {"Left", "Right"},
     {"Thumb", "Index", "Middle", "Ring", "Pinky"},
     {NULL, "1", "2", "3", "4"}, {"1", "2", "3", "4"}, 0.01F, false},
    {"numbered from the metacarpal", "@hand", "@hand#*", {"left", "right"},
     {"thumb", "index", "middle", "ring", "pinky"},
     {"1", "2", "3", "4", NULL}, {"1", "2", "3", NULL}, 0.001F, false},
    {"Unreal", "hand_@", "#_*_@", {"l", "r"}, {"thumb", "index", "middle", "ring", "pinky"},
     {"metacarpal", "01", "02", "03", NULL}, {"01", "02", "03", NULL}, 0.01F, false},
    {"VRM 0.x", "@Hand", "@#*", {"left", "right"}, {"Thumb", "Index", "Middle", "Ring", "Little"},
     {NULL, "Proximal", "Intermediate", "Distal", NULL},
     {"Proximal", "Intermediate", "Distal", NULL}, 1, false},
    {"3ds Max", "Bip01 @ Hand", "Bip01 @ Finger#*", {"L", "R"}, {"0", "1", "2", "3", "4"},
     {NULL, "", "1", "2", "Nub"}, {"", "1", "2", "Nub"}, 0.0254F, false},
    {"three digits", "DEF-hand.@", "DEF-f_#.*.@", {"L", "R"}, {"thumb", "index", NULL, "ring", NULL},
     {NULL, "01", "02", "03", NULL}, {"01", "02", "03", NULL}, 1, false},
};
// clang-format on

static void write_name(char *name, const char *pattern, const char *side, const char *finger,
                       const char *bone)
{
    for (; *pattern; pattern++) {
        const char *part = *pattern == '@'   ? side
                           : *pattern == '#' ? finger
                           : *pattern == '*' ? bone
                                             : NULL;
        name += part ? sprintf(name, "%s", part) : sprintf(name, "%c", *pattern);
    }
}

vec3 point_in_rig(const palpa_bone *bones, const palpa_pose *locals, int32_t bone, vec3 point)
{
    for (; bone != PALPA_NO_BONE; bone = bones[bone].parent)
        point = pose_apply(locals ? locals[bone] : bones[bone].rest,
                           vec3_mul(point, bones[bone].scale));
    return point;
}

vec3 point_in_bone(const palpa_bone *bones, int32_t bone, vec3 point)
{
    if (bone == PALPA_NO_BONE)
        return point;
    vec3 scale = bones[bone].scale;
    return vec3_mul(pose_unapply(bones[bone].rest, point_in_bone(bones, bones[bone].parent, point)),
                    vec3_make(1 / scale.x, 1 / scale.y, 1 / scale.z));
}

static int32_t add_bone(made_rig *rig, int32_t parent, vec3 position, random_source *random)
{
    uint32_t bone = rig->count++;
    rig->bones[bone] =
        (palpa_bone){rig->names[bone],
                     parent,
                     {point_in_bone(rig->bones, parent, position), random_rotation(random)},
                     {1, 1, 1}};
    return (int32_t)bone;
}

static void add_hand(made_rig *rig, const rig_style *style, palpa_side side, random_source *random)
{
    palpa_hand_pose hand = curled_hand(side, 0.05F, 1.1F);
    palpa_pose place = {random_normal_vec3(random, 0.5F), random_rotation(random)};
    int32_t *expected = rig->expected[side];
    int32_t wrist =
        add_bone(rig, 0, vec3_scale(place.position, 1 / style->metres_per_unit), random);
    expected[PALPA_JOINT_WRIST] = wrist;
    write_name(rig->names[wrist], style->wrist_pattern, style->sides[side], "", "");
    for (palpa_finger finger = 0; finger < PALPA_FINGER_COUNT; finger++) {
        int count = finger == PALPA_THUMB ? 4 : 5;
        int32_t parent = wrist;
        for (int i = 0; i < count && style->fingers[finger]; i++) {
            const char *part = finger == PALPA_THUMB ? style->thumb_bones[i] : style->bones[i];
            if (!part)
                continue;
            int joint = (int)palpa_finger_tip(finger) + 1 - count + i;
            vec3 position = pose_apply(place, hand.joints[joint].position);
            parent = add_bone(rig, style->is_flat ? 0 : parent,
                              vec3_scale(position, 1 / style->metres_per_unit), random);
            expected[joint] = parent;
            write_name(rig->names[parent], style->finger_pattern, style->sides[side],
                       style->fingers[finger], part);
        }
    }
}

void make_rig(made_rig *rig, const rig_style *style, palpa_side side, random_source *random)
{
    *rig = (made_rig){.names = {"Armature"}};
    add_bone(rig, PALPA_NO_BONE, vec3_zero, random);
    rig->bones[0].scale = vec3_make(0.25F, 0.25F, 0.25F);
    for (palpa_side each = 0; each < PALPA_SIDE_COUNT; each++) {
        for (int joint = 0; joint < PALPA_JOINT_COUNT; joint++)
            rig->expected[each][joint] = PALPA_NO_BONE;
        if (each == side || style->sides[each])
            add_hand(rig, style, each, random);
    }
}

float worst_pad_error(const palpa_rig *rig, const palpa_bone *bones, uint32_t count,
                      const palpa_hand_pose *hand)
{
    palpa_rig_hand found;
    assert_ok(palpa_rig_get_hand(rig, &found, sizeof found, NULL));
    palpa_pose *locals = calloc(count, sizeof *locals);
    assert_non_null(locals);
    for (uint32_t bone = 0; bone < count; bone++)
        locals[bone] = bones[bone].rest;
    assert_ok(palpa_rig_pose(rig, hand, locals, count, NULL));
    float worst = 0;
    for (palpa_finger finger = 0; finger < PALPA_FINGER_COUNT; finger++) {
        palpa_joint tip = palpa_finger_tip(finger);
        int32_t bone = found.bones[tip - 1];
        if (bone == PALPA_NO_BONE)
            continue;
        const vec3 pad = {0, -0.008F, 0};
        vec3 at_rest =
            vec3_scale(pose_apply(found.rest.joints[tip], pad), 1 / found.metres_per_unit);
        vec3 posed = point_in_rig(bones, locals, bone, point_in_bone(bones, bone, at_rest));
        vec3 in_wrist = pose_unapply(found.rest.joints[PALPA_JOINT_WRIST],
                                     vec3_scale(posed, found.metres_per_unit));
        worst = fmaxf(worst, vec3_distance(pose_apply(hand->joints[PALPA_JOINT_WRIST], in_wrist),
                                           pose_apply(hand->joints[tip], pad)));
    }
    free(locals);
    return worst;
}
