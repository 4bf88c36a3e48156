#include "shape/enclosure.h"

// A point of the surface is tried by looking this share of the range beyond it.
static const float crossing_share = 0.05F;
// Further than this from a half, the winding number is not that of a cap.
static const float cap_winding = 0.1F;

// The number changes smoothly but at a face, and by no more than a half over the distance to one.
static float clearance_of(float turns, float face_distance)
{
    return face_distance * float_min(2 * fabsf(turns - inside_winding), 1);
}

float enclosure_clearance(winding_walk *walk, vec3 point)
{
    float face_distance = fabsf(mesh_nearest(walk->winding->mesh, point).distance);
    float turns = winding_walk_to(walk, point, face_distance);
    float clearance = clearance_of(turns, face_distance);
    return turns > inside_winding ? -clearance : clearance;
}

// Per metre, without the whole turns that crossing a face adds.
static vec3 smooth_slope(const winding *winding, vec3 point, float turns, float step)
{
    const vec3 axes[3] = {vec3_unit_x, vec3_unit_y, vec3_unit_z};
    vec3 slope = vec3_zero;
    for (int axis = 0; axis < 3; axis++) {
        float rise = fabsf(winding_at(winding, vec3_add_scaled(point, axes[axis], step))) - turns;
        slope = vec3_add_scaled(slope, axes[axis], (rise - roundf(rise)) / step);
    }
    return slope;
}

float enclosure_distance(winding_walk *walk, vec3 point, float range, vec3 *normal)
{
    const winding *winding = walk->winding;
    palpa_surface_point face = mesh_nearest(winding->mesh, point);
    float turns = winding_walk_to(walk, point, fabsf(face.distance));
    bool is_inside = turns > inside_winding;
    float sign = is_inside ? -1 : 1;
    // The ways to the nearest face, and to the nearest cap.
    float distances[2] = {fabsf(face.distance), INFINITY};
    vec3 directions[2] = {vec3_scale(face.normal, signbit(face.distance) ? 1 : -1), vec3_zero};
    if (fabsf(turns - inside_winding) < cap_winding && clearance_of(turns, distances[0]) < range) {
        turns = fabsf(winding_at(winding, point));
        vec3 slope = smooth_slope(winding, point, turns, 2 * range);
        distances[1] = fabsf(turns - inside_winding) / float_max(vec3_length(slope), 1e-9F);
        directions[1] = vec3_scale(vec3_direction(slope, vec3_unit_y), sign);
    }
    float distance = range;
    *normal = vec3_zero;
    for (int way = 0; way < 2; way++) {
        // The way to a cap is only an estimate.
        float beyond = distances[way] + (way ? range : crossing_share * range);
        if (distances[way] >= distance ||
            (winding_walk_to(walk, vec3_add_scaled(point, directions[way], beyond), 0) >
             inside_winding) == is_inside)
            continue;
        distance = distances[way];
        *normal = vec3_scale(directions[way], -sign);
    }
    return sign * distance;
}
