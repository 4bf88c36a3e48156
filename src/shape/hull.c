// Adds points one at a time, replacing the faces that each can see by a fan to their rim.
//
// Points are snapped to an integer grid for the test of which side of a face they are on. That
// test is then exact, so flat and repeated points, which boxes and cylinders are full of, cannot
// tear the surface.
#include "shape/hull.h"

#include <stdlib.h>

// With coordinates up to 2^19, a triple product of differences fits 64 bits.
static const float grid_steps = 1 << 19;
enum {
    most_points = 1 << 16
};

typedef struct grid_point {
    int64_t x, y, z;
    uint32_t source;
} grid_point;

typedef struct builder {
    grid_point *points;
    uint32_t point_count;
    palpa_triangle *faces;
    uint32_t face_count;
    palpa_triangle *seen; // the faces that the point being added can see
    uint32_t *new_index;  // 1 + each point's place in the result, or 0
    vec3 *used_points;
} builder;

static grid_point grid_sub(grid_point a, grid_point b)
{
    return (grid_point){a.x - b.x, a.y - b.y, a.z - b.z, 0};
}

static grid_point grid_normal(grid_point a, grid_point b, grid_point c)
{
    grid_point u = grid_sub(b, a);
    grid_point v = grid_sub(c, a);
    return (grid_point){u.y * v.z - u.z * v.y, u.z * v.x - u.x * v.z, u.x * v.y - u.y * v.x, 0};
}

static int64_t grid_dot(grid_point a, grid_point b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static int64_t height_over(const builder *builder, palpa_triangle face, uint32_t point)
{
    const grid_point *points = builder->points;
    grid_point base = points[face.corners[0]];
    return grid_dot(grid_normal(base, points[face.corners[1]], points[face.corners[2]]),
                    grid_sub(points[point], base));
}

// Far points go first: they are the likely corners, and they hide the rest.
static int compare_farthest_first(const void *left, const void *right)
{
    const grid_point *a = left;
    const grid_point *b = right;
    int64_t difference = grid_dot(*b, *b) - grid_dot(*a, *a);
    if (difference == 0)
        difference = (int64_t)a->source - b->source;
    return (difference > 0) - (difference < 0);
}

static void snap_points(builder *builder, const vec3 *points)
{
    palpa_bounds bounds = bounds_around(points[0], vec3_zero);
    for (uint32_t i = 1; i < builder->point_count; i++)
        bounds = bounds_include(bounds, points[i]);
    float scale = grid_steps / float_max(2 * vec3_max_abs(bounds_half_size(bounds)), 1e-9F);
    for (uint32_t i = 0; i < builder->point_count; i++) {
        vec3 scaled = vec3_scale(vec3_sub(points[i], bounds_centre(bounds)), scale);
        builder->points[i] =
            (grid_point){lroundf(scaled.x), lroundf(scaled.y), lroundf(scaled.z), i};
    }
    qsort(builder->points, builder->point_count, sizeof *builder->points, compare_farthest_first);
}

// How far `candidate` lies from the point, line or plane through the first `known` corners.
static int64_t independence(const builder *builder, const uint32_t *corners, int known,
                            uint32_t candidate)
{
    const grid_point *points = builder->points;
    if (known == 3)
        return llabs(height_over(builder, (palpa_triangle){{corners[0], corners[1], corners[2]}},
                                 candidate));
    grid_point away = known == 1
                          ? grid_sub(points[candidate], points[corners[0]])
                          : grid_normal(points[corners[0]], points[corners[1]], points[candidate]);
    return llabs(away.x) + llabs(away.y) + llabs(away.z);
}

static bool start_with_tetrahedron(builder *builder)
{
    uint32_t corners[4] = {0};
    for (int known = 1; known < 4; known++) {
        int64_t best = 0;
        for (uint32_t i = 1; i < builder->point_count; i++) {
            int64_t measure = independence(builder, corners, known, i);
            if (measure > best) {
                best = measure;
                corners[known] = i;
            }
        }
        if (best == 0)
            return false;
    }
    for (int i = 0; i < 4; i++) {
        palpa_triangle face = {{corners[i], corners[(i + 1) % 4], corners[(i + 2) % 4]}};
        if (height_over(builder, face, corners[(i + 3) % 4]) > 0)
            face = (palpa_triangle){{face.corners[0], face.corners[2], face.corners[1]}};
        builder->faces[builder->face_count++] = face;
    }
    return true;
}

static bool has_edge(const palpa_triangle *faces, uint32_t count, uint32_t from, uint32_t to)
{
    for (uint32_t i = 0; i < count; i++)
        for (int edge = 0; edge < 3; edge++)
            if (faces[i].corners[edge] == from && faces[i].corners[(edge + 1) % 3] == to)
                return true;
    return false;
}

static void add_point(builder *builder, uint32_t point)
{
    uint32_t seen_count = 0;
    for (uint32_t i = builder->face_count; i-- > 0;) {
        if (height_over(builder, builder->faces[i], point) <= 0)
            continue;
        builder->seen[seen_count++] = builder->faces[i];
        builder->faces[i] = builder->faces[--builder->face_count];
    }
    for (uint32_t i = 0; i < seen_count; i++) {
        for (int edge = 0; edge < 3; edge++) {
            uint32_t start = builder->seen[i].corners[edge];
            uint32_t end = builder->seen[i].corners[(edge + 1) % 3];
            if (!has_edge(builder->seen, seen_count, end, start))
                builder->faces[builder->face_count++] = (palpa_triangle){{start, end, point}};
        }
    }
}

static palpa_result build(builder *builder, mesh *hull, const palpa_hooks *hooks,
                          const vec3 *points, palpa_error *error)
{
    snap_points(builder, points);
    if (!start_with_tetrahedron(builder))
        return FAIL(error, PALPA_ERROR_ARGUMENT, "a hull's points must not all lie in one plane");
    for (uint32_t i = 0; i < builder->point_count; i++)
        add_point(builder, i);

    uint32_t used_count = 0;
    for (uint32_t i = 0; i < builder->face_count; i++) {
        for (int corner = 0; corner < 3; corner++) {
            uint32_t *point = &builder->faces[i].corners[corner];
            if (!builder->new_index[*point]) {
                builder->used_points[used_count++] = points[builder->points[*point].source];
                builder->new_index[*point] = used_count;
            }
            *point = builder->new_index[*point] - 1;
        }
    }
    return mesh_build(hull, hooks, builder->used_points, used_count, builder->faces,
                      builder->face_count, error);
}

palpa_result hull_build(mesh *hull, const palpa_hooks *hooks, const vec3 *points,
                        uint32_t point_count, palpa_error *error)
{
    if (point_count < 4 || point_count > most_points)
        return FAIL(error, PALPA_ERROR_ARGUMENT, "a hull needs 4 to %d points, got %u", most_points,
                    (unsigned)point_count);
    size_t most_faces = 2 * (size_t)point_count;
    builder builder = {
        .points = memory_allocate(hooks, point_count, sizeof(grid_point), error),
        .point_count = point_count,
        .faces = memory_allocate(hooks, most_faces, sizeof(palpa_triangle), error),
        .seen = memory_allocate(hooks, most_faces, sizeof(palpa_triangle), error),
        .new_index = memory_allocate(hooks, point_count, sizeof(uint32_t), error),
        .used_points = memory_allocate(hooks, point_count, sizeof(vec3), error),
    };
    palpa_result result = PALPA_ERROR_MEMORY;
    if (builder.points && builder.faces && builder.seen && builder.new_index && builder.used_points)
        result = build(&builder, hull, hooks, points, error);
    memory_free(hooks, builder.points);
    memory_free(hooks, builder.faces);
    memory_free(hooks, builder.seen);
    memory_free(hooks, builder.new_index);
    memory_free(hooks, builder.used_points);
    return result;
}
