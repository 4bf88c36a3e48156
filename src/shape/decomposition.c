// Replaces the meshes in a shape by convex parts, and remembers the result.
#include "shape/shape.h"

#include <string.h>

static bool is_same_mesh(const mesh *a, const mesh *b)
{
    return a->point_count == b->point_count && a->triangle_count == b->triangle_count &&
           memcmp(a->triangles, b->triangles, a->triangle_count * sizeof *a->triangles) == 0 &&
           memcmp(a->points, b->points, a->point_count * sizeof *a->points) == 0;
}

void shape_share_parts(palpa_shape *shape, const palpa_shape *other)
{
    palpa_shape *parts = atomic_load(&other->convex_parts);
    palpa_shape *none = NULL;
    // The parts may outlive the other shape, and so must not need an allocator that only it has.
    if (parts && shape->kind == PALPA_SHAPE_MESH && !atomic_load(&shape->convex_parts) &&
        shape->hooks.user == parts->hooks.user && shape->hooks.free == parts->hooks.free &&
        is_same_mesh(&shape->mesh, &other->mesh) &&
        !atomic_compare_exchange_strong(&shape->convex_parts, &none, palpa_shape_retain(parts)))
        palpa_shape_release(parts);
}

static palpa_result decompose_mesh(const palpa_shape *shape, palpa_decomposer decomposer,
                                   palpa_shape **made, palpa_error *error)
{
    TRY(decomposer(shape, made, error));
    if (*made && !(*made)->has_mesh)
        return PALPA_OK;
    palpa_shape_release(*made);
    return FAIL(error, PALPA_ERROR_ARGUMENT, "the decomposer must give a shape that has no mesh");
}

static palpa_result decompose_compound(const palpa_shape *shape, palpa_decomposer decomposer,
                                       palpa_shape **made, palpa_error *error)
{
    palpa_shape_part *parts =
        memory_allocate(&shape->hooks, shape->part_count, sizeof *parts, error);
    if (!parts)
        return PALPA_ERROR_MEMORY;
    palpa_result result = PALPA_OK;
    for (uint32_t i = 0; i < shape->part_count && result == PALPA_OK; i++) {
        parts[i].pose = shape->parts[i].pose;
        result = palpa_shape_decompose(shape->parts[i].shape, decomposer, &parts[i].shape, error);
    }
    const palpa_shape_desc desc = {.size = sizeof desc,
                                   .kind = PALPA_SHAPE_COMPOUND,
                                   .hooks = &shape->hooks,
                                   .part_count = shape->part_count,
                                   .parts = parts};
    if (result == PALPA_OK)
        result = palpa_shape_create(&desc, made, error);
    for (uint32_t i = 0; i < shape->part_count; i++)
        palpa_shape_release(parts[i].shape);
    memory_free(&shape->hooks, parts);
    return result;
}

palpa_result palpa_shape_decompose(palpa_shape *shape, palpa_decomposer decomposer,
                                   palpa_shape **convex, palpa_error *error)
{
    TRY(check_present(convex, "the place for the convex parts", error));
    *convex = NULL;
    TRY(check_present(shape, "shape", error));
    if (!decomposer)
        return FAIL(error, PALPA_ERROR_ARGUMENT, "decomposer must not be null");
    palpa_shape *known = shape->has_mesh ? atomic_load(&shape->convex_parts) : shape;
    if (!known) {
        palpa_shape *made = NULL;
        TRY(shape->kind == PALPA_SHAPE_MESH ? decompose_mesh(shape, decomposer, &made, error)
                                            : decompose_compound(shape, decomposer, &made, error));
        // Another thread may have come first.
        if (atomic_compare_exchange_strong(&shape->convex_parts, &known, made))
            known = made;
        else
            palpa_shape_release(made);
    }
    *convex = palpa_shape_retain(known);
    return PALPA_OK;
}
