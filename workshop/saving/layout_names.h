// How a layout's entry names the thing that it is for.
#ifndef PALPA_WORKSHOP_SAVING_LAYOUT_NAMES_H
#define PALPA_WORKSHOP_SAVING_LAYOUT_NAMES_H

#include "workshop/saving/layout.h"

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

#endif
