#include "io/mesh/formats/polygon.h"

#include <palpa/vector_math.h>

#include <string.h>

// Looking for ears takes the cube of the corners at worst. A face of more is cut as a fan.
static const size_t most_searched_corners = 500;

typedef struct polygon {
    const asset_vertex *vertices;
    uint32_t *corners;
    size_t count;
    vec3 normal;
} polygon;

static vec3 corner_at(const polygon *face, size_t index)
{
    return face->vertices[face->corners[index % face->count]].position;
}

// Positive if the point is to the left of the edge.
static float side_of(const polygon *face, vec3 from, vec3 to, vec3 point)
{
    return vec3_dot(vec3_cross(vec3_sub(to, from), vec3_sub(point, from)), face->normal);
}

// Whether the three corners from `first` on turn left, and hold none of the others.
static bool is_ear(const polygon *face, size_t first)
{
    vec3 a = corner_at(face, first);
    vec3 b = corner_at(face, first + 1);
    vec3 c = corner_at(face, first + 2);
    bool is_clear = side_of(face, a, b, c) > 0;
    for (size_t other = 3; is_clear && other < face->count; other++) {
        vec3 point = corner_at(face, first + other);
        is_clear = side_of(face, a, b, point) <= 0 || side_of(face, b, c, point) <= 0 ||
                   side_of(face, c, a, point) < 0;
    }
    return is_clear;
}

void polygon_add(asset *asset, uint32_t *corners, size_t count, int32_t paint)
{
    polygon face = {asset->vertices, corners, count, vec3_zero};
    for (size_t index = 2; index < count; index++) {
        vec3 first = corner_at(&face, 0);
        face.normal = vec3_add(face.normal, vec3_cross(vec3_sub(corner_at(&face, index - 1), first),
                                                       vec3_sub(corner_at(&face, index), first)));
    }
    while (face.count > 3 && count <= most_searched_corners) {
        size_t first = 0;
        while (first < face.count && !is_ear(&face, first))
            first++;
        if (first == face.count)
            break;
        size_t tip = (first + 1) % face.count;
        asset_add_triangle(
            asset,
            (palpa_triangle){{corners[first], corners[tip], corners[(tip + 1) % face.count]}},
            paint, false);
        memmove(corners + tip, corners + tip + 1, (--face.count - tip) * sizeof *corners);
    }
    for (size_t index = 2; index < face.count; index++)
        asset_add_triangle(asset,
                           (palpa_triangle){{corners[0], corners[index - 1], corners[index]}},
                           paint, false);
}
