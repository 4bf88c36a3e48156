#include "app/commands/session.h"

#include "app/platform/embedded.h"
#include "app/play/snapshot_file.h"
#include "common/failure.h"
#include "io/file/sculpture_file.h"
#include "io/file/text_file.h"
#include "io/mesh/rig_file.h"
#include "io/recording/trace.h"
#include "io/scene/scene_file.h"
#include "workshop/draw/character.h"

#include <palpa/vector_math.h>

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const double usual_rate = 90;
static const double lowest_rate = 1;
static const double highest_rate = 10000;
static const int most_threads = PALPA_MOST_THREADS;
static const long most_usual_threads = 4;
// Room in the engine for a body's pieces.
static const uint32_t bodies_for_a_breakable = 16;

// A loose body this large was probably drawn in other units.
static const float giant_metres = 10;

static const vec3 usual_view_direction = {0.25F, 0.55F, 0.8F};
static const float view_distance_in_radii = 2.3F;
static const float hand_reach_metres = 0.15F;

bool session_check_start(const session *session, double seconds, palpa_error *error)
{
    double start = INFINITY;
    for (size_t hand = 0; hand < most_hands; hand++)
        if (session->recorded.tracks[hand])
            start = fmin(start, session->recorded.tracks[hand]->samples[0].time);
    return isinf(start) || start <= seconds ||
           FAILURE(error,
                   "no hand appears in the first %g s: the recording starts at %.10g s. Its times "
                   "should be seconds from 0, not from the epoch or a clock's start; subtract the "
                   "first from each",
                   seconds, start);
}

static bool read_character(session *session, const arguments *arguments, palpa_error *error)
{
    const char *path = argument_text(arguments, "--rig");
    if (!path)
        return true;
    rig_file file;
    const palpa_hooks hooks = warning_hooks();
    if (!rig_file_read(path, argument_text(arguments, "--rig-map"), &hooks, &file, error))
        return false;
    session->character = character_create(&file);
    rig_file_free(&file);
    return session->character || OUT_OF_MEMORY(error);
}

static uint32_t clay_threads(const session *session)
{
    long cores = sysconf(_SC_NPROCESSORS_ONLN);
    if (session->threads)
        return (uint32_t)session->threads;
    return (uint32_t)(cores < 1 ? 1 : cores < most_usual_threads ? cores : most_usual_threads);
}

static bool open_scenes_sculpture(session *session, palpa_error *error)
{
    const char *path = session->scene.sculpture_path;
    sculpture read;
    opened_work opened = {0};
    bool done = sculpture_read(path, &read, error) &&
                (saved_work_open(session->stage, read.bytes, read.size, &opened, error) ||
                 FAILURE(error, "%s: %s", path, error->message));
    layout_free(&opened.elsewhere);
    free(read.bytes);
    return done || FAILURE(error, "%s: sculpture: %s", session->scene_name, error->message);
}

static bool build_stage(session *session, palpa_error *error)
{
    stage_destroy(session->stage);
    palpa_engine_destroy(session->engine);
    session->stage = NULL;
    session->engine = NULL;
    palpa_hooks hooks = warning_hooks();
    palpa_engine_desc desc;
    palpa_engine_desc_init(&desc, sizeof desc);
    desc.hooks = &hooks;
    desc.gravity = session->scene.gravity;
    desc.thread_count = session->threads ? (uint32_t)session->threads : 1;
    for (size_t index = 0; index < session->scene.body_count; index++)
        desc.body_capacity +=
            session->scene.bodies[index].options.breaks_at > 0 ? bodies_for_a_breakable : 1;
    if (palpa_engine_create(&desc, &session->engine, error) != PALPA_OK ||
        !stage_create_threaded(&session->scene, palpa_engine_port(session->engine), &hooks,
                               session->rate, clay_threads(session), &session->stage, error))
        return FAILURE(error, "%s: %s", session->scene_name, error->message);
    session->local_player = (local_player){
        .stage = session->stage, .autosave = &session->files.autosave, .head = pose_identity};
    session->menu = (menu){0};
    for (size_t hand = 0; hand < most_hands; hand++)
        if (session->recorded.tracks[hand])
            stage_play(session->stage, hand, session->recorded.tracks[hand]->samples,
                       session->recorded.tracks[hand]->count);
    return (!session->character || stage_wear(session->stage, session->character, error)) &&
           (!session->scene.sculpture_path || open_scenes_sculpture(session, error)) &&
           autosave_watch(&session->files.autosave, session->stage, error);
}

bool session_resume(session *session, palpa_error *error)
{
    // Recordings and named work are laid over a scene from its start.
    bool starts_afresh = !session->scene_path || session->files.named_path || session->character;
    for (size_t hand = 0; hand < most_hands; hand++)
        starts_afresh |= session->recorded.tracks[hand] != NULL;
    if (starts_afresh)
        return true;
    if (snapshot_file_restore(session->stage, session->scene_path, error)) {
        stage_leave_held_in_air(session->stage);
        return autosave_watch(&session->files.autosave, session->stage, error);
    }
    report_warning("%s; the scene opens without it", error->message);
    return build_stage(session, error);
}

bool session_restart(session *session, palpa_error *error)
{
    autosave *autosave = &session->files.autosave;
    if (!session->files.named_path)
        return build_stage(session, error);
    void *bytes;
    size_t size;
    bool done = saved_work_write_part(session->stage, saved_material, &autosave->opened.elsewhere,
                                      &bytes, &size, error) &&
                build_stage(session, error) && autosave_open(autosave, bytes, size, false, error);
    free(bytes);
    return done;
}

static bool open_named_work(session *session, palpa_error *error)
{
    if (!session->files.named_path)
        return true;
    if (!autosave_files_open(&session->files, error))
        return false;
    const opened_work *opened = &session->files.autosave.opened;
    if (opened->aside_kinds)
        report_news("%s: %s", session->files.named_path, opened_work_remark(opened));
    return true;
}

bool session_save_named(session *session, palpa_error *error)
{
    // There is no undo here, so what the file held is the only way back.
    session->files.writer.keeps_original = true;
    return !session->files.named_path || autosave_files_close(&session->files, error);
}

static void warn_of_giants(const session *session)
{
    for (size_t index = 0; index < session->scene.body_count; index++) {
        const scene_body *body = &session->scene.bodies[index];
        float size = 2 * vec3_max_abs(bounds_half_size(palpa_shape_bounds(body->desc.shape)));
        if (body->desc.type == PALPA_DYNAMIC && size >= giant_metres) {
            report_warning(
                "%s: \"%s\" is %.4g m across; lengths are metres, not millimetres or inches",
                session->scene_name, body->name, (double)size);
            break;
        }
    }
}

static bool read_scene(session *session, const char *path, const char *built_in, palpa_error *error)
{
    session->scene_name = path ? path : "the workshop";
    session->scene_path = path;
    bool has_text = path ? text_file_read(path, &session->scene_text, error)
                         : (session->scene_text = strdup(built_in)) || OUT_OF_MEMORY(error);
    if (!has_text || !scene_parse(session->scene_text, session->scene_name, &session->scene, error))
        return false;
    warn_of_giants(session);
    return true;
}

exit_status session_open(session *session, const arguments *arguments)
{
    return session_open_on(session, arguments, embedded_workshop_scene);
}

exit_status session_open_on(session *session, const arguments *arguments, const char *built_in)
{
    *session = (struct session){.rate = usual_rate,
                                .files.named_path = argument_text(arguments, "--sculpture")};
    if (!argument_number(arguments, "--rate", lowest_rate, highest_rate, &session->rate) ||
        !argument_integer(arguments, "--threads", 1, most_threads, &session->threads))
        return status_misused;
    if (argument_text(arguments, "--rig-map") && !argument_text(arguments, "--rig"))
        return report_misuse(arguments, "--rig-map needs --rig");
    const char *trace_path = argument_text(arguments, "--trace");
    palpa_error error;
    bool done = read_scene(session, argument_operand(arguments, 0), built_in, &error) &&
                recorded_hands_read(&session->recorded, arguments, &session->scene, &error) &&
                read_character(session, arguments, &error) && build_stage(session, &error) &&
                check_outputs_are_unread(arguments, &error) && open_named_work(session, &error) &&
                (!interrupted() || FAILURE(&error, "interrupted")) &&
                (!trace_path || output_file_open(trace_path, &session->trace, &error));
    return done ? status_done : report_failure(&error);
}

static palpa_bounds include_hands(const session *session, palpa_bounds bounds)
{
    for (size_t hand = 0; hand < most_hands; hand++)
        for (size_t index = 0;
             session->recorded.tracks[hand] && index < session->recorded.tracks[hand]->count;
             index++) {
            const palpa_hand_sample *sample = &session->recorded.tracks[hand]->samples[index];
            palpa_pose wrist = sample->pose.joints[PALPA_JOINT_WRIST];
            if (!(sample->tracked_joints >> PALPA_JOINT_WRIST & 1U) || !pose_is_usable(wrist))
                continue;
            const scene_player *player = scene_player_at(&session->scene, hand_number_player(hand));
            vec3 at = pose_apply(player->origin, vec3_scale(wrist.position, player->scale));
            bounds = bounds_union(bounds, bounds_grow(bounds_around(at, vec3_zero),
                                                      hand_reach_metres * player->scale));
        }
    return bounds;
}

static palpa_bounds include_bodies(const scene *scene, bool fixed, palpa_bounds bounds)
{
    for (size_t index = 0; index < scene->body_count; index++) {
        const palpa_body_desc *desc = &scene->bodies[index].desc;
        if ((desc->type == PALPA_STATIC) == fixed)
            bounds = bounds_union(
                bounds, bounds_transform(desc->motion.pose, palpa_shape_bounds(desc->shape)));
    }
    for (size_t index = 0; !fixed && index < scene->material_count; index++) {
        const palpa_lump_desc *lump = &scene->materials[index].desc;
        bounds = bounds_union(bounds,
                              bounds_transform(lump->motion.pose, palpa_shape_bounds(lump->shape)));
    }
    for (size_t index = 0; !fixed && index < scene->rope_count; index++) {
        const palpa_rope_desc *rope = &scene->ropes[index].desc;
        bounds = bounds_union(
            bounds, bounds_of_segment(rope->start, vec3_add(rope->start, rope->direction)));
    }
    return bounds;
}

scene_camera session_camera(const session *session)
{
    if (session->scene.has_camera)
        return session->scene.camera;
    palpa_bounds bounds = {{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};
    bounds = include_bodies(&session->scene, false, include_hands(session, bounds));
    if (!vec3_is_finite(bounds.lower))
        bounds = include_bodies(&session->scene, true, bounds);
    if (!vec3_is_finite(bounds.lower))
        bounds = bounds_around(vec3_zero, vec3_zero);
    float radius = float_max(vec3_length(bounds_half_size(bounds)), 1.5F * hand_reach_metres);
    vec3 centre = bounds_centre(bounds);
    return (scene_camera){
        vec3_add_scaled(centre, usual_view_direction, view_distance_in_radii * radius), centre};
}

bool session_step(session *session, palpa_error *error)
{
    return (menu_step(&session->menu, &session->local_player, 1 / session->rate, error) &&
            stage_step(session->stage, error)) ||
           FAILURE(error, "%s: %s", session->scene_name, error->message);
}

bool session_trace(session *session, palpa_error *error)
{
    if (!session->trace)
        return true;
    trace_write_step(session->trace, stage_snapshot(session->stage));
    if (!output_file_failed(session->trace))
        return true;
    output_file_finish(session->trace, error);
    session->trace = NULL;
    return false;
}

exit_status session_close(session *session, exit_status status)
{
    palpa_error error;
    if (status != status_done)
        output_file_abandon(session->trace);
    else if (!output_file_finish(session->trace, &error))
        status = report_failure(&error);
    autosave_files_free(&session->files);
    stage_destroy(session->stage);
    palpa_engine_destroy(session->engine);
    recorded_hands_free(&session->recorded);
    character_destroy(session->character);
    scene_free(&session->scene);
    free(session->scene_text);
    return status;
}
