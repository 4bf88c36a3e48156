#include "material/winding.h"

#include <stdlib.h>

// Lines are moved this far off the lattice, so that none runs exactly through an edge of a model
// that was made on a grid.
static const double line_offsets[2] = {0.00137, 0.00291};

// Small holes, such as where a handle is sunk into a mug, are filled by the nearest triangle.
static const float most_leaking_share = 0.05F;
static const int32_t leaking = INT32_MIN;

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

// Sums the turns along each line. One that enters a closed mesh leaves it again.
static palpa_result sum_turns(winding *winding, palpa_error *error)
{
    uint32_t lines = 0;
    uint32_t leaks = 0;
    passage *end = winding->passages + winding->count;
    for (passage *first = winding->passages, *last; first < end; first = last + 1, lines++) {
        for (last = first; last + 1 < end && last[1].line == first->line; last++)
            last[1].turns += last->turns;
        if (last->turns == 0)
            continue;
        leaks++;
        for (passage *each = first; each <= last; each++)
            each->turns = leaking;
    }
    if ((float)leaks <= most_leaking_share * (float)lines)
        return PALPA_OK;
    return FAIL(error, PALPA_ERROR_ARGUMENT,
                "the mesh has holes, or faces that are turned the wrong way, across %.0f%% of its "
                "outline, so it has no inside to fill: close it first",
                100.0 * leaks / lines);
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
    if (winding->count == 0)
        return PALPA_OK;
    qsort(winding->passages, winding->count, sizeof(passage), compare_passages);
    return sum_turns(winding, error);
}

winding_answer winding_at(const winding *winding, int x, int y, int z)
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
    for (uint32_t near = before ? before - 1 : 0; near <= before && near < winding->count; near++)
        if (winding->passages[near].line == wanted.line && winding->passages[near].turns == leaking)
            return winding_unknown;
    bool is_on_line = before > 0 && winding->passages[before - 1].line == wanted.line;
    return is_on_line && winding->passages[before - 1].turns != 0 ? winding_inside
                                                                  : winding_outside;
}
