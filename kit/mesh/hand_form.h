// The form of an average right hand, spread open with its wrist at the origin.
#ifndef PALPA_KIT_MESH_HAND_FORM_H
#define PALPA_KIT_MESH_HAND_FORM_H

#include "kit/mesh/contour.h"

#include <palpa/skeleton.h>

// A cone with round ends.
typedef struct limb {
    palpa_vec3 start, end;
    float start_radius, end_radius;
} limb;

// Flesh, stretched between two limbs.
typedef struct sheet {
    limb edges[2];
} sheet;

enum {
    sheet_count = 9
};

typedef struct hand_form {
    palpa_hand_pose pose;
    limb bones[PALPA_JOINT_COUNT]; // from each joint to the next; not for the palm or the tips
    sheet sheets[sheet_count];
} hand_form;

void hand_form_init(hand_form *form);
// Valid while the form is.
distance_field hand_form_field(const hand_form *form);

bool joint_has_bone(palpa_joint joint);
bool joint_is_metacarpal(palpa_joint joint);
float limb_distance(const limb *limb, palpa_vec3 point);

#endif
