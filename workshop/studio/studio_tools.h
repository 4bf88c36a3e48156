// What each of the studio's tools does to clay, and how a hand works one.
//
// A tool's body works at its origin, and points along -Z. The first part of a solid tool's shape is
// its head, which is what is resized.
#ifndef PALPA_WORKSHOP_STUDIO_STUDIO_TOOLS_H
#define PALPA_WORKSHOP_STUDIO_STUDIO_TOOLS_H

#include "workshop/studio/studio.h"

static inline bool tool_is_solid(studio_tool tool)
{
    return tool <= tool_knife;
}

static inline bool tool_adds_clay(studio_tool tool)
{
    return tool == tool_lump || tool == tool_coil;
}

const char *studio_tool_name(studio_tool tool);
// How far it reaches from its point, in metres.
float studio_tool_radius(const studio *studio, studio_tool tool);
// A solid tool's head at the present size, in the tool's frame; null if memory runs out.
palpa_shape *studio_make_head(const studio *studio, studio_tool tool);
void studio_resize(studio *studio, float factor);

// One step's work by a brush. `travel` is for dragging.
void studio_dab(studio *studio, studio_tool tool, palpa_vec3 point, palpa_vec3 travel,
                float seconds);
// A sausage in the present colour: onto the piece that its start touches, or else loose.
void studio_add_clay(studio *studio, palpa_vec3 start, palpa_vec3 end, float radius);
// Lays a coil on from `*last`, once `point` is far enough from there.
void studio_lay_coil(studio *studio, palpa_vec3 *last, palpa_vec3 point);

// For a hand, or for the pointer if `side` is PALPA_SIDE_COUNT.
void studio_take_tool(studio *studio, studio_tool tool, palpa_side side);
void studio_put_tool_back(studio *studio, palpa_side side);
// Works whichever tool the hand of that number holds, for one step. True if that changed the clay.
bool studio_hold_tool(studio *studio, size_t number, float seconds);

#endif
