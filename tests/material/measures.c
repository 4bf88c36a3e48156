#include "measures.h"

#include <stdlib.h>

static bool read_piece(const palpa_material *material, uint32_t index, palpa_piece_state *piece)
{
    return palpa_material_get_piece(material, index, piece, sizeof *piece, NULL) == PALPA_OK;
}

static vec3 corner_of(const palpa_piece_state *piece, uint32_t triangle, int corner)
{
    return piece->vertices[piece->triangles[triangle].corners[corner]].position;
}

double measure_volume(const palpa_material *material)
{
    double volume = 0;
    palpa_piece_state piece;
    for (uint32_t index = 0; read_piece(material, index, &piece); index++)
        for (uint32_t i = 0; i < piece.triangle_count; i++) {
            vec3 first = corner_of(&piece, i, 0);
            volume += vec3_dot(first, vec3_cross(vec3_sub(corner_of(&piece, i, 1), first),
                                                 vec3_sub(corner_of(&piece, i, 2), first))) /
                      6;
        }
    return volume;
}

palpa_bounds measure_bounds(const palpa_material *material)
{
    palpa_bounds bounds = {{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};
    palpa_piece_state piece;
    for (uint32_t index = 0; read_piece(material, index, &piece); index++)
        for (uint32_t i = 0; i < piece.vertex_count; i++)
            bounds =
                bounds_include(bounds, pose_apply(piece.motion.pose, piece.vertices[i].position));
    return bounds;
}

// `way` is 1 for the highest surface that faces up; or -1 for the lowest that faces down, negated.
static float furthest_surface(const palpa_material *material, float x, float z, float way)
{
    float highest = -INFINITY;
    palpa_piece_state piece;
    for (uint32_t index = 0; read_piece(material, index, &piece); index++)
        for (uint32_t i = 0; i < piece.triangle_count; i++) {
            vec3 corners[3];
            for (int j = 0; j < 3; j++)
                corners[j] = vec3_sub(pose_apply(piece.motion.pose, corner_of(&piece, i, j)),
                                      vec3_make(x, 0, z));
            vec3 areas = {vec3_cross(corners[1], corners[2]).y,
                          vec3_cross(corners[2], corners[0]).y,
                          vec3_cross(corners[0], corners[1]).y};
            areas = vec3_scale(areas, way);
            float total = areas.x + areas.y + areas.z;
            if (areas.x >= 0 && areas.y >= 0 && areas.z >= 0 && total > 0)
                highest = float_max(
                    highest,
                    way * vec3_dot(areas, vec3_make(corners[0].y, corners[1].y, corners[2].y)) /
                        total);
        }
    return highest;
}

float measure_height(const palpa_material *material, float x, float z)
{
    return furthest_surface(material, x, z, 1);
}

float measure_thickness(const palpa_material *material, float x, float z)
{
    return furthest_surface(material, x, z, 1) + furthest_surface(material, x, z, -1);
}

// Across an edge of a sphere, the chord is square to the mean of the normals at its ends, whatever
// the radius; so what is left over is roughness and not shape.
double measure_roughness(const palpa_material *material)
{
    double squares = 0;
    double count = 0;
    palpa_piece_state piece;
    for (uint32_t index = 0; read_piece(material, index, &piece); index++)
        for (uint32_t i = 0; i < piece.triangle_count; i++) {
            const palpa_vertex *from = &piece.vertices[piece.triangles[i].corners[0]];
            const palpa_vertex *to = &piece.vertices[piece.triangles[i].corners[1]];
            double off = vec3_dot(vec3_sub(to->position, from->position),
                                  vec3_lerp(from->normal, to->normal, 0.5F));
            squares += off * off;
            count++;
        }
    return sqrt(squares / count);
}

uint64_t measure_hash(const palpa_material *material)
{
    uint64_t hash = 1;
    palpa_piece_state piece;
    for (uint32_t index = 0; read_piece(material, index, &piece); index++) {
        hash = hash_bytes(hash, &piece.motion.pose, sizeof piece.motion.pose);
        hash = hash_bytes(hash, piece.vertices, piece.vertex_count * sizeof *piece.vertices);
        hash = hash_bytes(hash, piece.triangles, piece.triangle_count * sizeof *piece.triangles);
    }
    return hash;
}

// A triangle, as seen from one of its corners.
typedef struct wedge {
    uint32_t vertex, from, to;
} wedge;

static int compare_wedges(const void *first, const void *second)
{
    const wedge *a = first;
    const wedge *b = second;
    return a->vertex != b->vertex ? (a->vertex > b->vertex) - (a->vertex < b->vertex)
                                  : (a->from > b->from) - (a->from < b->from);
}

// Following one vertex's wedges from edge to edge must visit each once, and come back.
static bool is_one_ring(const wedge *wedges, size_t count)
{
    const wedge *at = wedges;
    for (size_t visited = 1; visited <= count; visited++) {
        const wedge wanted = {at->vertex, at->to, 0};
        at = bsearch(&wanted, wedges, count, sizeof *wedges, compare_wedges);
        if (!at || (at == wedges) != (visited == count))
            return false;
    }
    return count >= 3;
}

static void assert_piece_is_manifold(const palpa_piece_state *piece)
{
    size_t count = 3 * (size_t)piece->triangle_count;
    wedge *wedges = test_malloc((count + 1) * sizeof *wedges);
    for (size_t i = 0; i < count; i++) {
        const uint32_t *corners = piece->triangles[i / 3].corners;
        wedges[i] = (wedge){corners[i % 3], corners[(i + 1) % 3], corners[(i + 2) % 3]};
    }
    qsort(wedges, count, sizeof *wedges, compare_wedges);
    size_t end = 0;
    for (uint32_t vertex = 0; vertex < piece->vertex_count; vertex++) {
        size_t start = end;
        while (end < count && wedges[end].vertex == vertex)
            end++;
        assert_true(is_one_ring(wedges + start, end - start));
        assert_true(
            vec3_is_finite(pose_apply(piece->motion.pose, piece->vertices[vertex].position)));
        assert_true(fabsf(vec3_length(piece->vertices[vertex].normal) - 1) < 1e-3F);
    }
    assert_int_equal(end, count);
    test_free(wedges);
}

void assert_closed_and_manifold(const palpa_material *material)
{
    palpa_piece_state piece;
    for (uint32_t index = 0; read_piece(material, index, &piece); index++)
        assert_piece_is_manifold(&piece);
}
