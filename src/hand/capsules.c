#include "hand/capsules.h"

// Segments whose angle has a squared sine below this are parallel, and any place along them serves.
static const float parallel_sine_squared = 1e-6F;

// Where the segment comes nearest to the line through the capsule's axis.
static float share_nearest_to_axis(const capsule *capsule, vec3 start, vec3 end)
{
    vec3 along = vec3_sub(end, start);
    vec3 axis = vec3_sub(capsule->end, capsule->start);
    vec3 offset = vec3_sub(start, capsule->start);
    float shared = vec3_dot(along, axis);
    float lengths = vec3_length_squared(along) * vec3_length_squared(axis);
    float crossing = lengths - shared * shared;
    if (crossing <= parallel_sine_squared * lengths)
        return 0;
    float share =
        shared * vec3_dot(axis, offset) - vec3_length_squared(axis) * vec3_dot(along, offset);
    return float_clamp(share / crossing, 0, 1);
}

palpa_surface_point capsule_nearest(const capsule *capsule, vec3 start, vec3 end)
{
    vec3 guess = vec3_lerp(start, end, share_nearest_to_axis(capsule, start, end));
    vec3 on_axis = vec3_lerp(capsule->start, capsule->end,
                             segment_nearest_share(capsule->start, capsule->end, guess));
    float share = segment_nearest_share(start, end, on_axis);
    vec3 offset = vec3_sub(vec3_lerp(start, end, share), on_axis);
    float distance = vec3_length(offset);
    vec3 normal = distance > 0 ? vec3_scale(offset, 1 / distance) : vec3_unit_y;
    return (palpa_surface_point){.point = vec3_add_scaled(on_axis, normal, capsule->radius),
                                 .normal = normal,
                                 .distance = distance - capsule->radius,
                                 .share = share};
}

hand_gap hand_capsules_gap(const hand_capsules *first, const hand_capsules *second, float widest)
{
    hand_gap gap = {widest, vec3_zero};
    for (const capsule *own = first->parts; own < first->parts + hand_part_count; own++) {
        palpa_bounds reach = bounds_grow(own->bounds, widest);
        if (!bounds_overlap(reach, second->bounds))
            continue;
        for (int part = 0; part < hand_part_count; part++) {
            if (!bounds_overlap(reach, second->parts[part].bounds))
                continue;
            palpa_surface_point nearest =
                capsule_nearest(&second->parts[part], own->start, own->end);
            float metres = float_min(nearest.distance - own->radius, widest);
            gap.metres = float_min(gap.metres, metres);
            gap.normal = vec3_add_scaled(gap.normal, nearest.normal, widest - metres);
        }
    }
    gap.normal = vec3_direction(gap.normal, vec3_zero);
    return gap;
}
