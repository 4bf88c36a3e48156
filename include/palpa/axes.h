// Converts between Palpa's axes and units and a game engine's. Needs no world.
#ifndef PALPA_AXES_H
#define PALPA_AXES_H

#include <palpa/base.h>

// A convention for axes and units. Passing a value that is not listed makes every result NaN.
typedef enum palpa_axes {
    PALPA_AXES_PALPA,  // right-handed, +Y up, -Z forward, metres; also OpenXR and WebXR
    PALPA_AXES_UNITY,  // left-handed, +Y up, +Z forward, metres
    PALPA_AXES_UNREAL, // left-handed, +Z up, +X forward, centimetres
    PALPA_AXES_GODOT,  // the same as Palpa's, except for hand joints
} palpa_axes;

// Converts a position, an offset or a velocity.
PALPA_API palpa_vec3 palpa_convert_position(palpa_vec3 position, palpa_axes from, palpa_axes to);
// Converts a direction or a normal, and keeps its length.
PALPA_API palpa_vec3 palpa_convert_direction(palpa_vec3 direction, palpa_axes from, palpa_axes to);
// Converts an angular velocity, which also changes sign with the handedness. It stays in radians.
PALPA_API palpa_vec3 palpa_convert_angular_velocity(palpa_vec3 spin, palpa_axes from,
                                                    palpa_axes to);
// Converts the pose of a body or a camera.
PALPA_API palpa_pose palpa_convert_pose(palpa_pose pose, palpa_axes from, palpa_axes to);
// Converts the pose of a hand joint. Godot's joints have +Y toward the fingertip and -Z out of the
// back of the hand.
PALPA_API palpa_pose palpa_convert_joint(palpa_pose joint, palpa_axes from, palpa_axes to);

#endif
