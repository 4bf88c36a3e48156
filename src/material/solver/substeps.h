// The substeps of one stride: cells, contacts and rigid movers, advanced together.
#ifndef PALPA_SRC_MATERIAL_SOLVER_SUBSTEPS_H
#define PALPA_SRC_MATERIAL_SOLVER_SUBSTEPS_H

#include "material/contact/contacts.h"
#include "material/contact/holds.h"

typedef struct substeps {
    thread_pool *thread_pool;
    const kernels *kernels;
    actor *actors;
    uint32_t actor_count;
    tools *tools;
    pairs *pairs;
    contacts *contacts;
    holds *holds;
    vec3 gravity;

    float seconds; // of one
    bool is_upper;
    uint32_t item_count;
} substeps;

// Fill in all but the last three fields.
void substeps_run(substeps *substeps, float stride_seconds);

#endif
