// A material with no world, and tools that a test moves through it at 90 Hz.
#ifndef PALPA_TESTS_MATERIAL_POTTER_H
#define PALPA_TESTS_MATERIAL_POTTER_H

#include "support/testing.h"

enum {
    most_potter_tools = 8
};
static const float potter_step_seconds = 1.0F / 90;

typedef struct potter {
    palpa_material *material;
    palpa_substance substance; // of the lumps added from now on
    float temperature;
    vec3 grain;
    vec3 gravity;
    palpa_material_body tools[most_potter_tools];
    vec3 velocities[most_potter_tools], spins[most_potter_tools];
    uint32_t tool_count;
    void (*after_step)(struct potter *potter); // may be null
    // If set, it is told how each step went, and a step may fail.
    void (*judge_step)(palpa_result result, const char *cause);
} potter;

// `desc` may be null.
void potter_start(potter *potter, const palpa_material_desc *desc);
void potter_finish(potter *potter);

// These take over the shape's reference.
palpa_lump_id potter_add_lump(potter *potter, palpa_shape *shape, palpa_motion motion);
uint32_t potter_add_tool(potter *potter, palpa_shape *shape, palpa_pose pose);
// A cube whose base is centred on the origin.
void potter_add_cube(potter *potter, float side);
// A wide plate, whose face passes through `point` and looks along `normal`.
uint32_t potter_add_plate(potter *potter, vec3 point, vec3 normal);
void potter_remove_last_tool(potter *potter);
void potter_remove_tools(potter *potter);

// Tools keep their velocities. One with a mass is moved as an engine would, under gravity.
void potter_run(potter *potter, float seconds);
// Moves a tool by `travel` at about `speed`, and stops it.
void potter_move(potter *potter, uint32_t tool, vec3 travel, float speed);
// The same, with a second tool going the opposite way.
void potter_move_both(potter *potter, uint32_t tool, uint32_t other, vec3 travel, float speed);
// Presses everything between two plates across an axis, to a thickness, and takes them away.
void potter_squeeze(potter *potter, int axis, float thickness, float speed);

palpa_piece_state potter_piece(const potter *potter, uint32_t index);

static inline palpa_pose placed_at(float x, float y, float z)
{
    return pose_make(vec3_make(x, y, z), quat_identity);
}

#endif
