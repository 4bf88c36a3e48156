// The sculptor's studio: clay on a turntable, and tools for hands or a pointer.
//
// A stage whose scene has a studio makes one and steps it. The menu, the keys and the tour all work
// it through studio_do; studio_pointer.h is for a mouse.
#ifndef PALPA_WORKSHOP_STUDIO_STUDIO_H
#define PALPA_WORKSHOP_STUDIO_STUDIO_H

#include "workshop/stage/props.h"
#include "workshop/studio/studio_pointer.h"
#include "workshop/studio/work.h"

typedef enum studio_command {
    studio_nothing,
    studio_undo,
    studio_redo,
    studio_larger, // the tools
    studio_smaller,
    studio_next_color,
    studio_new_lump, // loose, beside the turntable
    studio_new_coil,
    studio_toggle_mirror,
    studio_toggle_armature,
    studio_toggle_wheel,
    studio_zoom_in,
    studio_zoom_out,
    studio_turn_left, // the turntable
    studio_turn_right,
    studio_roll_left, // the pointer's tool
    studio_roll_right,
    studio_put_down, // the hand's tool
    studio_take,     // plus a studio_tool
} studio_command;

// What a hand is doing with a tool.
typedef struct studio_grip {
    bool has_tool;
    studio_tool tool;
    bool is_armed; // the index finger has been straight since it took the tool
    bool is_squeezing;
    palpa_vec3 last_point; // where it last added clay
} studio_grip;

typedef struct studio {
    props *props;
    const scene_studio *source;
    palpa_material *material;
    palpa_mechanism_id turntable;
    work *work; // which has its history, and takes its notices

    studio_tool tool; // the pointer's, and the last that was put in a hand
    float radius;     // of brushes, in metres; solid tools are in proportion
    size_t color;
    bool is_mirrored, is_armature, is_wheel_on, is_wheel_coasting;
    float wheel_torque, wheel_speed; // of the governor, and of the wheel in the last step
    float turn_to_go;                // radians

    studio_grip grips[most_hands]; // by the hand's number
    studio_pointer pointer;
} studio;

static const float studio_usual_radius = 0.012F;

void studio_build(studio *studio, props *props, work *work, palpa_mechanism_id turntable);
void studio_free(studio *studio);
// Before each of the world's steps. Gives whether a tool is in use.
bool studio_step(studio *studio, float seconds);

// `side` is the hand that it is for, or PALPA_SIDE_COUNT for the pointer. Whatever comes of it,
// the work's notice says so.
void studio_do(studio *studio, studio_command command, palpa_side side);
// After clay has been added from outside.
void studio_adopt_clay(studio *studio);

// The middle of the turntable's top, turned as it is.
palpa_pose studio_stand(const studio *studio);
// Null if the scene has no stations.
const scene_station *studio_station(const studio *studio);
// The piece nearest to the turntable's middle. False if there is no clay.
bool studio_work(const studio *studio, palpa_piece_state *piece);
palpa_color studio_color(const studio *studio);
const char *studio_color_name(const studio *studio);

#endif
