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

typedef struct bone_name {
    palpa_side side;     // PALPA_SIDE_COUNT if it does not say
    palpa_finger finger; // PALPA_FINGER_COUNT if it is no finger's
    bone_role role;
    int number; // the last one in the name, or 0
    bool is_wrist, is_palm;
    bool is_helper; // a control or a corrective, which does not carry the finger
} bone_name;

bone_name bone_name_read(const char *name);

#endif
