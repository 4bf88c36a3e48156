#include "faults/short_world.h"

#include "scenarios/harness/engine.h"

#include <stdio.h>

static trial only_trial;
static long things_in_engine;

static palpa_result count_addition(palpa_error *error)
{
    if (shortage_refuses()) {
        (void)snprintf(error->message, sizeof error->message, "the engine is out of memory");
        return PALPA_ERROR_MEMORY;
    }
    things_in_engine++;
    return PALPA_OK;
}

static palpa_result add_body(void *user, const palpa_port_body *body, palpa_handle *handle,
                             palpa_error *error)
{
    palpa_result result = count_addition(error);
    return result ? result : only_trial.port->add_body(user, body, handle, error);
}

static palpa_result add_drive(void *user, const palpa_handle *base, palpa_handle body,
                              palpa_handle *drive, palpa_error *error)
{
    palpa_result result = count_addition(error);
    return result ? result : only_trial.port->add_drive(user, base, body, drive, error);
}

static palpa_result add_tether(void *user, const palpa_handle *first, const palpa_handle *second,
                               const palpa_port_tether *setting, palpa_handle *tether,
                               palpa_error *error)
{
    palpa_result result = count_addition(error);
    return result ? result
                  : only_trial.port->add_tether(user, first, second, setting, tether, error);
}

#define COUNTED_REMOVAL(name)                                                                      \
    static void name(void *user, palpa_handle handle)                                              \
    {                                                                                              \
        things_in_engine--;                                                                        \
        only_trial.port->name(user, handle);                                                       \
    }
COUNTED_REMOVAL(remove_body)
COUNTED_REMOVAL(remove_drive)
COUNTED_REMOVAL(remove_tether)

static void allow_shortage(trial *t, palpa_result result)
{
    was_short(result, palpa_world_error(t->world));
}

int short_world_set_up(void **state)
{
    (void)state;
    only_trial.engine = engine_create(&only_trial.port);
    return 0;
}

int short_world_tear_down(void **state)
{
    (void)state;
    engine_destroy(only_trial.engine);
    return 0;
}

trial *short_world_start(bool from_the_start)
{
    trial *t = &only_trial;
    *t = (trial){.side = PALPA_RIGHT,
                 .engine = t->engine,
                 .port = t->port,
                 .radius_factor = 1,
                 .judge_step = allow_shortage};
    things_in_engine = 0;
    palpa_port port = *t->port;
    port.add_body = add_body;
    port.add_drive = add_drive;
    port.add_tether = add_tether;
    port.remove_body = remove_body;
    port.remove_drive = remove_drive;
    port.remove_tether = remove_tether;
    palpa_world_desc desc;
    palpa_world_desc_init(&desc, sizeof desc);
    desc.port = &port;
    desc.hooks = short_hooks;
    if (!from_the_start)
        shortage_pause();
    PERSIST(palpa_world_create(&desc, &t->world, &short_error))
        assert_null(t->world);
    short_world_add(t, PALPA_STATIC, make_box(3, 0.02F, 3), vec3_make(0, -0.01F, 0));
    if (!from_the_start) {
        t->cues[main_hand] = cue_pinching(vec3_make(0, 0.2F, 0), 0.07F);
        trial_step(t);
    }
    shortage_resume();
    return t;
}

void short_world_finish(trial *t)
{
    palpa_world_destroy(t->world);
    assert_int_equal(things_in_engine, 0);
}

palpa_body_id short_world_add(trial *t, palpa_motion_type type, palpa_shape *shape, vec3 position)
{
    palpa_body_desc desc;
    palpa_body_desc_init(&desc, sizeof desc);
    desc.type = type;
    desc.shape = shape;
    desc.motion.pose.position = position;
    palpa_body_id body;
    PERSIST_IN(t, palpa_world_add_body(t->world, &desc, &body));
    palpa_shape_release(shape);
    return body;
}

void short_world_pinch(trial *t, vec3 point, float gap)
{
    t->cues[main_hand] = cue_pinching(point, 0.07F);
    trial_glide(t, 0.25);
    trial_wait(t, 0.1);
    t->cues[main_hand].posture.pinch_gap = gap;
    trial_glide(t, 0.15);
    trial_wait(t, 0.05);
}

void short_world_move(trial *t, vec3 by)
{
    t->cues[main_hand].wrist.position = vec3_add(t->cues[main_hand].wrist.position, by);
    trial_glide(t, 0.25);
    trial_wait(t, 0.1);
}
