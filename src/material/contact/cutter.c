#include "material/contact/cutter.h"

// The cosines between the normals of a wedge's two faces: at 60 degrees, and at 2.
static const float bluntest_cosine = -0.5F;
static const float sharpest_cosine = -0.9994F;
enum {
    most_wedge_triangles = 64
};

typedef struct face {
    vec3 normal;
    float offset, area;
} face;

static cutter plate_of(const tool *tool, int axis)
{
    const vec3 axes[3] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    float thickness = 2 * vec3_component(tool->half_size, axis);
    cutter plate = {.edge_count = most_cutter_edges,
                    .across = axes[axis],
                    .tip_thickness = thickness,
                    .thickness = thickness};
    for (int i = 0; i < most_cutter_edges; i++) {
        int forward = (axis + 1 + i / 2) % 3;
        int along = 3 - axis - forward;
        vec3 outward = vec3_scale(axes[forward], i & 1 ? -1 : 1);
        plate.edges[i] = (cutter_edge){
            vec3_add_scaled(tool->centre, outward, vec3_component(tool->half_size, forward)),
            axes[along], outward, vec3_component(tool->half_size, along)};
    }
    return plate;
}

// Of the points that are at least `least` along `forward`.
static void find_span(const palpa_shape_desc *shape, vec3 direction, vec3 forward, float least,
                      float span[2])
{
    span[0] = INFINITY;
    span[1] = -INFINITY;
    for (uint32_t i = 0; i < shape->point_count; i++)
        if (vec3_dot(shape->points[i], forward) >= least) {
            span[0] = float_min(span[0], vec3_dot(shape->points[i], direction));
            span[1] = float_max(span[1], vec3_dot(shape->points[i], direction));
        }
}

// False if the shape ends before the two faces have come close together.
static bool wedge_between(const palpa_shape_desc *shape, const face *first, const face *second,
                          float spacing, cutter *wedge)
{
    vec3 forward = vec3_direction(vec3_add(first->normal, second->normal), vec3_zero);
    vec3 across = vec3_direction(vec3_sub(first->normal, second->normal), vec3_zero);
    vec3 along = vec3_cross(across, forward);
    float sine = vec3_dot(first->normal, forward);
    float cosine = vec3_dot(first->normal, across);
    float lengths[2];
    find_span(shape, forward, forward, -INFINITY, lengths);
    float tip = (first->offset + second->offset - 2 * sine * lengths[1]) / cosine;
    if (tip < -spacing / 10 || tip > thickest_blade_spacings * spacing)
        return false;
    float widths[2];
    float thicknesses[2];
    find_span(shape, along, forward, lengths[1] - spacing, widths);
    find_span(shape, across, forward, -INFINITY, thicknesses);
    vec3 centre =
        vec3_add_scaled(vec3_scale(forward, lengths[1]), along, (widths[0] + widths[1]) / 2);
    centre = vec3_add_scaled(centre, across, (first->offset - second->offset) / (2 * cosine));
    *wedge = (cutter){
        .edges = {{centre, along, forward, float_max((widths[1] - widths[0]) / 2, spacing)}},
        .edge_count = 1,
        .across = across,
        .tip_thickness = float_max(tip, 0),
        .thickness = thicknesses[1] - thicknesses[0],
        .taper = 2 * sine / cosine};
    return true;
}

// Of the pairs of faces that make an edge, the largest.
static cutter wedge_of(const palpa_shape_desc *shape, float spacing)
{
    face faces[most_wedge_triangles];
    cutter wedge = {0};
    float largest = 0;
    for (uint32_t i = 0; i < shape->triangle_count; i++) {
        const uint32_t *corners = shape->triangles[i].corners;
        vec3 first = shape->points[corners[0]];
        vec3 cross = vec3_cross(vec3_sub(shape->points[corners[1]], first),
                                vec3_sub(shape->points[corners[2]], first));
        vec3 normal = vec3_direction(cross, vec3_zero);
        faces[i] = (face){normal, vec3_dot(normal, first), vec3_length(cross)};
        for (uint32_t j = 0; j < i; j++) {
            float cosine = vec3_dot(normal, faces[j].normal);
            float area = float_min(faces[i].area, faces[j].area);
            if (cosine < bluntest_cosine && cosine > sharpest_cosine && area > largest &&
                wedge_between(shape, &faces[i], &faces[j], spacing, &wedge))
                largest = area;
        }
    }
    return wedge;
}

cutter cutter_of_tool(const tool *tool, int blade_axis, float spacing)
{
    if (tool->is_that_box)
        return blade_axis >= 0 ? plate_of(tool, blade_axis) : (cutter){0};
    palpa_shape_desc shape;
    palpa_shape_describe(tool->shape, &shape, sizeof shape);
    cutter wedge =
        shape.triangle_count <= most_wedge_triangles ? wedge_of(&shape, spacing) : (cutter){0};
    return wedge.edge_count || blade_axis < 0 || shape.kind == PALPA_SHAPE_CYLINDER
               ? wedge
               : plate_of(tool, blade_axis);
}

float cutter_distance_beyond(const cutter *cutter, vec3 point)
{
    float distance = -INFINITY;
    for (const cutter_edge *edge = cutter->edges; edge < cutter->edges + cutter->edge_count; edge++)
        distance = float_max(distance, vec3_dot(vec3_sub(point, edge->centre), edge->forward));
    return distance;
}
