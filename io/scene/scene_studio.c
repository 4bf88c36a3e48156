#include "io/scene/scene_studio.h"

static const char *const studio_keys[] = {"turntable", "armature", "tools", NULL};
// In the order of studio_tool. Dragging is for a pointer alone, so it has no body.
static const char *const tool_keys[] = {"ball", "block", "roller", "knife",  "smoother", "brush",
                                        "lump", "coil",  "remove", "freeze", "thaw",     NULL};

static bool read_turntable(json_place place, json_t *names, scene *into)
{
    size_t body = 0;
    if (!place_named(place, "body", names, &body))
        return false;
    for (size_t index = 0; index < into->mechanism_count; index++)
        if (into->mechanisms[index].body == body &&
            into->mechanisms[index].desc.kind == PALPA_DIAL) {
            into->studio.turntable = index;
            return true;
        }
    return place_expected(place, "the body of a dial");
}

static bool read_tool(json_place place, json_t *names, scene *into, studio_tool tool)
{
    scene_studio *studio = &into->studio;
    studio->has_tool[tool] = place.value != NULL;
    if (!place.value)
        return true;
    if (!place_named(place, "body", names, &studio->tools[tool]))
        return false;
    for (studio_tool other = 0; other < tool; other++)
        if (studio->has_tool[other] && studio->tools[other] == studio->tools[tool])
            return place_expected(place, "a body that is no other tool");
    const scene_body *body = &into->bodies[studio->tools[tool]];
    palpa_shape_desc shape;
    palpa_shape_describe(body->desc.shape, &shape, sizeof shape);
    if (body->desc.type != PALPA_DYNAMIC || shape.kind != PALPA_SHAPE_COMPOUND)
        return place_expected(place, "a dynamic body whose shape is a compound");
    palpa_shape_describe(shape.parts[0].shape, &shape, sizeof shape);
    return shape.kind <= PALPA_SHAPE_CYLINDER ||
           place_expected(place, "a body whose first part is a sphere, box, capsule or cylinder");
}

bool scene_read_studio(json_place place, json_t *names, scene *into)
{
    if (!place.value)
        return true;
    into->studio = (scene_studio){.exists = true, .is_armature = true};
    json_place tools = place_key(place, "tools");
    bool done = place_object(place, studio_keys) && place_require(place, "turntable") &&
                read_turntable(place_key(place, "turntable"), names, into) &&
                place_bool(place_key(place, "armature"), &into->studio.is_armature) &&
                place_object(tools, tool_keys);
    for (studio_tool tool = 0; done && tool_keys[tool]; tool++)
        done = read_tool(place_key(tools, tool_keys[tool]), names, into, tool);
    return done;
}
