#include "workshop/studio/clay_trial.h"

#include <palpa/material.h>
#include <palpa/vector_math.h>

#include <stdlib.h>

static const float step_seconds = 1.0F / 90;
static const float ball_share = 0.15F;
static const float lap_share = 0.25F;
static const float ball_metres_a_second = 0.2F;
// As if it had been pressed down, so that it is ploughed and not shoved along.
static const float table_friction = 6;

enum {
    table,
    ball,
    cube,
    shape_count
};

struct clay_trial {
    palpa_material *material;
    palpa_shape *shapes[shape_count];
    float side;
    int step;
};

static bool make_shape(palpa_shape_kind kind, vec3 size, palpa_shape **shape)
{
    palpa_shape_desc desc;
    palpa_shape_desc_init(&desc, sizeof desc);
    desc.kind = kind;
    desc.box_size = size;
    desc.radius = size.x;
    return palpa_shape_create(&desc, shape, NULL) == PALPA_OK;
}

static bool build(clay_trial *trial, float spacing)
{
    float side = trial->side;
    palpa_material_desc desc;
    palpa_material_desc_init(&desc, sizeof desc);
    if (!make_shape(PALPA_SHAPE_BOX, vec3_make(2, 0.04F, 2), &trial->shapes[table]) ||
        !make_shape(PALPA_SHAPE_SPHERE, vec3_make(ball_share * side, 0, 0), &trial->shapes[ball]) ||
        !make_shape(PALPA_SHAPE_BOX, vec3_make(side, side, side), &trial->shapes[cube]) ||
        palpa_material_create(&desc, &trial->material, NULL) != PALPA_OK)
        return false;
    palpa_substance substance;
    palpa_substance_init(&substance, sizeof substance, PALPA_SOFT_CLAY);
    substance.sleeps = false;
    palpa_lump_desc lump;
    palpa_lump_desc_init(&lump, sizeof lump);
    lump.shape = trial->shapes[cube];
    lump.motion.pose.position.y = side / 2;
    lump.spacing = spacing;
    lump.substance = &substance;
    return palpa_material_add_lump(trial->material, &lump, NULL, NULL) == PALPA_OK;
}

clay_trial *clay_trial_create(float side, float spacing)
{
    clay_trial *trial = calloc(1, sizeof *trial);
    if (!trial)
        return NULL;
    trial->side = side;
    if (build(trial, spacing))
        return trial;
    clay_trial_destroy(trial);
    return NULL;
}

void clay_trial_destroy(clay_trial *trial)
{
    if (!trial)
        return;
    palpa_material_destroy(trial->material);
    for (int shape = 0; shape < shape_count; shape++)
        palpa_shape_release(trial->shapes[shape]);
    free(trial);
}

static vec3 ball_at(float side, int step)
{
    float time = (float)step * step_seconds;
    float lap = lap_share * side;
    float angle = ball_metres_a_second * time / lap;
    return vec3_make(lap * cosf(angle), side * (1 + ball_share * (1 + cosf(4 * time)) / 2),
                     lap * sinf(angle));
}

uint32_t clay_trial_step(clay_trial *trial)
{
    palpa_material_body bodies[2];
    for (int body = table; body <= ball; body++) {
        palpa_material_body_init(&bodies[body], sizeof *bodies);
        bodies[body].shape = trial->shapes[body];
    }
    bodies[table].from.position.y = bodies[table].to.position.y = -0.02F;
    bodies[table].friction = table_friction;
    bodies[ball].from.position = ball_at(trial->side, trial->step);
    bodies[ball].to.position = ball_at(trial->side, ++trial->step);
    palpa_piece_state piece;
    bool done =
        palpa_material_step(trial->material, step_seconds, vec3_make(0, -9.81F, 0), bodies, 2,
                            NULL) == PALPA_OK &&
        palpa_material_get_piece(trial->material, 0, &piece, sizeof piece, NULL) == PALPA_OK;
    return done ? piece.particle_count : 0;
}
