// Finds a hand among a character's bones, and poses those bones. Needs no world.
//
// Bones are found by their names, checked against the hand's shape, or by its shape alone where the
// names do not say. Joint axes come from where the bones are. The rig's own axes, roll and units
// therefore do not matter, but its space must be right-handed.
#ifndef PALPA_RIG_H
#define PALPA_RIG_H

#include <palpa/shape.h>
#include <palpa/skeleton.h>

typedef struct palpa_rig palpa_rig;

#define PALPA_NO_BONE (-1)

typedef struct palpa_bone {
    const char *name;
    int32_t parent;   // its index in the same array, or PALPA_NO_BONE
    palpa_pose rest;  // in the parent's frame and the rig's units
    palpa_vec3 scale; // applied before the rotation; usually 1, 1, 1
} palpa_bone;

// A character's skeleton. You may free what this points to once the rig is created.
typedef struct palpa_rig_desc {
    uint32_t size;
    palpa_side side;          // default right
    const palpa_hooks *hooks; // `warn` is called if the mapping is in doubt
    const palpa_bone *bones;  // in any order
    uint32_t bone_count;
    // The default, 0, tries metres, centimetres, millimetres and inches for a hand of half to
    // twice the average size, and failing that makes it average.
    float metres_per_unit;
    // Optional: a bone's name, or null, for each of the 26 joints. A finger with any joint named
    // here is taken as given, and the others are searched for.
    const char *const *map;
    // Optional: the character's surface at rest, in the rig's space and units. The fingers'
    // thickness and tips are then measured from it.
    const palpa_shape *skin;
} palpa_rig_desc;

typedef struct palpa_rig_hand {
    uint32_t size;
    float metres_per_unit;
    int32_t bones[PALPA_JOINT_COUNT]; // the one found for each joint, or PALPA_NO_BONE
    // The character's proportions: its hand at rest, in the rig's space but in metres. Joints
    // with no bone are where an average hand would have them.
    palpa_hand_pose rest;
} palpa_rig_hand;

PALPA_API void palpa_rig_desc_init(palpa_rig_desc *desc, size_t size);
// Finds the hand of the given side among the bones. If there is none, the error says what was found
// instead.
PALPA_API palpa_result palpa_rig_create(const palpa_rig_desc *desc, palpa_rig **rig,
                                        palpa_error *error);
// Null is ignored.
PALPA_API void palpa_rig_destroy(palpa_rig *rig);
// Takes the warning about a doubtful mapping, if there was one; false when there is none.
PALPA_API bool palpa_rig_next_warning(palpa_rig *rig, palpa_warning *warning, size_t size);

// Reads the bones that were found, and the character's proportions.
PALPA_API palpa_result palpa_rig_get_hand(const palpa_rig *rig, palpa_rig_hand *hand, size_t size,
                                          palpa_error *error);
// Writes, for each finger bone that was found, the transform in its parent's frame that makes it
// point as in `hand`. `locals` has an entry for every bone of the rig; the others, and the
// wrist's, are not touched. Bones keep their own lengths and scale.
PALPA_API palpa_result palpa_rig_pose(const palpa_rig *rig, const palpa_hand_pose *hand,
                                      palpa_pose *locals, uint32_t bone_count, palpa_error *error);

#endif
