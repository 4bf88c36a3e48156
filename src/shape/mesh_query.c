// Distances and casts against a mesh's triangles.
#include "shape/convex.h"
#include "shape/mesh.h"

// Triangles this close to equally near share an edge or a corner there.
static const float tie_metres = 2e-7F;
// A segment that enters the mesh is sampled at this many places for its deepest point.
enum {
    depth_samples = 8
};

typedef struct face {
    vec3 corners[3];
    vec3 normal;
} face;

static face face_at(const mesh *mesh, uint32_t index)
{
    const uint32_t *corners = mesh->triangles[index].corners;
    return (face){{mesh->points[corners[0]], mesh->points[corners[1]], mesh->points[corners[2]]},
                  mesh->normals[index]};
}

// Unsigned: the normal points from the face to `point`, on either side.
static palpa_surface_point nearest_on_face(const void *thing, vec3 point)
{
    const face *face = thing;
    palpa_surface_point best = no_surface;
    for (int edge = 0; edge < 3; edge++) {
        vec3 from = face->corners[edge];
        vec3 to = face->corners[(edge + 1) % 3];
        if (vec3_dot(vec3_cross(vec3_sub(to, from), vec3_sub(point, from)), face->normal) >= 0)
            continue;
        vec3 on_edge = vec3_lerp(from, to, segment_nearest_share(from, to, point));
        float distance = vec3_distance(point, on_edge);
        if (distance < best.distance)
            best = (palpa_surface_point){
                on_edge, vec3_direction(vec3_sub(point, on_edge), face->normal), distance, 0};
    }
    if (isfinite(best.distance))
        return best;
    float height = vec3_dot(vec3_sub(point, face->corners[0]), face->normal);
    return (palpa_surface_point){vec3_add_scaled(point, face->normal, -height),
                                 height < 0 ? vec3_negate(face->normal) : face->normal,
                                 fabsf(height), 0};
}

// A walk over the leaves within some reach of a box, nearer ones first.
typedef struct leaf_walk {
    const mesh *mesh;
    palpa_bounds query;
    uint32_t waiting[mesh_deepest_tree + 1];
    uint32_t waiting_count;
} leaf_walk;

static void walk_start(leaf_walk *walk, const mesh *mesh, vec3 start, vec3 end)
{
    walk->mesh = mesh;
    walk->query = bounds_of_segment(start, end);
    walk->waiting[0] = 0;
    walk->waiting_count = 1;
}

static const mesh_node *walk_next(leaf_walk *walk, float reach)
{
    const mesh_node *nodes = walk->mesh->nodes;
    while (walk->waiting_count) {
        const mesh_node *node = &nodes[walk->waiting[--walk->waiting_count]];
        if (bounds_gap_squared(walk->query, node->bounds) > reach * reach)
            continue;
        if (node->count)
            return node;
        bool second_is_nearer = bounds_gap_squared(walk->query, nodes[node->first + 1].bounds) <
                                bounds_gap_squared(walk->query, nodes[node->first].bounds);
        walk->waiting[walk->waiting_count++] = node->first + !second_is_nearer;
        walk->waiting[walk->waiting_count++] = node->first + second_is_nearer;
    }
    return NULL;
}

palpa_surface_point mesh_nearest(const mesh *mesh, vec3 point)
{
    // Of the faces that meet at the nearest edge or corner, the one seen most squarely says which
    // side the point is on; the others may be seen from behind even when it is outside.
    palpa_surface_point best = no_surface;
    float facing = 0;
    float tie = tie_metres * (1 + vec3_max_abs(point));
    leaf_walk walk;
    walk_start(&walk, mesh, point, point);
    for (const mesh_node *leaf; (leaf = walk_next(&walk, best.distance + tie));) {
        for (uint32_t i = leaf->first; i < leaf->first + leaf->count; i++) {
            face face = face_at(mesh, i);
            if (fabsf(vec3_dot(vec3_sub(point, face.corners[0]), face.normal)) >
                best.distance + tie)
                continue;
            palpa_surface_point found = nearest_on_face(&face, point);
            float found_facing = vec3_dot(found.normal, face.normal);
            if (found.distance < best.distance - tie ||
                (found.distance <= best.distance + tie && fabsf(found_facing) > fabsf(facing))) {
                best = found;
                facing = found_facing;
            }
        }
    }
    if (facing < 0) {
        best.distance = -best.distance;
        best.normal = vec3_negate(best.normal);
    }
    return best;
}

static palpa_surface_point nearest_at(const mesh *mesh, vec3 start, vec3 end, float share)
{
    palpa_surface_point found = mesh_nearest(mesh, vec3_lerp(start, end, share));
    found.share = share;
    return found;
}

// Where along the segment it comes closest to any triangle, from either side.
static float closest_share(const mesh *mesh, vec3 start, vec3 end)
{
    palpa_surface_point best = no_surface;
    leaf_walk walk;
    walk_start(&walk, mesh, start, end);
    for (const mesh_node *leaf; (leaf = walk_next(&walk, best.distance));) {
        for (uint32_t i = leaf->first; i < leaf->first + leaf->count; i++) {
            face face = face_at(mesh, i);
            float start_height = vec3_dot(vec3_sub(start, face.corners[0]), face.normal);
            float end_height = vec3_dot(vec3_sub(end, face.corners[0]), face.normal);
            if (float_min(start_height, end_height) > best.distance ||
                float_max(start_height, end_height) < -best.distance)
                continue;
            palpa_surface_point found =
                convex_nearest_to_segment(nearest_on_face, &face, start, end);
            if (found.distance < best.distance)
                best = found;
        }
    }
    return best.share;
}

palpa_surface_point mesh_nearest_to_segment(const mesh *mesh, vec3 start, vec3 end)
{
    float length = vec3_distance(start, end);
    if (length == 0)
        return mesh_nearest(mesh, start);
    const float touching_metres = 1e-5F;
    palpa_surface_point best = nearest_at(mesh, start, end, closest_share(mesh, start, end));
    if (best.distance > touching_metres)
        return best;
    for (int i = 0; i <= depth_samples; i++) {
        palpa_surface_point found = nearest_at(mesh, start, end, (float)i / depth_samples);
        if (found.distance < best.distance)
            best = found;
    }
    return best;
}

bool mesh_cast(const mesh *mesh, vec3 start, vec3 end, float radius, palpa_surface_point *hit)
{
    bool touched = false;
    leaf_walk walk;
    walk_start(&walk, mesh, start, end);
    for (const mesh_node *leaf; (leaf = walk_next(&walk, radius + tie_metres));) {
        for (uint32_t i = leaf->first; i < leaf->first + leaf->count; i++) {
            face face = face_at(mesh, i);
            if (!convex_cast(nearest_on_face, &face, start, end, radius, hit))
                continue;
            touched = true;
            walk.query = bounds_of_segment(start, vec3_lerp(start, end, hit->share));
            // A ray ends on the face itself, where only the face can give the normal.
            if (radius == 0)
                hit->normal = vec3_dot(face.normal, vec3_sub(end, start)) > 0
                                  ? vec3_negate(face.normal)
                                  : face.normal;
        }
    }
    return touched;
}
