#include "workshop/visitor.h"

#include "workshop/autosave.h"
#include "workshop/stations.h"
#include "workshop/studio.h"

#include <stdarg.h>
#include <stdio.h>

static const float snap_turn_degrees = 30;
static const double notice_seconds = 4;

static palpa_player_state player_of(const visitor *visitor)
{
    palpa_player_state player;
    palpa_world_get_player(stage_world(visitor->stage), &player, sizeof player);
    return player;
}

palpa_pose visitor_in_world(const visitor *visitor, palpa_pose tracked)
{
    palpa_player_state player = player_of(visitor);
    return pose_mul(player.shown_origin,
                    pose_make(vec3_scale(tracked.position, player.scale), tracked.rotation));
}

quat upright_heading(quat rotation)
{
    vec3 right = quat_rotate(rotation, vec3_unit_x);
    return quat_from_axis_angle(vec3_unit_y, atan2f(-right.z, right.x));
}

static void put_head_over(visitor *visitor, vec3 floor_point, quat origin_rotation)
{
    float scale = player_of(visitor).scale;
    vec3 underfoot = vec3_scale(vec3_reject(visitor->head.position, vec3_unit_y), scale);
    vec3 origin = vec3_sub(floor_point, quat_rotate(origin_rotation, underfoot));
    stage_teleport(visitor->stage, pose_make(origin, origin_rotation), scale);
}

void visitor_stand_at(visitor *visitor, vec3 floor_point)
{
    put_head_over(visitor, floor_point, player_of(visitor).origin.rotation);
}

void visitor_face_from(visitor *visitor, palpa_pose spot)
{
    put_head_over(visitor, spot.position,
                  quat_mul(spot.rotation, quat_inverse(upright_heading(visitor->head.rotation))));
}

void visitor_turn(visitor *visitor, float way)
{
    palpa_player_state player = player_of(visitor);
    vec3 underfoot = vec3_scale(vec3_reject(visitor->head.position, vec3_unit_y), player.scale);
    quat turn =
        quat_from_axis_angle(vec3_unit_y, copysignf(radians_from_degrees(snap_turn_degrees), way));
    put_head_over(visitor, pose_apply(player.origin, underfoot),
                  quat_normalize(quat_mul(turn, player.origin.rotation)));
}

void visitor_go_to(visitor *visitor, const scene_station *station)
{
    visitor->station = station;
    if (visitor->has_head)
        visitor_face_from(visitor, station->spot);
    else
        visitor->request = request_camera;
}

void visitor_go_to_work(visitor *visitor)
{
    const autosave *autosave = visitor->autosave;
    if (autosave->station)
        visitor_go_to(visitor, autosave->station);
    if (autosave->opened.aside_kinds)
        visitor_tell(visitor, "%s", opened_work_remark(&autosave->opened));
}

void visitor_recentre(visitor *visitor)
{
    const scene *scene = stage_scene(visitor->stage);
    const scene_station *station =
        station_nearest(scene, visitor_in_world(visitor, visitor->head).position);
    visitor_face_from(visitor, station ? station->spot : scene->player.origin);
}

static palpa_pose footing(palpa_pose head, float scale)
{
    return pose_make(vec3_scale(vec3_reject(head.position, vec3_unit_y), scale),
                     upright_heading(head.rotation));
}

void visitor_follow_recentre(visitor *visitor, palpa_pose head)
{
    // The person has not moved since the last frame, which shows how far the space has.
    palpa_player_state player = player_of(visitor);
    palpa_pose stood = pose_mul(player.origin, footing(visitor->head, player.scale));
    palpa_world_recentre_player(stage_world(visitor->stage),
                                pose_mul(stood, pose_inverse(footing(head, player.scale))));
    visitor->head = head;
    visitor_recentre(visitor);
}

studio *visitor_studio(const visitor *visitor)
{
    studio *studio = stage_studio(visitor->stage);
    return studio && studio_station(studio) == visitor->station ? studio : NULL;
}

void visitor_hear_work(visitor *visitor)
{
    work *work = stage_work(visitor->stage);
    if (work->notice[0])
        visitor_tell(visitor, "%s", work->notice);
    work->notice[0] = 0;
}

void visitor_tell(visitor *visitor, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(visitor->notice, sizeof visitor->notice, format, arguments);
    va_end(arguments);
    visitor->notice_time = stage_next_time(visitor->stage) + notice_seconds;
}

bool visitor_draw_warning(const visitor *visitor, palpa_pose head, const char *text,
                          drawing *drawing)
{
    const vec3 over_the_bench = {0, 1.25F, -0.8F};
    const float text_height = 0.03F;
    const scene *scene = stage_scene(visitor->stage);
    const scene_station *station = station_nearest(scene, head.position);
    palpa_pose pose = pose_mul(station ? station->spot : scene->player.origin,
                               pose_make(over_the_bench, quat_identity));
    return drawing_add_sign(drawing, (drawing_sign){.pose = pose, .text_height = text_height},
                            text);
}
