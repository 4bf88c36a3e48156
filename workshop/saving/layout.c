// A layout's entries: their saved form, and finding and comparing them.
#include "workshop/saving/layout.h"

#include "common/array.h"
#include "workshop/saving/layout_names.h"

#include <string.h>

_Static_assert(sizeof(layout_entry) == 80, "this size is in saved files");
static const char signature[8] = {'P', 'A', 'L', 'P', 'A', 'R', 'O', 'M'};

static const float settling_metres = 0.003F;
static const float settling_radians = 0.05F;
static const float unnoticed_celsius = 5;
static const float farthest_metres = 1e6F;
static const float fastest = 500; // metres or radians a second

bool layout_add(layout *layout, layout_entry entry)
{
    if (!ARRAY_RESERVE(layout->entries, layout->capacity, layout->count + 1))
        return false;
    layout->entries[layout->count++] = entry;
    return true;
}

void layout_free(layout *layout)
{
    free(layout->entries);
    *layout = (struct layout){0};
}

static bool is_sound(const layout_entry *entry)
{
    bool has_velocity = entry->kind == layout_motion || entry->kind == layout_piece_motion;
    return (!has_velocity || (vec3_length(entry->velocity) < fastest &&
                              vec3_length(entry->pose.position) < fastest)) &&
           pose_is_usable(entry->pose) && vec3_max_abs(entry->pose.position) < farthest_metres &&
           vec3_is_finite(entry->start) && isfinite(entry->value);
}

bool layout_read(layout *layout, const void *note, size_t size)
{
    layout->count = 0;
    if (size < sizeof signature || memcmp(note, signature, sizeof signature) != 0)
        return true;
    for (size_t at = sizeof signature; size - at >= sizeof(layout_entry);
         at += sizeof(layout_entry)) {
        layout_entry entry;
        memcpy(&entry, (const char *)note + at, sizeof entry);
        if (is_sound(&entry) && !layout_add(layout, entry))
            return false;
    }
    return true;
}

void *layout_write(const layout *layout, size_t *size)
{
    *size = sizeof signature + layout->count * sizeof(layout_entry);
    char *note = malloc(*size);
    if (note)
        memcpy(note, signature, sizeof signature);
    if (note && layout->count)
        memcpy(note + sizeof signature, layout->entries, *size - sizeof signature);
    return note;
}

static bool has_moved(palpa_pose from, palpa_pose to)
{
    return vec3_distance(from.position, to.position) > settling_metres ||
           quat_angle_between(from.rotation, to.rotation) > settling_radians;
}

static bool has_changed(const layout_entry *now, const layout_entry *before)
{
    float unnoticed = now->kind == layout_piece ? unnoticed_celsius : settling_metres;
    return now->kind != before->kind || now->name != before->name || now->id != before->id ||
           now->flags != before->flags || has_moved(before->pose, now->pose) ||
           fabsf(now->value - before->value) > unnoticed ||
           (now->kind != layout_rope_point &&
            memcmp(&now->cells, &before->cells, sizeof now->cells) != 0);
}

// From `*index` on, which it moves past the entry.
static const layout_entry *next_of(const layout *layout, unsigned kinds, size_t *index)
{
    while (*index < layout->count)
        if (kinds >> layout->entries[(*index)++].kind & 1U)
            return &layout->entries[*index - 1];
    return NULL;
}

const layout_entry *layout_find_change(const layout *now, const layout *before, unsigned kinds)
{
    kinds &= ~(1U << layout_motion | 1U << layout_piece_motion);
    for (size_t at = 0, at_before = 0;;) {
        const layout_entry *entry = next_of(now, kinds, &at);
        const layout_entry *old = next_of(before, kinds, &at_before);
        if (!entry || !old || has_changed(entry, old))
            return entry ? entry : old;
    }
}

bool layout_entry_matters(const layout_entry *entry, const scene *scene)
{
    if (entry->kind == layout_body)
        return entry->flags || has_moved(scene->bodies[entry->id].desc.motion.pose, entry->pose);
    return entry->kind != layout_piece &&
           (entry->kind != layout_mechanism || entry->value != 0 || entry->flags);
}

const layout_entry *layout_stand_of(const layout *layout, palpa_substance_kind kind)
{
    for (size_t index = 0; index < layout->count; index++)
        if (layout->entries[index].kind == layout_stand && layout->entries[index].id == kind)
            return &layout->entries[index];
    return NULL;
}

layout_entry layout_station_entry(const scene_station *station)
{
    return layout_entry_for(layout_station, station->name, station->spot.position);
}

static const layout_entry *find(const layout *layout, layout_entry like)
{
    for (size_t index = 0; index < layout->count; index++)
        if (layout_entry_fits(&layout->entries[index], &like))
            return &layout->entries[index];
    return NULL;
}

const scene_station *layout_station_in(const layout *layout, const scene *scene)
{
    for (size_t index = 0; index < scene->station_count; index++)
        if (find(layout, layout_station_entry(&scene->stations[index])))
            return &scene->stations[index];
    return NULL;
}

const layout_entry *layout_last_worked_of(const layout *layout, palpa_substance_kind kind)
{
    return find(layout, last_worked_entry(kind));
}

const layout_entry *layout_body_of(const layout *layout, const scene_body *body)
{
    return find(layout, layout_entry_for(layout_body, body->name, body->desc.motion.pose.position));
}
