#include "workshop/stage/stage_mechanisms.h"

#include "kit/support/failure.h"

#include <palpa/world.h>

#include <stdlib.h>

bool stage_mechanisms_build(stage_mechanisms *mechanisms, const props *props, palpa_error *error)
{
    const scene *scene = props->scene;
    mechanisms->props = props;
    mechanisms->ids = calloc(scene->mechanism_count + 1, sizeof *mechanisms->ids);
    mechanisms->shown = calloc(scene->mechanism_count + 1, sizeof *mechanisms->shown);
    if (!mechanisms->ids || !mechanisms->shown)
        return OUT_OF_MEMORY(error);
    for (size_t index = 0; index < scene->mechanism_count; index++) {
        const scene_mechanism *source = &scene->mechanisms[index];
        palpa_mechanism_desc desc = source->desc;
        desc.body = props_current(props, source->body);
        if (source->has_base)
            desc.base = props_current(props, source->base);
        if (palpa_world_add_mechanism(props->world, &desc, &mechanisms->ids[index]) != PALPA_OK)
            return FAILURE(error, "mechanism \"%s\": %s", source->name,
                           palpa_world_error(props->world));
    }
    return true;
}

void stage_mechanisms_free(stage_mechanisms *mechanisms)
{
    free(mechanisms->ids);
    free(mechanisms->shown);
}

void stage_mechanisms_describe(stage_mechanisms *mechanisms, snapshot *now, snapshot_event *events)
{
    const scene *scene = mechanisms->props->scene;
    now->mechanisms = mechanisms->shown;
    now->mechanism_count = 0;
    for (size_t index = 0; index < scene->mechanism_count; index++) {
        snapshot_mechanism *shown = &mechanisms->shown[now->mechanism_count];
        palpa_mechanism_id id = mechanisms->ids[index];
        shown->name = scene->mechanisms[index].name;
        now->mechanism_count +=
            palpa_world_get_mechanism(mechanisms->props->world, id, &shown->state,
                                      sizeof shown->state) == PALPA_OK;
        for (snapshot_event *named = events; named < events + now->event_count; named++)
            if (named->event.mechanism.value == id.value)
                named->mechanism = &scene->mechanisms[index];
    }
}
