// How a layout's entry names the thing that it is for.
#ifndef PALPA_WORKSHOP_SAVING_LAYOUT_NAMES_H
#define PALPA_WORKSHOP_SAVING_LAYOUT_NAMES_H

#include "workshop/saving/layout.h"
#include "workshop/studio/stock.h"

// A scene may be edited, and its things moved this far, without losing what was saved of them.
static const float layout_leeway_metres = 0.5F;

// The hash is 64-bit FNV-1a.
static inline layout_entry layout_entry_for(layout_kind kind, const char *name, palpa_vec3 start)
{
    uint64_t hash = 0xCBF29CE484222325U;
    for (; *name; name++)
        hash = (hash ^ (unsigned char)*name) * 0x100000001B3U;
    return (layout_entry){
        .kind = kind, .name = hash, .start = start, .pose = pose_make(start, quat_identity)};
}

static inline bool layout_entry_fits(const layout_entry *entry, const layout_entry *like)
{
    return entry->kind == like->kind && entry->name == like->name &&
           vec3_distance(entry->start, like->start) < layout_leeway_metres;
}

static inline layout_entry body_entry(const scene_body *body)
{
    return layout_entry_for(layout_body, body->name, body->desc.motion.pose.position);
}

static inline layout_entry scaffold_entry(const scene_scaffold *scaffold)
{
    return layout_entry_for(layout_scaffold, scaffold->name, scaffold->desc.pose.position);
}

static inline layout_entry mechanism_entry(const scene *scene, size_t index)
{
    const scene_mechanism *mechanism = &scene->mechanisms[index];
    return layout_entry_for(layout_mechanism, mechanism->name,
                            scene->bodies[mechanism->body].desc.motion.pose.position);
}

static inline layout_entry lump_entry(const scene_material *material)
{
    return layout_entry_for(layout_lump, material->name, material->desc.motion.pose.position);
}

static inline layout_entry rope_entry(const scene_rope *rope)
{
    return layout_entry_for(layout_rope, rope->name, rope->desc.start);
}

static inline layout_entry last_worked_entry(palpa_substance_kind kind)
{
    return layout_entry_for(layout_last_worked, substance_name(kind), vec3_zero);
}

static inline layout_entry entry_as(layout_entry entry, layout_kind kind)
{
    entry.kind = kind;
    return entry;
}

#endif
