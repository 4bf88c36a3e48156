// Adds points one at a time, replacing the faces that each can see by a fan to their rim.
// Each point that is yet to be added waits on one face that it sees, so none searches them all.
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

// Lists of points, and links to a face, hold 1 + an index, or 0 for none.
typedef struct facet {
    palpa_triangle triangle;
    uint32_t neighbours[3]; // across the edge from each corner
    uint32_t first_waiting; // or, once it is gone, the next facet that is
    uint32_t place;         // in the builder's `order`
    bool is_seen;           // by the point being added
} facet;

typedef struct point_links {
    uint32_t facet, next_waiting;
    uint32_t fan_facet; // the index of the newest facet whose first corner it is
    uint32_t new_index; // 1 + its place in the result, or 0
} point_links;

typedef struct builder {
    grid_point *points;
    point_links *links;
    uint32_t point_count;
    facet *facets;
    uint32_t facet_count, first_gone;
    uint32_t *order; // the facets of the hull so far
    uint32_t face_count;
    uint64_t *seen; // each seen facet's place, and below that its index
    palpa_triangle *faces;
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

static uint32_t add_facet(builder *builder, palpa_triangle triangle)
{
    uint32_t index = builder->first_gone ? builder->first_gone - 1 : builder->facet_count++;
    builder->first_gone = builder->facets[index].first_waiting;
    builder->facets[index] = (facet){.triangle = triangle, .place = builder->face_count};
    builder->order[builder->face_count++] = index;
    return index;
}

// With three for none.
static int edge_from(const facet *facet, uint32_t start, uint32_t end)
{
    int edge = 0;
    while (edge < 3 && (facet->triangle.corners[edge] != start ||
                        facet->triangle.corners[(edge + 1) % 3] != end))
        edge++;
    return edge;
}

// If they share the first's edge.
static void link_facets(builder *builder, uint32_t first, int edge, uint32_t second)
{
    const uint32_t *corners = builder->facets[first].triangle.corners;
    int back = edge_from(&builder->facets[second], corners[(edge + 1) % 3], corners[edge]);
    if (back < 3) {
        builder->facets[first].neighbours[edge] = second;
        builder->facets[second].neighbours[back] = first;
    }
}

// A point that sees none of the facets from `first_place` on is inside.
static void put_to_wait(builder *builder, uint32_t point, uint32_t first_place)
{
    builder->links[point].facet = 0;
    for (uint32_t place = first_place; place < builder->face_count; place++) {
        facet *facet = &builder->facets[builder->order[place]];
        if (height_over(builder, facet->triangle, point) > 0) {
            builder->links[point].facet = builder->order[place] + 1;
            builder->links[point].next_waiting = facet->first_waiting;
            facet->first_waiting = point + 1;
            return;
        }
    }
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
        add_facet(builder, face);
    }
    for (uint32_t i = 0; i < 4 * 3 * 4; i++)
        link_facets(builder, i / 12, (int)(i / 4 % 3), i % 4);
    for (uint32_t i = 0; i < builder->point_count; i++)
        put_to_wait(builder, i, 0);
    return true;
}

static int compare_latest_first(const void *left, const void *right)
{
    return (*(const uint64_t *)left < *(const uint64_t *)right) -
           (*(const uint64_t *)left > *(const uint64_t *)right);
}

static void see_if_facing(builder *builder, uint32_t index, uint32_t point, uint32_t *count)
{
    facet *facet = &builder->facets[index];
    if (!facet->is_seen && height_over(builder, facet->triangle, point) > 0) {
        facet->is_seen = true;
        builder->seen[(*count)++] = (uint64_t)facet->place << 32 | index;
    }
}

// Takes the facets that the point sees out of the order, and gives how many.
static uint32_t take_seen(builder *builder, uint32_t point)
{
    uint32_t count = 0;
    see_if_facing(builder, builder->links[point].facet - 1, point, &count);
    for (uint32_t i = 0; i < count; i++)
        for (int edge = 0; edge < 3; edge++)
            see_if_facing(builder, builder->facets[(uint32_t)builder->seen[i]].neighbours[edge],
                          point, &count);
    qsort(builder->seen, count, sizeof *builder->seen, compare_latest_first);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t place = (uint32_t)(builder->seen[i] >> 32);
        builder->order[place] = builder->order[--builder->face_count];
        builder->facets[builder->order[place]].place = place;
    }
    return count;
}

static void add_fan(builder *builder, uint32_t point, uint32_t seen_count)
{
    uint32_t first_place = builder->face_count;
    for (uint32_t i = 0; i < seen_count; i++) {
        const facet *seen = &builder->facets[(uint32_t)builder->seen[i]];
        for (int edge = 0; edge < 3; edge++) {
            if (builder->facets[seen->neighbours[edge]].is_seen)
                continue;
            uint32_t start = seen->triangle.corners[edge];
            uint32_t added = add_facet(
                builder, (palpa_triangle){{start, seen->triangle.corners[(edge + 1) % 3], point}});
            link_facets(builder, added, 0, seen->neighbours[edge]);
            builder->links[start].fan_facet = added;
        }
    }
    for (uint32_t place = first_place; place < builder->face_count; place++) {
        uint32_t added = builder->order[place];
        link_facets(builder, added, 1,
                    builder->links[builder->facets[added].triangle.corners[1]].fan_facet);
    }
}

static void add_point(builder *builder, uint32_t point)
{
    if (!builder->links[point].facet)
        return;
    uint32_t seen_count = take_seen(builder, point);
    uint32_t first_place = builder->face_count;
    add_fan(builder, point, seen_count);
    for (uint32_t i = 0; i < seen_count; i++) {
        facet *gone = &builder->facets[(uint32_t)builder->seen[i]];
        for (uint32_t waiting = gone->first_waiting, next; waiting; waiting = next) {
            next = builder->links[waiting - 1].next_waiting;
            put_to_wait(builder, waiting - 1, first_place);
        }
        gone->first_waiting = builder->first_gone;
        builder->first_gone = (uint32_t)builder->seen[i] + 1;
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
        builder->faces[i] = builder->facets[builder->order[i]].triangle;
        for (int corner = 0; corner < 3; corner++) {
            uint32_t *point = &builder->faces[i].corners[corner];
            uint32_t *new_index = &builder->links[*point].new_index;
            if (!*new_index) {
                builder->used_points[used_count++] = points[builder->points[*point].source];
                *new_index = used_count;
            }
            *point = *new_index - 1;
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
        .links = memory_allocate(hooks, point_count, sizeof(point_links), error),
        // A fan is made before the faces that it replaces are gone.
        .facets = memory_allocate(hooks, most_faces + point_count, sizeof(facet), error),
        .order = memory_allocate(hooks, most_faces, sizeof(uint32_t), error),
        .seen = memory_allocate(hooks, most_faces, sizeof(uint64_t), error),
        .used_points = memory_allocate(hooks, point_count, sizeof(vec3), error),
    };
    palpa_result result = PALPA_ERROR_MEMORY;
    if (builder.points && builder.faces && builder.links && builder.facets && builder.order &&
        builder.seen && builder.used_points)
        result = build(&builder, hull, hooks, points, error);
    memory_free(hooks, builder.points);
    memory_free(hooks, builder.faces);
    memory_free(hooks, builder.seen);
    memory_free(hooks, builder.links);
    memory_free(hooks, builder.facets);
    memory_free(hooks, builder.order);
    memory_free(hooks, builder.used_points);
    return result;
}
