#include "material/winding.h"

#include <stdlib.h>

// Lines are moved this far off the lattice, so that none runs exactly through an edge of a model
// that was made on a grid.
static const double line_offsets[2] = {0.00137, 0.00291};

static uint64_t line_of(int x, int y)
{
    return (uint64_t)(uint32_t)x << 32 | (uint32_t)y;
}

// Exactly opposite for the same edge run the other way, so neighbours never both claim a line.
static double side_of_edge(vec3 from, vec3 to, double x, double y)
{
    return (from.x - x) * (to.y - y) - (to.x - x) * (from.y - y);
}

static palpa_result add_passages(winding *winding, const vec3 corners[3], const palpa_hooks *hooks,
                                 palpa_error *error)
{
    palpa_bounds bounds = bounds_include(bounds_of_segment(corners[0], corners[1]), corners[2]);
    for (int x = (int)bounds.lower.x; x <= (int)bounds.upper.x; x++)
        for (int y = (int)bounds.lower.y; y <= (int)bounds.upper.y; y++) {
            double sides[3];
            for (int i = 0; i < 3; i++)
                sides[i] = side_of_edge(corners[(i + 1) % 3], corners[(i + 2) % 3],
                                        x + line_offsets[0], y + line_offsets[1]);
            if (sides[0] * sides[1] <= 0 || sides[0] * sides[2] <= 0)
                continue;
            TRY(memory_reserve(hooks, &winding->passages, &winding->capacity,
                               (size_t)winding->count + 1, sizeof(passage), error));
            double z =
                (sides[0] * corners[0].z + sides[1] * corners[1].z + sides[2] * corners[2].z) /
                (sides[0] + sides[1] + sides[2]);
            winding->passages[winding->count++] =
                (passage){line_of(x, y), (float)z, sides[0] > 0 ? -1 : 1};
        }
    return PALPA_OK;
}

static int compare_passages(const void *first, const void *second)
{
    const passage *a = first;
    const passage *b = second;
    return a->line != b->line ? (a->line > b->line) - (a->line < b->line)
                              : (a->z > b->z) - (a->z < b->z);
}

// Sums the turns along each line. One that enters a closed mesh leaves it again. A hole that no
// line passes through does no harm, and is filled.
static palpa_result check_closed(winding *winding, palpa_error *error)
{
    uint32_t leaks = 0;
    for (uint32_t i = 0; i < winding->count; i++) {
        passage *each = &winding->passages[i];
        if (i > 0 && each[-1].line == each->line)
            each->turns += each[-1].turns;
        leaks += each->turns != 0 && (i + 1 == winding->count || each[1].line != each->line);
    }
    if (leaks == 0)
        return PALPA_OK;

    return FAIL(
        error, PALPA_ERROR_ARGUMENT,
        "the mesh has holes, or faces that are turned the wrong way, so it has no inside to "
        "fill: close it first. The gaps cover about %u square spacings",
        leaks);
}

palpa_result winding_build(winding *winding, const palpa_shape *mesh, vec3 origin, float spacing,
                           const palpa_hooks *hooks, palpa_error *error)
{
    palpa_shape_desc desc;
    palpa_shape_describe(mesh, &desc, sizeof desc);
    for (uint32_t i = 0; i < desc.triangle_count; i++) {
        vec3 corners[3];
        for (int j = 0; j < 3; j++)
            corners[j] = vec3_scale(vec3_sub(desc.points[desc.triangles[i].corners[j]], origin),
                                    1 / spacing);
        TRY(add_passages(winding, corners, hooks, error));
    }
    if (winding->count)
        qsort(winding->passages, winding->count, sizeof(passage), compare_passages);
    return check_closed(winding, error);
}

bool winding_is_inside(const winding *winding, int x, int y, int z)
{
    const passage wanted = {line_of(x, y), (float)z, 0};
    uint32_t before = 0;
    for (uint32_t after = winding->count; before < after;) {
        uint32_t middle = (before + after) / 2;
        if (compare_passages(&winding->passages[middle], &wanted) < 0)
            before = middle + 1;
        else
            after = middle;
    }
    // A line's last passage leaves the mesh, so an earlier line's answers rightly too.
    return before > 0 && winding->passages[before - 1].turns != 0;
}
