// What a bone's name says about it.
#ifndef PALPA_SRC_GRASP_BONE_NAME_H
#define PALPA_SRC_GRASP_BONE_NAME_H

#include <palpa/skeleton.h>

typedef enum bone_role {
    role_unsaid,
    role_metacarpal,
    role_proximal,
    role_intermediate,
    role_distal,
    role_tip,
} bone_role;

enum {
    most_finger_number = 5
};

typedef struct bone_name {
    palpa_side side;     // PALPA_SIDE_COUNT if it does not say
    palpa_finger finger; // PALPA_FINGER_COUNT unless a word says which
    int finger_number;   // as in "Finger2", which rigs count from different fingers; or -1
    bool is_finger;      // of some finger, whether or not it says which
    bone_role role;
    int number; // the last one in the name, or 0
    bool is_wrist, is_palm;
    bool is_helper; // a control, a corrective or a toe, which does not carry a finger
} bone_name;

bone_name bone_name_read(const char *name);

#endif
