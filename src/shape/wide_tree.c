#include "shape/wide_tree.h"

#include "shape/mesh.h"

typedef struct turned_box {
    vec3 axes[3];
    palpa_bounds bounds; // along them
} turned_box;

static vec3 corner_at(const mesh *mesh, uint32_t triangle, int corner)
{
    return mesh->points[mesh->triangles[triangle].corners[corner % 3]];
}

static turned_box box_along(const mesh *mesh, uint32_t first, uint32_t end, vec3 normal, vec3 edge)
{
    vec3 along = vec3_direction(vec3_cross(normal, edge), vec3_perpendicular(normal));
    along = vec3_direction(vec3_reject(along, normal), vec3_perpendicular(normal));
    turned_box box = {{normal, along, vec3_cross(normal, along)},
                      {{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}}};
    for (uint32_t triangle = first; triangle < end; triangle++) {
        for (int corner = 0; corner < 3; corner++) {
            vec3 point = corner_at(mesh, triangle, corner);
            box.bounds = bounds_include(box.bounds, vec3_make(vec3_dot(point, box.axes[0]),
                                                              vec3_dot(point, box.axes[1]),
                                                              vec3_dot(point, box.axes[2])));
        }
    }
    return box;
}

// Flat along the mean normal, and lined up with whichever edge of one triangle makes it smallest.
static turned_box box_around(const mesh *mesh, uint32_t node)
{
    const mesh_node *first_leaf = &mesh->nodes[node];
    const mesh_node *last_leaf = first_leaf;
    while (!first_leaf->count)
        first_leaf = &mesh->nodes[first_leaf->first];
    while (!last_leaf->count)
        last_leaf = &mesh->nodes[last_leaf->first + 1];
    uint32_t first = first_leaf->first;
    uint32_t end = last_leaf->first + last_leaf->count;
    vec3 facing = vec3_zero;
    for (uint32_t triangle = first; triangle < end; triangle++)
        facing = vec3_add(facing, mesh->normals[triangle]);
    vec3 normal = vec3_direction(facing, mesh->normals[first]);
    turned_box best;
    float least_area = INFINITY;
    for (int corner = 0; corner < 3; corner++) {
        vec3 edge = vec3_sub(corner_at(mesh, first, corner + 1), corner_at(mesh, first, corner));
        turned_box box = box_along(mesh, first, end, normal, vec3_direction(edge, vec3_unit_x));
        vec3 half = bounds_half_size(box.bounds);
        if (corner == 0 || half.y * half.z < least_area) {
            best = box;
            least_area = half.y * half.z;
        }
    }
    return best;
}

// A node's grandchildren, or what it has of them.
static int descendants_of(const mesh *mesh, uint32_t node, uint32_t found[wide_lanes])
{
    int count = 1;
    found[0] = node;
    for (int level = 0; level < 2; level++) {
        for (int i = count - 1; i >= 0; i--) {
            if (mesh->nodes[found[i]].count)
                continue;
            found[i] = mesh->nodes[found[i]].first;
            found[count++] = found[i] + 1;
        }
    }
    return count;
}

static uint32_t count_nodes(const mesh *mesh, uint32_t node)
{
    uint32_t below[wide_lanes];
    uint32_t total = 1;
    for (int i = descendants_of(mesh, node, below) - 1; i >= 0; i--)
        total += mesh->nodes[below[i]].count ? 0 : count_nodes(mesh, below[i]);
    return total;
}

static int32_t add_node(wide_tree *tree, const mesh *mesh, uint32_t node)
{
    uint32_t index = tree->node_count++;
    wide_node *wide = &tree->nodes[index];
    uint32_t below[wide_lanes];
    wide->child_count = descendants_of(mesh, node, below);
    for (int lane = 0; lane < wide->child_count; lane++) {
        turned_box box = box_around(mesh, below[lane]);
        for (int axis = 0; axis < 3; axis++)
            wide_set_lane(&wide->axes[axis], lane, box.axes[axis]);
        wide_set_lane(&wide->centre, lane, bounds_centre(box.bounds));
        wide_set_lane(&wide->half_size, lane, bounds_half_size(box.bounds));
        const mesh_node *child = &mesh->nodes[below[lane]];
        wide->children[lane] = child->count ? ~(int32_t)(child->first / wide_lanes)
                                            : add_node(tree, mesh, below[lane]);
    }
    return (int32_t)index;
}

palpa_result wide_tree_build(wide_tree *tree, const mesh *mesh, const palpa_hooks *hooks,
                             palpa_error *error)
{
    tree->leaf_count = (mesh->triangle_count - 1) / wide_lanes + 1;
    tree->leaves = memory_allocate(hooks, tree->leaf_count, sizeof *tree->leaves, error);
    tree->nodes = memory_allocate(hooks, count_nodes(mesh, 0), sizeof *tree->nodes, error);
    if (!tree->leaves || !tree->nodes)
        return PALPA_ERROR_MEMORY;
    for (uint32_t slot = 0; slot < tree->leaf_count * wide_lanes; slot++) {
        uint32_t triangle = slot < mesh->triangle_count ? slot : mesh->triangle_count - 1;
        wide_leaf *leaf = &tree->leaves[slot / wide_lanes];
        int lane = (int)(slot % wide_lanes);
        for (int corner = 0; corner < 3; corner++)
            wide_set_lane(&leaf->corners[corner], lane, corner_at(mesh, triangle, corner));
        wide_set_lane(&leaf->normal, lane, mesh->normals[triangle]);
    }
    tree->node_count = 0;
    add_node(tree, mesh, 0);
    return PALPA_OK;
}

void wide_tree_free(wide_tree *tree, const palpa_hooks *hooks)
{
    memory_free(hooks, tree->nodes);
    memory_free(hooks, tree->leaves);
}
