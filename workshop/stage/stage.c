#include "workshop/stage/stage.h"

#include "common/array.h"
#include "common/failure.h"
#include "workshop/draw/character.h"
#include "workshop/model/path.h"
#include "workshop/stage/left_in_air.h"
#include "workshop/stage/props.h"
#include "workshop/stage/stage_clamps.h"
#include "workshop/stage/stage_gates.h"
#include "workshop/stage/stage_materials.h"
#include "workshop/stage/stage_mechanisms.h"
#include "workshop/stage/stage_motors.h"
#include "workshop/stage/stage_players.h"
#include "workshop/stage/stage_reset.h"
#include "workshop/stage/stage_ropes.h"
#include "workshop/stage/stage_scaffolds.h"
#include "workshop/stage/strays.h"
#include "workshop/studio/studio.h"

#include <palpa/vector_math.h>

#include <string.h>

static const uint64_t steps_between_searches = 16; // for strays

struct stage {
    const scene *scene;
    palpa_port port;
    palpa_world *world;
    double rate;
    uint64_t steps_taken;
    props props;
    stage_mechanisms mechanisms;
    stage_scaffolds scaffolds;
    stage_players players;
    stage_ropes ropes;
    stage_materials materials;
    stage_clamps clamps;
    studio studio;
    work work;
    float stray_depth;
    size_t actions_done;

    snapshot snapshot;
    snapshot_body *bodies;
    snapshot_event *events;
    size_t body_capacity, event_capacity;
    bool shows_lines;
    palpa_debug_line *lines;
    size_t line_capacity;
};

static bool succeeded(const stage *stage, palpa_result result, palpa_error *error)
{
    return result == PALPA_OK || FAILURE(error, "%s", palpa_world_error(stage->world));
}

static bool make_room_for_snapshot(stage *stage, palpa_error *error)
{
    size_t parts = stage->scene->scaffold_count * PALPA_SCAFFOLD_PART_COUNT;
    return ARRAY_RESERVE(stage->bodies, stage->body_capacity, stage->props.count + parts) ||
           OUT_OF_MEMORY(error);
}

static bool set_up_work(stage *stage, palpa_error *error)
{
    if (stage_studio(stage))
        studio_build(&stage->studio, &stage->props, &stage->work,
                     stage->mechanisms.ids[stage->scene->studio.turntable]);
    stage->stray_depth = strays_depth(stage->scene);
    return work_start(&stage->work, stage->scene, palpa_world_material(stage->world), error);
}

static bool set_up(stage *stage, palpa_error *error)
{
    stage->snapshot.world = stage->world;
    stage->props = (props){.scene = stage->scene, .world = stage->world};
    return stage_players_build(&stage->players, &stage->props, error) &&
           props_build(&stage->props, error) &&
           stage_mechanisms_build(&stage->mechanisms, &stage->props, error) &&
           stage_scaffolds_build(&stage->scaffolds, &stage->props, error) &&
           stage_ropes_build(&stage->ropes, &stage->props, error) &&
           stage_materials_build(&stage->materials, &stage->props, error) &&
           stage_clamps_build(&stage->clamps, &stage->mechanisms, error) &&
           set_up_work(stage, error) && stage_players_set_up_hands(&stage->players, error) &&
           make_room_for_snapshot(stage, error);
}

bool stage_create(const scene *scene, const palpa_port *port, const palpa_hooks *hooks, double rate,
                  stage **made, palpa_error *error)
{
    return stage_create_threaded(scene, port, hooks, rate, 1, made, error);
}

bool stage_create_threaded(const scene *scene, const palpa_port *port, const palpa_hooks *hooks,
                           double rate, uint32_t thread_count, stage **made, palpa_error *error)
{
    stage *stage = *made = calloc(1, sizeof *stage);
    if (!stage)
        return OUT_OF_MEMORY(error);
    stage->scene = stage->snapshot.scene = scene;
    stage->rate = rate;
    palpa_world_desc desc;
    palpa_world_desc_init(&desc, sizeof desc);
    desc.port = port;
    desc.hooks = hooks;
    desc.thread_count = thread_count;
    desc.step_seconds = 1 / rate;
    // Enough for every body to land on several others in one step.
    desc.event_capacity += 4 * (uint32_t)scene->body_count;
    if (palpa_world_create(&desc, &stage->world, error) == PALPA_OK && set_up(stage, error)) {
        stage->port = *port;
        return true;
    }
    stage_destroy(stage);
    *made = NULL;
    return false;
}

void stage_destroy(stage *stage)
{
    if (!stage)
        return;
    studio_free(&stage->studio);
    work_free(&stage->work);
    palpa_world_destroy(stage->world);
    props_free(&stage->props);
    stage_mechanisms_free(&stage->mechanisms);
    stage_scaffolds_free(&stage->scaffolds);
    free(stage->bodies);
    free(stage->events);
    free(stage->lines);
    stage_players_free(&stage->players);
    stage_ropes_free(&stage->ropes);
    stage_materials_free(&stage->materials);
    stage_clamps_free(&stage->clamps);
    free(stage);
}

palpa_world *stage_world(const stage *stage)
{
    return stage->world;
}

const scene *stage_scene(const stage *stage)
{
    return stage->scene;
}

studio *stage_studio(stage *stage)
{
    return stage->scene->studio.exists ? &stage->studio : NULL;
}

work *stage_work(stage *stage)
{
    return &stage->work;
}

palpa_body_id stage_body(const stage *stage, size_t body)
{
    return props_current(&stage->props, body);
}

bool stage_wear(stage *stage, const character *character, palpa_error *error)
{
    stage->snapshot.character = character;
    palpa_result result = PALPA_OK;
    for (palpa_side side = 0; result == PALPA_OK && side < PALPA_SIDE_COUNT; side++)
        result = palpa_world_set_hand_proportions(stage->world, side,
                                                  character_proportions(character, side));
    return succeeded(stage, result, error);
}

void stage_play(stage *stage, size_t hand, const palpa_hand_sample *samples, size_t count)
{
    stage->players.hands[hand] = (playback){.samples = samples, .count = count};
}

void stage_roll_ropes(stage *stage)
{
    stage_ropes_toggle(&stage->ropes);
}

bool stage_holds_rope(const stage *stage)
{
    return stage_ropes_any_is_held(&stage->ropes);
}

void stage_toggle_clamp(stage *stage, size_t clamp)
{
    stage_clamps_toggle(&stage->clamps, clamp);
}

stage_parts stage_parts_of(stage *stage)
{
    return (stage_parts){&stage->props,     &stage->mechanisms,  &stage->scaffolds, &stage->ropes,
                         &stage->materials, stage_studio(stage), &stage->work};
}

bool stage_shatter(stage *stage, size_t body, uint32_t seed, const palpa_motion *const *motions,
                   palpa_error *error)
{
    return props_shatter(&stage->props, body, seed, motions, error) &&
           make_room_for_snapshot(stage, error);
}

bool stage_put_back(stage *stage, size_t body, palpa_error *error)
{
    return reset_body(stage_parts_of(stage), body, error);
}

bool stage_reset(stage *stage, const scene_station *station, palpa_error *error)
{
    return reset_station(stage_parts_of(stage), station, error);
}

// One that repeats has no end to wait for.
static double path_end(const scene_path *path)
{
    return path->count && !path->repeats ? path->points[path->count - 1].time : 0;
}

double stage_duration(const stage *stage)
{
    const scene *scene = stage->scene;
    double end = 0;
    for (size_t index = 0; index < scene_player_count(scene); index++)
        end = fmax(end, path_end(&scene_player_at(scene, index)->path));
    for (size_t index = 0; index < scene->body_count; index++)
        end = fmax(end, path_end(&scene->bodies[index].path));
    // Rounded up to a step, or the last action might never happen.
    if (scene->action_count) {
        double last = scene->actions[scene->action_count - 1].time - stage_rounding_seconds;
        end = fmax(end, fmax(1, ceil(last * stage->rate)) / stage->rate);
    }
    for (const playback *hand = stage->players.hands; hand < stage->players.hands + most_hands;
         hand++)
        if (hand->count)
            end = fmax(end, hand->samples[hand->count - 1].time);
    return end;
}

double stage_next_time(const stage *stage)
{
    return (double)(stage->steps_taken + 1) / stage->rate;
}

double stage_pace(const stage *stage, double start, double seconds)
{
    double shown_already = ((double)stage->steps_taken - 0.5) / stage->rate;
    return fmin(start + seconds,
                fmax(start + palpa_world_pace(stage->world, seconds), shown_already));
}

palpa_result stage_teleport(stage *stage, palpa_pose origin, float scale)
{
    return stage_players_teleport(&stage->players, 0, origin, scale);
}

static palpa_result act(stage *stage, const scene_action *action)
{
    if (action->is_on_scaffold)
        return stage_scaffolds_act(&stage->scaffolds, action);
    if (action_is_on_rope(action))
        return stage_ropes_act(&stage->ropes, action);
    switch (action->kind) {
    case action_remove:
        props_remove(&stage->props, action->body);
        return PALPA_OK;
    case action_remove_material:
        stage_materials_remove(&stage->materials, action->material);
        return PALPA_OK;
    case action_set:
    case action_lock:
    case action_unlock:
    case action_limit:
        return stage_mechanisms_act(&stage->mechanisms, action);
    default:
        return stage_players_act(&stage->players, action);
    }
}

static bool do_actions(stage *stage, double time, palpa_error *error)
{
    const scene *scene = stage->scene;
    while (stage->actions_done < scene->action_count &&
           scene->actions[stage->actions_done].time <= time + stage_rounding_seconds) {
        const scene_action *action = &scene->actions[stage->actions_done++];
        if (act(stage, action) != PALPA_OK)
            return FAILURE(error, "actions: the one at time %g: %s", action->time,
                           palpa_world_error(stage->world));
    }
    return true;
}

static bool follow_paths(stage *stage, double time, palpa_error *error)
{
    const scene *scene = stage->scene;
    palpa_result result = stage_players_follow_paths(&stage->players, time);
    for (size_t index = 0; result == PALPA_OK && index < scene->body_count; index++) {
        const prop *prop = &stage->props.items[index];
        const scene_path *path = &scene->bodies[index].path;
        if (path->count && prop->present)
            result = palpa_world_move_body(stage->world, prop->id, pose_on_path(path, time),
                                           1 / stage->rate);
    }
    return succeeded(stage, result, error);
}

static bool take_events(stage *stage, palpa_error *error)
{
    size_t *count = &stage->snapshot.event_count;
    *count = 0;
    for (palpa_event event; palpa_world_next_event(stage->world, &event, sizeof event);) {
        if (!ARRAY_RESERVE(stage->events, stage->event_capacity, *count + 1))
            return OUT_OF_MEMORY(error);
        stage->events[(*count)++] = (snapshot_event){.event = event};
        stage_materials_note(&stage->materials, &event);
        work_note_event(&stage->work, &event);
        if (event.kind == PALPA_EVENT_BREAK &&
            !(props_break(&stage->props, &event, error) && make_room_for_snapshot(stage, error)))
            return false;
    }
    return true;
}

static bool step_world(stage *stage, double time, palpa_error *error)
{
    left_in_air_hold(&stage->props, &stage->mechanisms, &stage->port, (float)(1 / stage->rate));
    palpa_result result = palpa_world_step(stage->world, time, 1 / stage->rate);
    left_in_air_release(&stage->props, &stage->port);
    return succeeded(stage, result, error);
}

void stage_leave_held_in_air(stage *stage)
{
    left_in_air_take_from_hands(&stage->props, &stage->mechanisms);
}

bool stage_step(stage *stage, palpa_error *error)
{
    double time = stage_next_time(stage);
    stage_gates_move(&stage->mechanisms, 1 / stage->rate);
    stage_motors_move(&stage->mechanisms, (float)(1 / stage->rate));
    stage->steps_taken++;
    stage->snapshot.time = time;
    stage_scaffolds_follow_palms(&stage->scaffolds);
    stage_ropes_follow_gestures(&stage->ropes, 1 / stage->rate);
    if (!stage_clamps_step(&stage->clamps, (float)(1 / stage->rate), error))
        return false;
    float seconds = (float)(1 / stage->rate);
    work_step(&stage->work, stage_studio(stage) && studio_step(&stage->studio, seconds), seconds);
    if (stage->steps_taken % steps_between_searches == 0 &&
        !strays_bring_back(stage, stage->stray_depth, error))
        return false;
    return do_actions(stage, time, error) && follow_paths(stage, time, error) &&
           stage_players_play_samples(&stage->players, time, error) &&
           step_world(stage, time, error) && take_events(stage, error);
}

// What the stage knows that its world does not.
static void pass_own(stage *stage, tape *tape)
{
    const scene *scene = stage->scene;
    double time = stage->snapshot.time;
    TAPE_PASS(tape, time);
    stage->snapshot.time = time;
    stage->steps_taken = (uint64_t)ceil((time - stage_rounding_seconds) * stage->rate);
    props_pass(&stage->props, tape);
    stage_scaffolds_pass(&stage->scaffolds, tape);
    tape_pass(tape, stage->mechanisms.ids, scene->mechanism_count * sizeof(palpa_mechanism_id));
    tape_pass(tape, stage->ropes.ids, scene->rope_count * sizeof(palpa_rope_id));
    tape_pass(tape, stage->clamps.shown, scene->clamp_count * sizeof(snapshot_clamp));
    tape_pass(tape, stage->clamps.jawed, scene->clamp_count * sizeof(palpa_body_id));
    for (size_t index = 0; index < scene->material_count; index++)
        TAPE_PASS(tape, stage->materials.shown[index].lump);
    TAPE_PASS(tape, stage->players.path_frames);
}

bool stage_save(stage *stage, void **bytes, size_t *size, palpa_error *error)
{
    tape tape = {0};
    size_t world_size = 0;
    palpa_result result = palpa_world_save(stage->world, NULL, 0, &world_size);
    TAPE_PASS(&tape, world_size);
    void *image = tape_take(&tape, world_size);
    if (image && result == PALPA_OK)
        result = palpa_world_save(stage->world, image, world_size, &world_size);
    pass_own(stage, &tape);
    *bytes = tape.bytes;
    *size = tape.at;
    return succeeded(stage, result, error) && (!tape.has_failed || OUT_OF_MEMORY(error));
}

bool stage_restore(stage *stage, const void *bytes, size_t size, palpa_error *error)
{
    tape tape = {.bytes = (char *)bytes, .size = size, .is_reading = true};
    size_t world_size = 0;
    TAPE_PASS(&tape, world_size);
    const void *image = tape_take(&tape, world_size);
    if (!succeeded(stage, palpa_world_restore(stage->world, image, world_size), error))
        return false;
    pass_own(stage, &tape);
    if (tape.has_failed || tape.at != size)
        // NOLINTNEXTLINE(clang-analyzer-unix.Malloc): a tape that is being read allocates nothing
        return FAILURE(error, "it is of another scene, or memory ran out");
    studio_free(&stage->studio);
    stage->studio = (studio){0};
    return make_room_for_snapshot(stage, error) && set_up_work(stage, error);
}

bool stage_toggle_lines(stage *stage)
{
    return stage->shows_lines = !stage->shows_lines;
}

static void list_lines(stage *stage)
{
    uint32_t count =
        stage->shows_lines
            ? palpa_world_list_debug_lines(stage->world, PALPA_ALL_DEBUG_KINDS, NULL, 0)
            : 0;
    if (count && ARRAY_RESERVE(stage->lines, stage->line_capacity, count))
        palpa_world_list_debug_lines(stage->world, PALPA_ALL_DEBUG_KINDS, stage->lines, count);
    stage->snapshot.debug_lines = stage->lines;
    stage->snapshot.debug_line_count = count <= stage->line_capacity ? count : 0;
}

const char *stage_keep_grip(stage *stage, palpa_side side)
{
    return props_keep_grip(&stage->props, side);
}

const snapshot *stage_snapshot(stage *stage)
{
    snapshot *now = &stage->snapshot;
    list_lines(stage);
    now->bodies = stage->bodies;
    now->events = stage->events;
    now->studio = stage_studio(stage);
    now->work = &stage->work;
    now->clamps = stage->clamps.shown;
    now->body_count = 0;
    for (size_t index = 0; index < stage->props.count && index < stage->body_capacity; index++)
        now->body_count += props_describe(&stage->props, index, &stage->bodies[now->body_count]);
    for (size_t index = 0; index < now->event_count; index++) {
        snapshot_event *named = &stage->events[index];
        named->body = props_name(&stage->props, named->event.body);
        named->other_body = props_name(&stage->props, named->event.other_body);
    }
    stage_players_describe(&stage->players, now, stage->events);
    stage_ropes_describe(&stage->ropes, now, stage->events);
    stage_materials_describe(&stage->materials, now, stage->events);
    stage_mechanisms_describe(&stage->mechanisms, now, stage->events);
    stage_scaffolds_describe(&stage->scaffolds, now, stage->bodies, stage->events);
    return now;
}

const snapshot_body *snapshot_body_named(const snapshot *snapshot, const char *name)
{
    for (size_t index = 0; index < snapshot->body_count + snapshot->part_count; index++)
        if (strcmp(snapshot->bodies[index].name, name) == 0)
            return &snapshot->bodies[index];
    return NULL;
}

const snapshot_body *snapshot_body_with_id(const snapshot *snapshot, palpa_body_id id)
{
    for (size_t index = 0; index < snapshot->body_count + snapshot->part_count; index++)
        if (snapshot->bodies[index].id.value == id.value)
            return &snapshot->bodies[index];
    return NULL;
}
