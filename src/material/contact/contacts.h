// A stride's touches, packed for the kernels, and what is remembered of them for the next.
#ifndef PALPA_SRC_MATERIAL_CONTACT_CONTACTS_H
#define PALPA_SRC_MATERIAL_CONTACT_CONTACTS_H

#include "material/contact/pairs.h"

// Batches of one pair, few enough for one thread's turn.
typedef struct batch_group {
    pair *pair;
    uint32_t first_batch, batch_count;
    bool has_cells;
    uint32_t slab; // that one of those cells is in
    uint32_t item; // of the substeps' work
    contact_sums sums;
    char padding[64]; // so that two threads do not write one cache line
} batch_group;

// One component of a contact's force, on one face.
typedef struct push {
    uint32_t source;   // the index of that component among the batches' floats
    uint32_t velocity; // the index of the face's velocity among the zone's values
    float response;    // metres a second, for each newton second
} push;

// A slab of a zone, with the pushes on the faces that it owns.
typedef struct slab {
    const zone *zone;
    uint32_t index;
    uint32_t first_push, push_count;
} slab;

typedef struct warm_start {
    vec3 spring;
    float settled_newtons; // what it bore when its clay was last awake
    float gap;             // of a pair, the mean of those that touch
    float stiffness;       // that gave it that gap
} warm_start;

typedef struct warm_start_cache {
    map number_by_key;
    warm_start *items;
    uint32_t count, capacity;
} warm_start_cache;

// Zero it, then call contacts_init.
typedef struct contacts {
    const palpa_hooks *hooks;
    contact_batch *batches;
    batch_group *batch_groups;
    slab *slabs;
    push *pushes;
    uint32_t batch_count, batch_group_count, slab_count;
    uint32_t batch_capacity, batch_group_capacity, slab_capacity, push_capacity;
    warm_start_cache remembered;
} contacts;

void contacts_init(contacts *contacts, const palpa_hooks *hooks);
void contacts_free(contacts *contacts);

// The actors' zones must be loaded.
palpa_result contacts_pack(contacts *contacts, pairs *pairs, actor *actors, uint32_t actor_count,
                           float seconds, palpa_error *error);
// Also wakes sleeping clay whose load has changed enough to matter.
palpa_result contacts_remember(contacts *contacts, pairs *pairs, palpa_error *error);

#endif
