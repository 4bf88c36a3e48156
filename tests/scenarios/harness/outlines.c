#include "scenarios/harness/outlines.h"

static const float probe_spacing_metres = 0.005F;

void outline_clear(outline *outline)
{
    outline->box_count = outline->capsule_count = outline->probe_count = 0;
}

static void add_probe(outline *outline, outline_probe probe)
{
    assert_true(outline->probe_count < most_outline_probes && isfinite(vec3_length(probe.point)));
    palpa_bounds bounds = bounds_grow(bounds_around(probe.point, vec3_zero), probe.radius);
    outline->bounds = outline->probe_count ? bounds_union(outline->bounds, bounds) : bounds;
    outline->probes[outline->probe_count++] = probe;
}

static int spans_in(float metres)
{
    return 1 + (int)(metres / probe_spacing_metres);
}

static float place_along(float metres, int index)
{
    return metres * ((float)index / (float)spans_in(metres) - 0.5F);
}

void outline_add_box(outline *outline, outline_box box)
{
    assert_true(outline->box_count < most_outline_boxes);
    outline->boxes[outline->box_count++] = box;
    const int last[3] = {spans_in(box.size.x), spans_in(box.size.y), spans_in(box.size.z)};
    for (int x = 0; x <= last[0]; x++)
        for (int y = 0; y <= last[1]; y++) {
            bool is_on_face = x % last[0] == 0 || y % last[1] == 0;
            for (int z = 0; z <= last[2]; z += is_on_face ? 1 : last[2]) {
                const vec3 local = {place_along(box.size.x, x), place_along(box.size.y, y),
                                    place_along(box.size.z, z)};
                add_probe(outline, (outline_probe){.point = pose_apply(box.pose, local)});
            }
        }
}

void outline_add_capsule(outline *outline, skin_bone capsule)
{
    assert_true(outline->capsule_count < most_outline_capsules);
    outline->capsules[outline->capsule_count++] = capsule;
    int last = spans_in(vec3_distance(capsule.start, capsule.end));
    for (int i = 0; i <= last; i++)
        add_probe(outline, (outline_probe){.point = vec3_lerp(capsule.start, capsule.end,
                                                              (float)i / (float)last),
                                           .radius = capsule.radius});
}

void outline_add_piece(outline *outline, const palpa_piece_state *piece)
{
    palpa_pose pose = piece->motion.pose;
    for (const palpa_vertex *v = piece->vertices; v < piece->vertices + piece->vertex_count; v++)
        add_probe(outline, (outline_probe){.point = pose_apply(pose, v->position),
                                           .normal = quat_rotate(pose.rotation, v->normal)});
}

static float distance_to_box(const outline_box *box, vec3 point)
{
    vec3 local = pose_unapply(box->pose, point);
    const vec3 past = {fabsf(local.x) - box->size.x / 2, fabsf(local.y) - box->size.y / 2,
                       fabsf(local.z) - box->size.z / 2};
    return vec3_length(vec3_max(past, vec3_zero)) +
           float_min(float_max(past.x, float_max(past.y, past.z)), 0);
}

static float distance_to_capsule(const skin_bone *capsule, vec3 point)
{
    float share = segment_nearest_share(capsule->start, capsule->end, point);
    return vec3_distance(point, vec3_lerp(capsule->start, capsule->end, share)) - capsule->radius;
}

// Vertices lie a few millimetres apart, so the nearest one's tangent plane stands for the surface.
static float distance_to_vertices(const outline *outline, vec3 point)
{
    const outline_probe *nearest = outline->probes;
    float least = INFINITY;
    for (const outline_probe *p = outline->probes; p < outline->probes + outline->probe_count;
         p++) {
        float squared = vec3_length_squared(vec3_sub(point, p->point));
        if (squared < least) {
            least = squared;
            nearest = p;
        }
    }
    return vec3_dot(vec3_sub(point, nearest->point), nearest->normal);
}

static float distance_to(const outline *outline, vec3 point)
{
    if (outline->box_count + outline->capsule_count == 0)
        return distance_to_vertices(outline, point);
    float least = INFINITY;
    for (int i = 0; i < outline->box_count; i++)
        least = float_min(least, distance_to_box(&outline->boxes[i], point));
    for (int i = 0; i < outline->capsule_count; i++)
        least = float_min(least, distance_to_capsule(&outline->capsules[i], point));
    return least;
}

static float gap_from_probes(const outline *probing, const outline *other)
{
    float gap = outline_range_metres;
    for (const outline_probe *p = probing->probes; p < probing->probes + probing->probe_count; p++)
        if (bounds_overlap(bounds_around(p->point, vec3_zero),
                           bounds_grow(other->bounds, p->radius + gap)))
            gap = float_min(gap, distance_to(other, p->point) - p->radius);
    return gap;
}

float outline_gap(const outline *first, const outline *second)
{
    return float_min(gap_from_probes(first, second), gap_from_probes(second, first));
}

float outline_top(const outline *outline, palpa_pose middle, vec3 size)
{
    float top = -INFINITY;
    for (const outline_probe *p = outline->probes; p < outline->probes + outline->probe_count;
         p++) {
        vec3 local = pose_unapply(middle, p->point);
        if (fabsf(local.x) < size.x / 2 + p->radius && fabsf(local.z) < size.z / 2 + p->radius)
            top = float_max(top, p->point.y + p->radius);
    }
    return top;
}
