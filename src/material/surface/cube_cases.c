#include "material/surface/cube_cases.h"

#include <stdbool.h>
#include <string.h>

enum {
    edge_names = 24,
    no_edge = 255
};

static uint8_t edge_between(int from, int to)
{
    return (uint8_t)(8 * ((from ^ to) >> 1) + (from & to));
}

// Going round a face, the surface runs from where the way enters the inside to where it leaves.
static void link_across_face(int inside, int axis, int side, uint8_t next[edge_names])
{
    int first = 1 << (axis + (side ? 1 : 2)) % 3;
    int second = 1 << (axis + (side ? 2 : 1)) % 3;
    int base = side << axis;
    const int corners[4] = {base, base | first, base | first | second, base | second};
    for (int i = 0; i < 4; i++) {
        if (inside >> corners[i] & 1 || !(inside >> corners[(i + 1) % 4] & 1))
            continue;
        int last = i + 1;
        while (inside >> corners[(last + 1) % 4] & 1)
            last++;
        next[edge_between(corners[i], corners[(i + 1) % 4])] =
            edge_between(corners[last % 4], corners[(last + 1) % 4]);
    }
}

static bool share_a_face(int edge, int other)
{
    int free_axes = 1 << edge / 8 | 1 << other / 8;
    return (~(edge ^ other) & ~free_axes & 7) != 0;
}

// A diagonal that lay in a face could be the next cube's too, and have four triangles on it.
static bool can_fan_from(const uint8_t *loop, int length, int apex)
{
    for (int i = 2; i < length - 1; i++)
        if (share_a_face(loop[apex], loop[(apex + i) % length]))
            return false;
    return true;
}

static void add_loop(cube_case *made, uint8_t next[edge_names], uint8_t edge)
{
    uint8_t loop[edge_names];
    int length = 0;
    while (next[edge] != no_edge) {
        loop[length++] = edge;
        edge = next[edge];
        next[loop[length - 1]] = no_edge;
    }
    int apex = 0;
    while (apex + 1 < length && !can_fan_from(loop, length, apex))
        apex++;
    for (int i = 1; i + 1 < length; i++) {
        uint8_t *triangle = made->edges[made->triangle_count++];
        triangle[0] = loop[apex];
        triangle[1] = loop[(apex + i) % length];
        triangle[2] = loop[(apex + i + 1) % length];
    }
}

void cube_cases_init(cube_cases *cases)
{
    memset(cases, 0, sizeof *cases);
    for (int inside = 0; inside < 256; inside++) {
        uint8_t next[edge_names];
        memset(next, no_edge, sizeof next);
        for (int face = 0; face < 6; face++)
            link_across_face(inside, face / 2, face % 2, next);
        for (int edge = 0; edge < edge_names; edge++)
            add_loop(&cases->cases[inside], next, (uint8_t)edge);
        cases->bit_counts[inside] = (uint8_t)(cases->bit_counts[inside / 2] + inside % 2);
    }
}
