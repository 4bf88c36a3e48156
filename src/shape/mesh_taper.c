// The gap between a mesh and a taper. The loops over lanes have no branches, so that they compile
// to vector instructions.
#include "shape/taper.h"

// A small mesh is cheap to search exactly, and its answers then owe nothing to its tree's order.
enum {
    most_exact_leaves = 256
};

typedef struct search {
    const wide_tree *tree;
    taper taper;
    float inverse_length_squared;
    float worth_finding; // a gap must be under this to matter
    float gap, share;
    vec3 offset; // from the surface to the taper's centre line
    uint32_t leaf, hinted_leaf;
    int lane;
} search;

// For each lane, one place where the taper is near its triangle.
typedef struct approaches {
    float gap[wide_lanes], share[wide_lanes];
    wide_vec3 offset;
} approaches;

static void approach_edges(const search *search, const wide_vec3 *from, const wide_vec3 *to,
                           approaches *restrict found)
{
    const taper taper = search->taper;
    const float inverse = search->inverse_length_squared;
    for (int lane = 0; lane < wide_lanes; lane++) {
        vec3 edge = vec3_sub(wide_lane(to, lane), wide_lane(from, lane));
        vec3 apart = vec3_sub(taper.start, wide_lane(from, lane));
        float edge_squared = vec3_length_squared(edge);
        float overlap = vec3_dot(taper.along, edge);
        float apart_on_taper = vec3_dot(apart, taper.along);
        float apart_on_edge = vec3_dot(apart, edge);
        float skew = float_max(edge_squared - overlap * overlap * inverse, 1e-6F * edge_squared);
        float on_edge =
            float_clamp((apart_on_edge - overlap * inverse * apart_on_taper) / skew, 0, 1);
        float share = float_clamp((overlap * on_edge - apart_on_taper) * inverse, 0, 1);
        on_edge = float_clamp((apart_on_edge + overlap * share) / edge_squared, 0, 1);
        vec3 offset = vec3_add_scaled(vec3_add_scaled(apart, taper.along, share), edge, -on_edge);
        found->gap[lane] = vec3_length(offset) - taper.radius - share * taper.widening;
        found->share[lane] = share;
        wide_set_lane(&found->offset, lane, offset);
    }
}

static inline float inside_edge(const wide_leaf *leaf, int lane, int from, int to, vec3 point)
{
    vec3 start = wide_lane(&leaf->corners[from], lane);
    vec3 edge = vec3_sub(wide_lane(&leaf->corners[to], lane), start);
    return vec3_dot(vec3_cross(edge, vec3_sub(point, start)), wide_lane(&leaf->normal, lane));
}

// Where the taper crosses the triangle's plane, or else the end that comes nearer to it. If that
// place is not over the triangle, an edge is as near as anything that is.
static void approach_faces(const search *search, const wide_leaf *leaf, approaches *restrict found)
{
    const taper taper = search->taper;
    for (int lane = 0; lane < wide_lanes; lane++) {
        vec3 normal = wide_lane(&leaf->normal, lane);
        float height = vec3_dot(vec3_sub(taper.start, wide_lane(&leaf->corners[0], lane)), normal);
        float rise = vec3_dot(taper.along, normal);
        float nearer_end = fabsf(height + rise) - taper.widening < fabsf(height) ? 1 : 0;
        float crossing = -height / rise;
        float share = height * (height + rise) < 0 ? crossing : nearer_end;
        vec3 point = taper_point(&taper, share);
        float inside = float_min(
            inside_edge(leaf, lane, 0, 1, point),
            float_min(inside_edge(leaf, lane, 1, 2, point), inside_edge(leaf, lane, 2, 0, point)));
        height += share * rise;
        float gap = fabsf(height) - taper.radius - share * taper.widening;
        found->gap[lane] = inside < 0 ? INFINITY : gap;
        found->share[lane] = share;
        wide_set_lane(&found->offset, lane, vec3_scale(normal, height + 1e-7F));
    }
}

static void search_leaf(search *search, uint32_t index)
{
    const wide_leaf *leaf = &search->tree->leaves[index];
    approaches found[4];
    for (int edge = 0; edge < 3; edge++)
        approach_edges(search, &leaf->corners[edge], &leaf->corners[(edge + 1) % 3], &found[edge]);
    approach_faces(search, leaf, &found[3]);
    float lane_least[wide_lanes];
    for (int lane = 0; lane < wide_lanes; lane++)
        lane_least[lane] = float_min(float_min(found[0].gap[lane], found[1].gap[lane]),
                                     float_min(found[2].gap[lane], found[3].gap[lane]));
    int lane = 0;
    for (int other = 1; other < wide_lanes; other++)
        lane = lane_least[other] < lane_least[lane] ? other : lane;
    float least = lane_least[lane];
    if (!(least < search->gap))
        return;
    const approaches *best = found;
    while (best->gap[lane] != least)
        best++;
    search->leaf = index;
    search->lane = lane;
    search->gap = least;
    search->share = best->share[lane];
    search->offset = wide_lane(&best->offset, lane);
    search->worth_finding =
        least - (search->tree->leaf_count > most_exact_leaves ? slack_at(least) : 0);
}

static inline vec3 in_box_axes(const wide_node *node, int lane, vec3 v)
{
    return vec3_make(vec3_dot(v, wide_lane(&node->axes[0], lane)),
                     vec3_dot(v, wide_lane(&node->axes[1], lane)),
                     vec3_dot(v, wide_lane(&node->axes[2], lane)));
}

// Along any direction, the space between two things' shadows is at most their gap. Two rounds of
// "nearest point on the other" find a direction in which it is nearly that.
static void least_gaps(const search *search, const wide_node *node, float *restrict least)
{
    const taper taper = search->taper;
    const float inverse = search->inverse_length_squared;
    for (int lane = 0; lane < wide_lanes; lane++) {
        vec3 start = vec3_sub(in_box_axes(node, lane, taper.start), wide_lane(&node->centre, lane));
        vec3 along = in_box_axes(node, lane, taper.along);
        vec3 high = wide_lane(&node->half_size, lane);
        vec3 low = vec3_negate(high);
        float share = float_clamp(-vec3_dot(start, along) * inverse, 0, 1);
        vec3 on_box = vec3_min(vec3_max(vec3_add_scaled(start, along, share), low), high);
        share = float_clamp(vec3_dot(vec3_sub(on_box, start), along) * inverse, 0, 1);
        vec3 direction = vec3_sub(vec3_add_scaled(start, along, share), on_box);
        // Between its ends, the taper's side leans, and the direction must lean with it.
        float lean = share * (1 - share) > 0 ? taper.widening * inverse : 0;
        direction = vec3_add_scaled(direction, along, lean * vec3_length(direction));
        float scale = 1 / (vec3_length(direction) + 1e-12F);
        float start_gap =
            (vec3_dot(direction, start) - vec3_dot(vec3_abs(direction), high)) * scale;
        least[lane] = start_gap - taper.radius +
                      float_min(0, vec3_dot(direction, along) * scale - taper.widening);
    }
}

static void search_node(search *search, const wide_node *node)
{
    float least[wide_lanes];
    least_gaps(search, node, least);
    for (;;) {
        int nearest = 0;
        for (int lane = 1; lane < node->child_count; lane++)
            nearest = least[lane] < least[nearest] ? lane : nearest;
        if (!(least[nearest] < search->worth_finding))
            return;
        least[nearest] = INFINITY;
        int32_t child = node->children[nearest];
        if (child >= 0)
            search_node(search, &search->tree->nodes[child]);
        else if ((uint32_t)~child != search->hinted_leaf)
            search_leaf(search, (uint32_t)~child);
    }
}

taper_gap mesh_taper_gap(const mesh *mesh, const taper *taper, uint32_t *leaf_hint)
{
    search search = {
        .tree = &mesh->wide,
        .taper = *taper,
        .inverse_length_squared = 1 / float_max(vec3_length_squared(taper->along), 1e-12F),
        .worth_finding = INFINITY,
        .gap = INFINITY,
        .hinted_leaf = *leaf_hint < mesh->wide.leaf_count ? *leaf_hint : 0,
    };
    search_leaf(&search, search.hinted_leaf);
    search_node(&search, mesh->wide.nodes);
    *leaf_hint = search.leaf;
    vec3 normal = wide_lane(&mesh->wide.leaves[search.leaf].normal, search.lane);
    return (taper_gap){search.gap, search.share, vec3_direction(search.offset, normal),
                       vec3_dot(search.offset, normal) < 0};
}
