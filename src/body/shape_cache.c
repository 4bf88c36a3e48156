#include "body/shape_cache.h"

#include "base/error.h"

#include <string.h>

// A patch is fetched this much wider than asked, so that it serves for many steps.
static const float patch_margin_metres = 0.15F;
// It keeps what it covered before up to this size, so that two hands can share it.
static const float widest_patch_metres = 4;

void shape_cache_forget(shape_cache *cache, const body *body)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < cache->count; i++)
        if (cache->spares[i].body.value == body->id.value)
            palpa_shape_release(cache->spares[i].shape);
        else
            cache->spares[kept++] = cache->spares[i];
    cache->count = kept;
}

// Makes the body's present patch the first spare, in place of the spare at `index`.
static void set_aside(shape_cache *cache, const body *body, uint32_t index)
{
    memmove(cache->spares + 1, cache->spares, index * sizeof *cache->spares);
    cache->spares[0] = (shape_patch){body->id, body->shape, body->described_box};
}

static bool can_grow_to_cover(palpa_bounds patch, palpa_bounds box)
{
    palpa_bounds both = bounds_union(patch, bounds_grow(box, patch_margin_metres));
    return 2 * vec3_max_abs(bounds_half_size(both)) < widest_patch_metres;
}

// Whether the present patch passes the test, or a spare does, which then becomes the present one.
static bool recall(shape_cache *cache, body *body, palpa_bounds box,
                   bool (*suits)(palpa_bounds, palpa_bounds))
{
    if (suits(body->described_box, box))
        return true;
    for (uint32_t i = 0; i < cache->count; i++) {
        shape_patch spare = cache->spares[i];
        if (spare.body.value != body->id.value || !suits(spare.box, box))
            continue;
        set_aside(cache, body, i);
        body->shape = spare.shape;
        body->described_box = spare.box;
        return true;
    }
    return false;
}

palpa_result shape_cache_fetch(shape_cache *cache, body *body, palpa_bounds box,
                               const palpa_port *port, const palpa_hooks *hooks, palpa_error *error)
{
    bool is_current = body->has_described_shape && body->shape_version == body->state.shape_version;
    if (is_current && body->shape_is_whole)
        return PALPA_OK;
    if (!is_current)
        shape_cache_forget(cache, body);
    palpa_bounds wanted = bounds_transform(pose_inverse(body_pose(body)), box);
    if (is_current && recall(cache, body, wanted, bounds_contain))
        return PALPA_OK;
    bool grows = body->has_described_shape && recall(cache, body, wanted, can_grow_to_cover);
    wanted = bounds_grow(wanted, patch_margin_metres);
    if (grows)
        wanted = bounds_union(wanted, body->described_box);
    palpa_bounds in_world = bounds_transform(body_pose(body), wanted);
    palpa_shape *shape = NULL;
    bool is_whole = true;
    TRY(port->describe_shape(port->user, body->handle, &in_world, hooks, &shape, &is_whole, error));
    if (is_current && !grows) {
        if (cache->count == most_spare_patches)
            palpa_shape_release(cache->spares[--cache->count].shape);
        set_aside(cache, body, cache->count++);
    } else {
        palpa_shape_release(body->shape);
    }
    body->shape = shape;
    body->shape_version = body->state.shape_version;
    body->has_described_shape = true;
    body->shape_is_whole = is_whole;
    body->described_box = wanted;
    return PALPA_OK;
}
