// Rigs in other people's styles, built around an average hand.
#ifndef PALPA_TESTS_GRASP_MADE_RIG_H
#define PALPA_TESTS_GRASP_MADE_RIG_H

#include "grasp/trials.h"

typedef struct rig_style {
    const char *name;
    // In these, @ is the side, # the finger and * the bone.
    const char *wrist_pattern, *finger_pattern;
    const char *sides[PALPA_SIDE_COUNT];
    const char *fingers[PALPA_FINGER_COUNT]; // null for one that is left out
    const char *bones[5];                    // metacarpal to tip; the same
    const char *thumb_bones[4];
    float metres_per_unit;
    bool is_flat; // every bone is the root's child
} rig_style;

enum {
    most_made_bones = 64,
    rig_style_count = 9
};
extern const rig_style rig_styles[rig_style_count];

typedef struct made_rig {
    palpa_bone bones[most_made_bones];
    char names[most_made_bones][64];
    uint32_t count;
    int32_t expected[PALPA_SIDE_COUNT][PALPA_JOINT_COUNT];
} made_rig;

// One with sides has both hands; one without has `side`. Every bone's axes are turned at random.
void make_rig(made_rig *rig, const rig_style *style, palpa_side side, random_source *random);
// Where a point in a bone's frame is in the rig's space, with `locals` for the rest poses.
vec3 point_in_rig(const palpa_bone *bones, const palpa_pose *locals, int32_t bone, vec3 point);
// The reverse, at rest.
vec3 point_in_bone(const palpa_bone *bones, int32_t bone, vec3 point);
// How far, in metres, the rig's posed bones carry a fingertip's pad from where `hand` has it.
// `hand` has the rig's proportions.
float worst_pad_error(const palpa_rig *rig, const palpa_bone *bones, uint32_t count,
                      const palpa_hand_pose *hand);

#endif
