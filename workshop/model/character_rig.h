// A character's bones, skin and hands, as plain data.
#ifndef PALPA_WORKSHOP_MODEL_CHARACTER_RIG_H
#define PALPA_WORKSHOP_MODEL_CHARACTER_RIG_H

#include "workshop/model/skin_point.h"

#include <palpa/rig.h>

typedef struct rig_file {
    palpa_bone *bones; // every node of the file, parents first
    size_t bone_count;
    skin_point *points;
    size_t point_count;
    palpa_triangle *triangles;
    size_t triangle_count;
    palpa_rig *rigs[PALPA_SIDE_COUNT]; // null for a hand that it lacks
    palpa_rig_hand hands[PALPA_SIDE_COUNT];
} rig_file;

#endif
