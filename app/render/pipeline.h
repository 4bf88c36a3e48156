// What a driver compiles for: a shader variant, with a vertex layout and a render state. And a
// log of those, as text with one to a line. Knows no graphics API.
#ifndef PALPA_APP_RENDER_PIPELINE_H
#define PALPA_APP_RENDER_PIPELINE_H

#include <stdbool.h>
#include <stddef.h>

// The first five are in the order of scene_finish.
typedef enum shader_variant {
    variant_matte,
    variant_glossy,
    variant_wood,
    variant_metal,
    variant_china,
    variant_skin,
    variant_marker,
    variant_ghost,
    variant_vapour,
    variant_depth,
    variant_lattice,
    variant_overlay,
    variant_count,
} shader_variant;

typedef enum vertex_layout {
    layout_plain,   // a surface
    layout_colored, // one with a colour for each vertex
    layout_none,
    layout_rectangles,
    layout_count,
} vertex_layout;

typedef enum render_state {
    state_shadow,  // depths alone, into a depth map
    state_prepass, // depths alone, into the canvas
    state_opaque,
    state_sheer,    // as opaque as the canvas's alpha says
    state_blended,  // by its own alpha
    state_floating, // the same, and hides nothing
    state_flat,     // over a finished picture
    state_count,
} render_state;

typedef struct pipeline {
    shader_variant variant;
    vertex_layout layout;
    render_state state;
} pipeline;

enum {
    most_pipelines = variant_count * layout_count * state_count
};

// Starts zeroed. Each pipeline is in it once, in the order of first use.
typedef struct pipeline_log {
    pipeline items[most_pipelines];
    size_t count;
    bool has[variant_count][layout_count][state_count];
} pipeline_log;

typedef struct pipeline_text {
    char text[48];
} pipeline_text;

// The macro that selects it in its shader.
const char *variant_name(shader_variant variant);
// Such as "WOOD plain opaque".
pipeline_text pipeline_name(pipeline pipeline);
// Whether it was new.
bool pipeline_log_add(pipeline_log *log, pipeline added);
// Adds each line that names a pipeline. Others are remarks, damage or another version's.
void pipeline_log_read(pipeline_log *log, const char *text);

#endif
