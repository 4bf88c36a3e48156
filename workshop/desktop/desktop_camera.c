#include "workshop/desktop/desktop_camera.h"

#include "workshop/draw/drawing.h"

static const float orbit_radians_a_metre = 2;
static const float steepest_view_radians = 1.45F;
// It keeps this share of its distance from its target clear of anything fixed, up to a limit.
static const float clearance_share = 0.15F;
static const float most_clearance_metres = 0.15F;
static const float longest_swing_radians = 0.05F;

float camera_distance(scene_camera camera)
{
    return vec3_distance(camera.position, camera.target);
}

float camera_heading(scene_camera camera)
{
    vec3 right = quat_rotate(camera_pose(camera).rotation, vec3_unit_x);
    return atan2f(-right.z, right.x);
}

// Of the nearest thing that hands cannot move, in the world.
static palpa_surface_point nearest_obstacle(const snapshot *now, vec3 point, float reach)
{
    palpa_surface_point nearest = {.distance = reach};
    for (const snapshot_body *body = now->bodies; body < now->bodies + now->body_count; body++) {
        palpa_pose pose = body->state.motion.pose;
        vec3 local = pose_unapply(pose, point);
        if (body->state.type == PALPA_DYNAMIC ||
            bounds_gap_squared(palpa_shape_bounds(body->shape), bounds_around(local, vec3_zero)) >
                reach * reach)
            continue;
        palpa_surface_point found = palpa_shape_nearest(body->shape, local);
        found.normal = quat_rotate(pose.rotation, found.normal);
        if (found.distance < nearest.distance)
            nearest = found;
    }
    return nearest;
}

static float clearance_of(scene_camera camera)
{
    return float_min(clearance_share * camera_distance(camera), most_clearance_metres);
}

// A camera that starts too near to something may always move away from it.
static bool is_blocked(scene_camera camera, const snapshot *now, vec3 to, vec3 *normal)
{
    float clearance = clearance_of(camera);
    palpa_surface_point there = nearest_obstacle(now, to, clearance);
    *normal = there.normal;
    return there.distance < clearance &&
           there.distance < nearest_obstacle(now, camera.position, clearance).distance - 1e-5F;
}

static void swing(scene_camera *camera, const snapshot *now, float across, float up)
{
    float distance = camera_distance(*camera);
    float rise = asinf(float_clamp((camera->position.y - camera->target.y) / distance, -1, 1));
    rise = float_clamp(rise + up, -steepest_view_radians, steepest_view_radians);
    float heading = camera_heading(*camera) + across;
    vec3 back = vec3_make(sinf(heading) * cosf(rise), sinf(rise), cosf(heading) * cosf(rise));
    vec3 to = vec3_add_scaled(camera->target, back, distance);
    vec3 normal;
    if (!is_blocked(*camera, now, to, &normal))
        camera->position = to;
}

void camera_orbit(scene_camera *camera, const snapshot *now, float right, float down)
{
    float across = -orbit_radians_a_metre * right;
    float up = orbit_radians_a_metre * down;
    float longest =
        float_min(longest_swing_radians, clearance_of(*camera) / camera_distance(*camera));
    int count = (int)float_min(ceilf(float_max(fabsf(across), fabsf(up)) / longest), 1000);
    for (int part = 0; part < count; part++) {
        swing(camera, now, across / (float)count, 0);
        swing(camera, now, 0, up / (float)count);
    }
}

void camera_walk(scene_camera *camera, const snapshot *now, vec3 step)
{
    step = quat_rotate(quat_from_axis_angle(vec3_unit_y, camera_heading(*camera)), step);
    int count = (int)float_min(ceilf(2 * vec3_length(step) / clearance_of(*camera)), 1000);
    for (int part = 0; part < count; part++) {
        vec3 move = vec3_scale(step, 1 / (float)count);
        vec3 normal;
        if (is_blocked(*camera, now, vec3_add(camera->position, move), &normal))
            move = vec3_reject(move, vec3_direction(vec3_reject(normal, vec3_unit_y), vec3_zero));
        if (is_blocked(*camera, now, vec3_add(camera->position, move), &normal))
            return;
        camera->position = vec3_add(camera->position, move);
        camera->target = vec3_add(camera->target, move);
    }
}
