// A rope with no world, a few bodies that the test moves itself, and measurements of it.
#ifndef PALPA_TESTS_ROPE_RIG_H
#define PALPA_TESTS_ROPE_RIG_H

#include "support/testing.h"

enum {
    most_rig_bodies = 4,
    handle_key = 1 // the first body's
};
static const float rig_step_seconds = 1.0F / 90;

typedef struct rig {
    palpa_rope *rope;
    palpa_rope_state state;
    vec3 gravity;
    palpa_rope_body bodies[most_rig_bodies];
    vec3 velocities[most_rig_bodies]; // of those with mass, which fly freely
    uint32_t body_count;
    float time;
    float worst_stretch; // the largest error in its length so far, as a share
    int crack_count;
    float loudest_crack;
} rig;

static inline palpa_rope_desc whip_desc(vec3 start, vec3 direction)
{
    palpa_rope_desc desc;
    palpa_rope_desc_init(&desc, sizeof desc);
    desc.start = start;
    desc.direction = direction;
    return desc;
}

static inline rig rig_make(const palpa_rope_desc *desc)
{
    rig made = {.gravity = {0, -9.81F, 0}};
    assert_ok(palpa_rope_create(desc, &made.rope, NULL));
    assert_ok(palpa_rope_get_state(made.rope, &made.state, sizeof made.state, NULL));
    return made;
}

// Takes the shape, which may be null.
static inline palpa_rope_body *rig_add(rig *rig, palpa_shape *shape, vec3 position)
{
    palpa_rope_body *body = &rig->bodies[rig->body_count++];
    palpa_rope_body_init(body, sizeof *body);
    body->key = rig->body_count;
    body->shape = shape;
    body->from.position = body->to.position = position;
    return body;
}

// The first body is a handle at the rope's start.
static inline rig rig_make_held(const palpa_rope_desc *desc)
{
    rig made = rig_make(desc);
    rig_add(&made, NULL, desc->start);
    assert_ok(palpa_rope_tie(made.rope, 0, handle_key, vec3_zero, NULL));
    return made;
}

static inline void rig_free(rig *rig)
{
    palpa_rope_destroy(rig->rope);
    for (uint32_t i = 0; i < rig->body_count; i++)
        palpa_shape_release((palpa_shape *)rig->bodies[i].shape);
}

static inline vec3 rig_tip(const rig *rig)
{
    return rig->state.points[rig->state.point_count - 1];
}

static inline float rig_fastest(const rig *rig)
{
    float fastest = 0;
    for (uint32_t i = 0; i < rig->state.point_count; i++)
        fastest = fmaxf(fastest, vec3_length(rig->state.velocities[i]));
    return fastest;
}

// Each immovable body goes to its `to`.
static inline void rig_step(rig *rig)
{
    const float seconds = rig_step_seconds;
    for (uint32_t i = 0; i < rig->body_count; i++) {
        if (rig->bodies[i].mass == 0)
            continue;
        rig->velocities[i] = vec3_add_scaled(rig->velocities[i], rig->gravity, seconds);
        rig->bodies[i].to.position =
            vec3_add_scaled(rig->bodies[i].from.position, rig->velocities[i], seconds);
    }
    assert_ok(
        palpa_rope_step(rig->rope, seconds, rig->gravity, rig->bodies, rig->body_count, NULL));
    for (uint32_t i = 0; i < rig->body_count; i++) {
        palpa_rope_body *body = &rig->bodies[i];
        if (body->mass > 0) {
            rig->velocities[i] = vec3_add_scaled(rig->velocities[i], body->impulse, 1 / body->mass);
            body->to = body->moved_to;
        }
        body->from = body->to;
    }
    rig->time += seconds;
    assert_ok(palpa_rope_get_state(rig->rope, &rig->state, sizeof rig->state, NULL));
    float length = 0;
    for (uint32_t i = 1; i < rig->state.point_count; i++)
        length += vec3_distance(rig->state.points[i - 1], rig->state.points[i]);
    assert_true(isfinite(length));
    rig->worst_stretch = fmaxf(rig->worst_stretch, fabsf(length / rig->state.length - 1));
    rig->crack_count += rig->state.crack_speed > 0;
    rig->loudest_crack = fmaxf(rig->loudest_crack, rig->state.crack_speed);
}

static inline void rig_wait(rig *rig, float seconds)
{
    for (long steps = lroundf(seconds / rig_step_seconds); steps > 0; steps--)
        rig_step(rig);
}

#endif
