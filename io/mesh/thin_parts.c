#include "io/mesh/thin_parts.h"

#include "io/mesh/mesh_samples.h"

#include <palpa/vector_math.h>

// Shares of the mesh's size. A part is missed once the mesh reaches this far beyond the clay:
// sooner if its sides are parallel than if it tapers to a point, which must end somewhere.
static const float parallel_share = 1.0F / 64;
static const float taper_share = 1.0F / 32;
static const float parallel_cosine = 0.99F;
static const float cell_share = 1.0F / 64;
// The pieces may have been apart in the mesh too, so a neck counts for no more than this.
static const float most_neck_share = 1.0F / 10;
// In spacings: how far outside the clay a point of the surface may be where all is well, at the end
// of a plate or a rod, and at a sharp corner; and the thickness that is never lost.
static const float surface_spacings = 0.6F;
static const float end_spacings = 1.5F;
static const float corner_spacings = 2.5F;
static const float safe_spacings = 3;
// Clay keeps a rod that is 2.4 spacings thick, and a plate of 1.4. These are a quarter more, or so.
static const float rod_spacings = 3;
static const float plate_spacings = 2;

// A cell has a probe for each of the six ways that its surface may face, so that a thin part has
// its own even where it joins a thick one. Each is 1 + an index, or 0.
enum {
    facing_count = 6,
    neighbour_count = 27 * facing_count,
};

typedef struct probe {
    vec3 point, normal;
    float gap; // to the clay
    palpa_piece_id piece;
    float thickness, opposition; // to the face behind it, and the cosine of its angle with that
    bool is_rod, is_lost, is_taken;
} probe;

typedef struct sampler {
    thin_survey *survey;
    vec3 normal;
} sampler;

static void add_probe(void *context, const mesh_sample *sample)
{
    const sampler *sampler = context;
    vec3 normal = sampler->normal;
    int axis = 0;
    while (axis < 2 && fabsf(vec3_component(normal, axis)) < vec3_max_abs(normal))
        axis++;
    uint32_t *slot = (uint32_t *)cell_grid_add(&sampler->survey->grid, sample->point) + 2 * axis +
                     (vec3_component(normal, axis) < 0);
    if (*slot)
        return;
    const probe added = {.point = sample->point, .normal = normal};
    *slot = g_array_append_val(sampler->survey->probes, added)->len;
}

thin_survey thin_survey_make(const palpa_shape *mesh)
{
    float size = 2 * vec3_max_abs(bounds_half_size(palpa_shape_bounds(mesh)));
    thin_survey survey = {mesh, size,
                          cell_grid_make(cell_share * size, facing_count * sizeof(uint32_t)),
                          g_array_new(false, false, sizeof(probe))};
    palpa_shape_desc desc;
    palpa_shape_describe(mesh, &desc, sizeof desc);
    for (uint32_t index = 0; index < desc.triangle_count; index++) {
        const uint32_t *corners = desc.triangles[index].corners;
        const vec3 points[3] = {desc.points[corners[0]], desc.points[corners[1]],
                                desc.points[corners[2]]};
        vec3 area = vec3_cross(vec3_sub(points[1], points[0]), vec3_sub(points[2], points[0]));
        sampler sampler = {&survey, vec3_scale(area, 1 / vec3_length(area))};
        triangle_sample(points, survey.grid.side / 2, add_probe, &sampler);
    }
    return survey;
}

void thin_survey_free(thin_survey *survey)
{
    cell_grid_free(&survey->grid);
    g_array_unref(survey->probes);
}

// From the middle of a rod, one of any two directions across the normal soon meets its side.
static bool is_in_rod(const palpa_shape *mesh, vec3 middle, vec3 normal, float thickness)
{
    const float widest_rod = 1.5F; // from its middle, in thicknesses
    vec3 across = vec3_perpendicular(normal);
    const vec3 directions[2] = {across, vec3_cross(normal, across)};
    bool is_rod = false;
    for (int index = 0; index < 2; index++) {
        vec3 reach = vec3_scale(directions[index], widest_rod * thickness);
        is_rod |= palpa_shape_cast(mesh, middle, vec3_add(middle, reach), 0, NULL) &&
                  palpa_shape_cast(mesh, middle, vec3_sub(middle, reach), 0, NULL);
    }
    return is_rod;
}

// It looks both ways, since the face may be turned the wrong way.
static void measure_thickness(const thin_survey *survey, probe *probe, float range)
{
    const float start = 1e-4F * survey->size;
    probe->thickness = INFINITY;
    probe->opposition = 0;
    for (int way = -1; way <= 1; way += 2) {
        vec3 from = vec3_add_scaled(probe->point, probe->normal, (float)way * start);
        palpa_surface_point hit;
        if (!palpa_shape_cast(survey->mesh, from,
                              vec3_add_scaled(from, probe->normal, (float)way * range), 0, &hit) ||
            start + hit.share * range >= probe->thickness)
            continue;
        probe->thickness = start + hit.share * range;
        probe->opposition = fabsf(vec3_dot(hit.normal, probe->normal));
        probe->is_rod = is_in_rod(survey->mesh, vec3_lerp(probe->point, hit.point, 0.5F),
                                  probe->normal, probe->thickness);
    }
}

static void try_probe(const thin_survey *survey, probe *probe, const palpa_material *clay,
                      float spacing)
{
    // Most are on the clay, and a short range finds that much sooner.
    const float ranges[] = {spacing, survey->size};
    palpa_surface_point nearest = {.distance = INFINITY};
    probe->piece.value = 0;
    for (int index = 0; index < 2 && !probe->piece.value; index++)
        palpa_material_nearest(clay, probe->point, ranges[index], &nearest, &probe->piece);
    // The nearest point is a vertex, which may lie to one side.
    probe->gap = nearest.distance < spacing
                     ? vec3_dot(vec3_sub(probe->point, nearest.point), nearest.normal)
                     : nearest.distance;
    probe->is_lost = nearest.distance > 0 && probe->gap > surface_spacings * spacing;
    probe->is_taken = false;
    if (probe->is_lost)
        measure_thickness(survey, probe, safe_spacings * spacing);
}

// Null if that place among its neighbours is empty.
static probe *neighbour_of(const thin_survey *survey, const probe *own, int index)
{
    int cell = index / facing_count;
    int steps[3] = {cell % 3 - 1, cell / 3 % 3 - 1, cell / 9 - 1};
    const uint32_t *slots = cell_grid_find(
        &survey->grid, own->point, vec3_make((float)steps[0], (float)steps[1], (float)steps[2]));
    uint32_t slot = slots ? slots[index % facing_count] : 0;
    return slot ? &g_array_index(survey->probes, probe, slot - 1) : NULL;
}

static int compare_floats(const void *first, const void *second)
{
    float a = *(const float *)first;
    float b = *(const float *)second;
    return (a > b) - (a < b);
}

static float size_of(palpa_bounds bounds)
{
    return 2 * vec3_max_abs(bounds_half_size(bounds));
}

static float piece_size(const palpa_material *clay, palpa_piece_id id)
{
    palpa_piece_state piece;
    for (uint32_t index = 0;
         palpa_material_get_piece(clay, index, &piece, sizeof piece, NULL) == PALPA_OK; index++)
        if (piece.id.value == id.value)
            return size_of(piece.bounds);
    return 0;
}

// The lost surface that is joined to `first`.
static GPtrArray *gather_patch(const thin_survey *survey, probe *first)
{
    GPtrArray *patch = g_ptr_array_new();
    first->is_taken = true;
    g_ptr_array_add(patch, first);
    for (guint next = 0; next < patch->len; next++)
        for (int index = 0; index < neighbour_count; index++) {
            probe *other = neighbour_of(survey, patch->pdata[next], index);
            if (other && other->is_lost && !other->is_taken) {
                other->is_taken = true;
                g_ptr_array_add(patch, other);
            }
        }
    return patch;
}

// As a share of the mesh's size: how far it reaches beyond the clay here or, at a neck between two
// pieces, the smaller of those. 0 for what is not missed.
static float loss_at(const thin_survey *survey, const probe *own, const palpa_material *clay,
                     float spacing)
{
    bool is_parallel = own->opposition > parallel_cosine;
    float loss = own->gap > (is_parallel ? end_spacings : corner_spacings) * spacing
                     ? own->gap / survey->size
                     : 0;
    for (int index = 0; is_parallel && own->piece.value && index < neighbour_count; index++) {
        const probe *other = neighbour_of(survey, own, index);
        if (!other || !other->piece.value || other->piece.value == own->piece.value)
            continue;
        float loose = float_min(piece_size(clay, own->piece), piece_size(clay, other->piece));
        loss = float_max(loss, float_min(loose / survey->size, most_neck_share));
        break;
    }
    return loss > (is_parallel ? parallel_share : taper_share) ? loss : 0;
}

// False if none of the patch is missed.
static bool describe_part(const thin_survey *survey, const GPtrArray *patch,
                          const palpa_material *clay, float spacing, thin_part *part)
{
    probe *const *probes = (probe *const *)patch->pdata;
    *part = (thin_part){.bounds = bounds_around(probes[0]->point, vec3_zero)};
    GArray *thicknesses = g_array_new(false, false, sizeof(float));
    guint rod_count = 0;
    guint missed_count = 0;
    for (guint index = 0; index < patch->len; index++) {
        const probe *own = probes[index];
        part->bounds = bounds_include(part->bounds, own->point);
        float share = loss_at(survey, own, clay, spacing);
        if (share == 0)
            continue;
        part->share = float_max(part->share, share);
        missed_count++;
        if (isinf(own->thickness))
            continue;
        g_array_append_val(thicknesses, own->thickness);
        rod_count += own->is_rod;
    }
    guint count = thicknesses->len;
    g_array_sort(thicknesses, compare_floats);
    // Shells that overlap make it seem thinner than it is. And a part that tapers is kept from its
    // root outward, a little more at each trial.
    part->thickness =
        4 * count > missed_count ? g_array_index(thicknesses, float, 3 * count / 4) : 0;
    g_array_unref(thicknesses);
    part->spacing = part->thickness / (2 * rod_count > count ? rod_spacings : plate_spacings);
    return missed_count > 0;
}

static int compare_lengths(const void *first, const void *second)
{
    float a = vec3_length(bounds_half_size(((const thin_part *)first)->bounds));
    float b = vec3_length(bounds_half_size(((const thin_part *)second)->bounds));
    return compare_floats(&b, &a);
}

GArray *thin_survey_compare(thin_survey *survey, const palpa_material *clay, float spacing)
{
    probe *probes = (probe *)survey->probes->data;
    for (guint index = 0; index < survey->probes->len; index++)
        try_probe(survey, &probes[index], clay, spacing);
    GArray *parts = g_array_new(false, false, sizeof(thin_part));
    for (guint index = 0; index < survey->probes->len; index++) {
        if (!probes[index].is_lost || probes[index].is_taken)
            continue;
        GPtrArray *patch = gather_patch(survey, &probes[index]);
        thin_part part;
        if (describe_part(survey, patch, clay, spacing, &part))
            g_array_append_val(parts, part);
        g_ptr_array_unref(patch);
    }
    g_array_sort(parts, compare_lengths);
    return parts;
}
