#include "workshop/desktop/mouse_tool.h"

#include "common/piece_survey.h"
#include "workshop/desktop/mouse_stroke.h"
#include "workshop/desktop/mouse_whip.h"
#include "workshop/stage/stage.h"

// For a right hand: each points inward, so that the hand does not hide the work.
static const float inward_radians[] = {
    [use_none] = 0, [use_strike] = 0.75F, [use_grip] = 0.5F, [use_pare] = 1.5708F,
    [use_lash] = 0, [use_saw] = 0,        [use_twist] = 1.2F};
static const float hover_metres = 0.04F;
// A wrench is level with its handle, so the fist hangs below it.
static const float fist_metres = 0.06F;
// Work in the tongs comes down to lie on what is beneath, once it is this near to its goal.
static const float settling_metres = 0.02F;
static const float pressing_metres = 0.002F;
static const float probe_metres = 0.016F; // the radius of what must clear an obstacle
static const float slice_probe_metres = 0.003F;
enum {
    load_slices = 24
};
static const float tallest_obstacle_metres = 0.25F;
static const float deepest_reach_metres = 0.12F; // below where the tool started
static const float look_ahead_metres = 0.07F;
static const float dipping_radians = 0.2F;
static const int most_dips = 5;
static const float bite_metres = 0.016F; // in from the end of a bar
static const float stout_metres = 0.019F;
static const float lightest_pace = 0.3F;

static const float usual_cut_depth_metres = 0.003F;
static const float deepest_cut_metres = 0.012F;
static const float cut_depth_share = 0.05F; // of the depth that the wheel asks of a bare hand
static const float run_up_metres = 0.015F;
static const float cutting_metres_a_second = 0.12F;
static const float cutting_stride_metres = 0.012F;
static const float longest_cut_metres = 0.2F;

const scene_body *mouse_tool_of(const snapshot *world, const snapshot_body *body)
{
    return body && body->use != use_none ? &world->scene->bodies[body->source] : NULL;
}

static void start_script(mouse_tool *tool, const puppet *puppet, double time)
{
    script_restart(&tool->script, puppet);
    tool->script_start = time;
}

static puppet_gesture idle_gesture(const mouse_tool *tool)
{
    scene_use use = tool->wielder.tool->use;
    return use == use_grip || use == use_twist ? gesture_point : gesture_fist;
}

void mouse_tool_take(mouse_tool *tool, const aim *aim, const snapshot_body *body, palpa_side side,
                     const puppet *puppet, puppet_gesture asked)
{
    tool->wielder = (wielder){&tool->script, pose_identity, side, mouse_tool_of(aim->world, body),
                              gesture_fist};
    tool->asked = asked;
    tool->cut_metres = 0;
    tool->is_lashing = tool->is_stroking = false;
    start_script(tool, puppet, aim->world->time);
    if (body != aim->held)
        wielder_take(&tool->wielder, body->state.motion.pose);
    tool->wielder.gesture = idle_gesture(tool);
}

static float heading_of(const mouse_tool *tool, const mouse_wish *wish)
{
    float inward = inward_radians[tool->wielder.tool->use];
    float way = tool->wielder.side == PALPA_LEFT ? -1 : 1;
    // Tongs reach far to either side, where that alone would put the hand in the line of sight.
    float aside =
        remainderf(atan2f(-wish->ray.x, -wish->ray.z) - wish->heading, 2 * half_turn_radians);
    if (tool->wielder.tool->use == use_grip)
        inward += float_max(way * aside, 0);
    return wish->heading + wish->turn.y + way * inward;
}

// It rolls about the level line of its heading, as a bar in the tongs should.
static quat rotation_of(const mouse_tool *tool, const mouse_wish *wish, float heading)
{
    quat turned = quat_mul(quat_from_axis_angle(vec3_unit_y, heading),
                           quat_from_axis_angle(vec3_unit_z, wish->turn.z));
    return quat_mul(quat_mul(turned, tool_at_work(tool->wielder.tool, 0)),
                    quat_from_axis_angle(vec3_unit_x, wish->turn.x));
}

static bool find_load(const aim *aim, palpa_piece_state *load)
{
    const scene *scene = aim->world->scene;
    for (size_t index = 0; index < scene->clamp_count; index++)
        if (scene->clamps[index].body == aim->held->source && aim->world->clamps[index].is_holding)
            return pieces_find(aim->world->material, aim->held->state.motion.pose.position,
                               scene->clamps[index].reach, load);
    return false;
}

// A tool that followed the pointer down to the floor would be trapped under the bench.
static vec3 place_for_tool(const aim *aim)
{
    float bench = aim->world->scene->bodies[aim->held->source].desc.motion.pose.position.y;
    vec3 place = tool_aim_place(aim);
    vec3 eye = aim->wish->eye;
    if (place.y > bench - deepest_reach_metres || eye.y <= bench)
        return place;
    return vec3_lerp(eye, place, (eye.y - bench) / (eye.y - place.y));
}

// A fire or a trough is aimed at as a whole, since water has no surface to point at. May be null.
static const snapshot_body *bath_in_sight(const aim *aim)
{
    const snapshot *world = aim->world;
    vec3 place = tool_aim_place(aim);
    for (const snapshot_body *body = world->bodies; body < world->bodies + world->body_count;
         body++) {
        float reach = world->scene->bodies[body->source].options.heat_reach;
        palpa_pose pose = body->state.motion.pose;
        palpa_surface_point hit;
        if (reach > 0 && palpa_shape_cast(body->shape, pose_unapply(pose, aim->wish->eye),
                                          pose_unapply(pose, place), reach, &hit))
            return body;
    }
    return NULL;
}

// But for its height. Work goes into a trough along its length, and steeply, to clear its sides.
static palpa_pose wanted_pose(const mouse_tool *tool, const aim *aim)
{
    const snapshot_body *bath = aim->load ? bath_in_sight(aim) : NULL;
    mouse_wish wish = *aim->wish;
    float heading = heading_of(tool, &wish);
    if (bath && aim->world->scene->bodies[bath->source].options.temperature <= scene_room_celsius) {
        heading = heading_along(vec3_sub(body_along(bath, 1), body_middle(bath)), wish.heading);
        wish.turn.x -= dipping_radians;
    }
    palpa_pose pose = {bath ? body_middle(bath) : place_for_tool(aim),
                       rotation_of(tool, &wish, heading)};
    if (aim->load)
        pose.position = pose_apply(pose, vec3_negate(pose_unapply(aim->held->state.motion.pose,
                                                                  aim->load->centre_of_mass)));
    return pose;
}

static float floor_under(const aim *aim, vec3 point, float radius)
{
    return tool_aim_floor(aim, raised_by(point, tallest_obstacle_metres), radius);
}

// The height of the tool's origin at which its load lies on what is beneath. A bent bar can then
// lie on the horn with its end hanging beside it.
static float lying_height(const aim *aim, palpa_pose pose)
{
    const palpa_piece_state *load = aim->load;
    palpa_pose moved =
        pose_mul(pose, pose_relative(aim->held->state.motion.pose, load->motion.pose));
    vec3 along = quat_rotate(pose.rotation, vec3_unit_z);
    float length = 2 * vec3_length(bounds_half_size(load->bounds));
    vec3 lowest[load_slices];
    for (int slice = 0; slice < load_slices; slice++)
        lowest[slice].y = INFINITY;
    for (uint32_t index = 0; index < load->vertex_count; index++) {
        vec3 point = pose_apply(moved, load->vertices[index].position);
        float share =
            vec3_dot(vec3_sub(point, pose_apply(moved, bounds_centre(load->bounds))), along) /
            length;
        vec3 *kept = &lowest[(int)float_clamp((share + 0.5F) * load_slices, 0, load_slices - 1)];
        *kept = point.y < kept->y ? point : *kept;
    }
    float height = -INFINITY;
    for (int slice = 0; slice < load_slices; slice++)
        if (isfinite(lowest[slice].y))
            height = float_max(height, floor_under(aim, lowest[slice], slice_probe_metres) +
                                           pose.position.y - lowest[slice].y);
    return height;
}

// The least height of the tool's origin at which it, its load and the hand clear what is there.
static float clear_height(const aim *aim, palpa_pose pose, bool is_settling)
{
    const palpa_piece_state *load = aim->load;
    const int probes = 5;
    float length = palpa_shape_bounds(aim->held->shape).upper.z;
    float height = floor_under(aim, pose.position, probe_metres);
    for (int probe = 1; probe <= probes; probe++) {
        vec3 point = pose_apply(pose, vec3_make(0, 0, length * (float)probe / (float)probes));
        height = float_max(height, floor_under(aim, point, probe_metres) + probe_metres -
                                       (point.y - pose.position.y));
    }
    if (!load)
        return height;
    // Pressed down, a hot bar would bend, and then be pressed again.
    if (is_settling)
        return float_max(height, lying_height(aim, pose) + pressing_metres);
    palpa_pose now = aim->held->state.motion.pose;
    float hang = now.position.y - piece_extent(load).lower.y;
    for (int end = -1; end <= 1; end++) {
        vec3 point = vec3_add_scaled(load->centre_of_mass, piece_half_length(load), (float)end);
        point = pose_apply(pose, pose_unapply(now, point));
        height = float_max(height, floor_under(aim, point, probe_metres) + hang);
    }
    return height;
}

// It rises over whatever is in the way before it moves across.
static palpa_pose hovering_pose(const mouse_tool *tool, const aim *whole)
{
    palpa_piece_state piece;
    const palpa_piece_state *load = find_load(whole, &piece) ? &piece : NULL;
    aim aim = *whole;
    aim.load = load;

    palpa_pose now = aim.held->state.motion.pose;
    palpa_pose goal = wanted_pose(tool, &aim);
    vec3 across = vec3_reject(vec3_sub(goal.position, now.position), vec3_unit_y);
    float room =
        load ? float_lerp(-pressing_metres, hover_metres,
                          float_ramp(vec3_length(across), settling_metres / 4, settling_metres))
             : hover_metres + (tool->wielder.tool->use == use_twist ? fist_metres : 0);
    float needed = -INFINITY;
    for (int look = 0; look < 3; look++) {
        vec3 ahead = vec3_add(now.position, vec3_limit(across, (float)look * look_ahead_metres));
        needed = float_max(needed, clear_height(&aim, pose_make(ahead, goal.rotation),
                                                vec3_length(across) < settling_metres));
    }
    float freedom = float_ramp(needed - now.position.y, probe_metres, pressing_metres);
    goal.position = vec3_add_scaled(goal.position, across, freedom - 1);
    goal.position.y = float_max(goal.position.y, needed + room);
    return goal;
}

// On top of what is pointed at.
static palpa_pose working_pose(const mouse_tool *tool, const aim *aim, float radius)
{
    vec3 point = place_for_tool(aim);
    point.y = float_max(point.y, floor_under(aim, point, radius));
    return pose_make(point, rotation_of(tool, aim->wish, heading_of(tool, aim->wish)));
}

static void come_down_on(const wielder *wielder, palpa_pose pose)
{
    wielder_move(wielder, 0.3, pose_make(raised_by(pose.position, hover_metres), pose.rotation),
                 pace_smooth);
    wielder_move(wielder, 0.2, pose, pace_smooth);
}

// Whether the tool's handle, beyond its jaws, is above whatever is beneath it.
static bool handle_is_clear(const aim *aim, palpa_pose pose)
{
    const int probes = 16;
    float length = palpa_shape_bounds(aim->held->shape).upper.z;
    snapshot bodies = *aim->world;
    bodies.material = NULL;
    for (int probe = 2; probe <= probes; probe++) {
        vec3 point = pose_apply(pose, vec3_make(0, 0, length * (float)probe / (float)probes));
        if (survey_floor(&bodies, aim->held->id, raised_by(point, tallest_obstacle_metres),
                         probe_metres) > point.y - probe_metres / 2)
            return false;
    }
    return true;
}

// At the near end of a bar, and as steeply as it takes to clear a rim.
static palpa_pose pose_to_bite(const mouse_tool *tool, const aim *aim, const palpa_piece_state *bar,
                               float heading)
{
    palpa_pose pose = {.position =
                           along_heading(bounds_centre(piece_extent(bar)), heading,
                                         bite_metres - vec3_length(piece_half_length(bar)))};
    mouse_wish wish = *aim->wish;
    for (int dip = 0; dip <= most_dips; dip++) {
        pose.rotation = rotation_of(tool, &wish, heading);
        if (handle_is_clear(aim, pose))
            break;
        wish.turn.x -= dipping_radians;
    }
    return pose;
}

static void squeeze(mouse_tool *tool, const aim *aim)
{
    sighting seen = tool_aim_sighting(aim);
    if (seen.piece.id.value) {
        float heading = heading_along(piece_half_length(&seen.piece), heading_of(tool, aim->wish));
        const palpa_pose end = pose_to_bite(tool, aim, &seen.piece, heading);
        come_down_on(&tool->wielder, end);
        wielder_pause(&tool->wielder, 0.1);
        tool->wielder.gesture = gesture_fist;
        wielder_move(&tool->wielder, 0.25, end, pace_smooth);
        wielder_move(&tool->wielder, 0.2,
                     pose_make(raised_by(end.position, hover_metres), end.rotation), pace_smooth);
    }
    tool->wielder.gesture = gesture_fist;
}

static void start_cut(mouse_tool *tool, const aim *aim)
{
    float heading = heading_of(tool, aim->wish);
    tool->cut = working_pose(tool, aim, run_up_metres / 3);
    tool->cut_metres = longest_cut_metres;
    come_down_on(
        &tool->wielder,
        pose_make(along_heading(tool->cut.position, heading, -run_up_metres), tool->cut.rotation));
    tool->cut.position.y -= float_clamp(usual_cut_depth_metres + cut_depth_share * aim->wish->depth,
                                        usual_cut_depth_metres / 3, deepest_cut_metres);
    wielder_move(&tool->wielder, run_up_metres / cutting_metres_a_second, tool->cut, pace_steady);
}

static void go_on_cutting(mouse_tool *tool, const aim *aim)
{
    tool->cut_metres -= cutting_stride_metres;
    tool->cut.position =
        along_heading(tool->cut.position, heading_of(tool, aim->wish), cutting_stride_metres);
    wielder_move(&tool->wielder, cutting_stride_metres / cutting_metres_a_second, tool->cut,
                 pace_steady);
}

// Thin steel is only tapped, since a full blow would chop it through.
static void strike(mouse_tool *tool, const aim *aim)
{
    const palpa_piece_state work = tool_aim_sighting(aim).piece;
    float pace = 1;
    if (work.id.value && work.kind == PALPA_METAL) {
        float volume = (float)work.particle_count * powf(work.spacing, 3);
        float thickness = sqrtf(volume / (2 * vec3_max_abs(bounds_half_size(work.bounds))));
        pace = float_clamp(thickness / stout_metres, lightest_pace, 1);
    }
    wielder_strike(&tool->wielder, working_pose(tool, aim, probe_metres), work.kind, pace);
}

static void press(mouse_tool *tool, const aim *aim)
{
    if (tool->wielder.tool->use == use_strike)
        strike(tool, aim);
    else if (tool->wielder.tool->use == use_grip)
        squeeze(tool, aim);
    else if (tool->wielder.tool->use == use_lash)
        mouse_whip_lash(tool, aim);
    else if (!mouse_stroke_start(tool, aim, heading_of(tool, aim->wish)) &&
             tool->wielder.tool->use == use_pare)
        start_cut(tool, aim);
}

// Tongs first set their work down where it was asked for.
static bool can_let_go(const mouse_tool *tool, const aim *aim, double time)
{
    const double longest_wait_seconds = 2;
    palpa_piece_state load;
    return !find_load(aim, &load) || time - tool->script_start > longest_wait_seconds ||
           vec3_distance(hovering_pose(tool, aim).position, aim->held->state.motion.pose.position) <
               2 * pressing_metres;
}

static void act(mouse_tool *tool, const aim *aim, const puppet *puppet, double time)
{
    puppet_gesture asked = aim->wish->gesture;
    if (tool->is_lashing && aim->wish->gesture != gesture_fist) {
        tool->is_lashing = false;
        start_script(tool, puppet, aim->world->time);
        mouse_whip_pull_if_caught(tool, aim);
        // A button that came up during the lash must not hold up the wishes behind it.
        tool->asked = asked == gesture_ready ? asked : tool->asked;
        return;
    }
    tool->is_lashing = false;
    if (asked == tool->asked) {
        start_script(tool, puppet, aim->world->time);
        if (tool->cut_metres > 0)
            go_on_cutting(tool, aim);
        if (tool->is_stroking)
            mouse_stroke_go_on(tool, aim);
        return;
    }
    if (!can_let_go(tool, aim, time))
        return;
    start_script(tool, puppet, aim->world->time);
    tool->asked = asked;
    tool->cut_metres = 0;
    if (tool->is_stroking)
        mouse_stroke_end(tool, aim);
    if (tool->wielder.gesture != idle_gesture(tool)) {
        tool->wielder.gesture = idle_gesture(tool);
        palpa_pose now = aim->held->state.motion.pose;
        wielder_move(&tool->wielder, 0.2, now, pace_smooth);
        // Open jaws that left sideways would sweep the work along.
        wielder_move(&tool->wielder, 0.15,
                     pose_make(raised_by(now.position, hover_metres), now.rotation), pace_smooth);
    }
    if (asked == gesture_pinch)
        press(tool, aim);
    if (asked == gesture_fist)
        wielder_put_down(&tool->wielder, tool->wielder.tool->desc.motion.pose);
}

static bool is_moving(const mouse_tool *tool, const aim *aim)
{
    return aim->world->time - tool->script_start < script_end(&tool->script) - 1e-6;
}

bool mouse_tool_step(mouse_tool *tool, const aim *aim, double time, puppet *puppet,
                     struct puppet *goal)
{
    if (!is_moving(tool, aim) && mouse_tool_of(aim->world, aim->held) != tool->wielder.tool) {
        tool->wielder.tool = NULL;
        return false;
    }
    if (!is_moving(tool, aim))
        act(tool, aim, puppet, time);
    if (is_moving(tool, aim)) {
        *puppet = script_puppet(&tool->script, time - tool->script_start);
        return true;
    }
    goal->fingers = puppet_fingers_for(tool->wielder.gesture);
    goal->pose = tool->wielder.tool->use == use_lash
                     ? mouse_whip_hover(tool, aim)
                     : pose_mul(hovering_pose(tool, aim),
                                pose_inverse(tool_in_puppet(tool->wielder.tool, tool->wielder.side,
                                                            &puppet->fingers)));
    return false;
}

void mouse_tool_free(mouse_tool *tool)
{
    script_free(&tool->script);
}
