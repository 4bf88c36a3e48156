#include "workshop/stage_fixture.h"

#include "io/scene/scene_file.h"

static void expect_done(bool done, const palpa_error *error)
{
    if (!done)
        fail_msg("%s", error->message);
}

void theatre_open(theatre *theatre, const char *scene_text)
{
    *theatre = (struct theatre){0};
    palpa_error error;
    expect_done(scene_text ? scene_parse(scene_text, "scene", &theatre->scene, &error)
                           : scene_read(SCENE_FOLDER "/workshop.json", &theatre->scene, &error),
                &error);
    palpa_engine_desc desc;
    palpa_engine_desc_init(&desc, sizeof desc);
    desc.gravity = theatre->scene.gravity;
    expect_done(palpa_engine_create(&desc, &theatre->engine, &error) == PALPA_OK &&
                    stage_create(&theatre->scene, palpa_engine_port(theatre->engine), NULL, 90,
                                 &theatre->stage, &error),
                &error);
    theatre->now = stage_snapshot(theatre->stage);
}

void theatre_close(theatre *theatre)
{
    stage_destroy(theatre->stage);
    palpa_engine_destroy(theatre->engine);
    scene_free(&theatre->scene);
}

void theatre_step(theatre *theatre)
{
    palpa_error error;
    expect_done(stage_step(theatre->stage, &error), &error);
    theatre->now = stage_snapshot(theatre->stage);
    for (size_t index = 0; index < theatre->now->event_count; index++) {
        const palpa_event *event = &theatre->now->events[index].event;
        if ((int)event->kind >= event_kind_room)
            continue;
        theatre->event_counts[event->kind]++;
        theatre->last_events[event->kind] = *event;
    }
}

void theatre_run_until(theatre *theatre, double time)
{
    while (theatre->now->time < time - 1e-9)
        theatre_step(theatre);
}

const snapshot_body *theatre_body(const theatre *theatre, const char *name)
{
    const snapshot_body *body = snapshot_body_named(theatre->now, name);
    if (!body)
        fail_msg("no body is named \"%s\"", name);
    return body;
}

vec3 theatre_position(const theatre *theatre, const char *name)
{
    return theatre_body(theatre, name)->state.motion.pose.position;
}

bool theatre_rides(const theatre *theatre, size_t body)
{
    const scene *scene = &theatre->scene;
    for (size_t index = 0; index < scene->mechanism_count; index++)
        if (scene->mechanisms[index].body == body && scene->mechanisms[index].has_base)
            return theatre_rides(theatre, scene->mechanisms[index].base);
    return scene->bodies[body].path.count > 0;
}

void assert_stacked(const theatre *theatre, const char *upper, const char *lower)
{
    vec3 apart = vec3_sub(theatre_position(theatre, upper), theatre_position(theatre, lower));
    assert_near(apart.y, 0.04, 0.001);
    assert_at_most(hypotf(apart.x, apart.z), 0.008);
    assert_int_equal(theatre_body(theatre, upper)->state.held_by, 0);
    assert_at_most(vec3_length(theatre_body(theatre, upper)->state.motion.velocity), 0.005);
}
