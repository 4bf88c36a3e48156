#include "workshop/trim_painter.h"

#include "io/array.h"
#include "workshop/patterns.h"

static bool make_surface(surface *surface, const scene_trim *trim)
{
    vec3 half_size = bounds_half_size(palpa_shape_bounds(trim->shape));
    switch (trim->pattern) {
    case pattern_bricks:
        return surface_lay_bricks(surface, half_size, trim->look.color);
    case pattern_coals:
        return surface_heap_coals(surface, half_size, trim->look.color);
    default:
        return surface_add_shape(surface, trim->shape, pose_identity);
    }
}

static bool refresh(trim_surface *kept, const scene_trim *trim, uint64_t *last_revision)
{
    if (kept->shape == trim->shape)
        return true;
    palpa_shape_release(kept->shape);
    surface_free(&kept->surface);
    bool done = make_surface(&kept->surface, trim);
    kept->shape = done ? palpa_shape_retain(trim->shape) : NULL;
    kept->revision = ++*last_revision;
    return done;
}

// Items point to their surfaces, so these must not move once the first is added.
static bool make_room(trim_painter *painter, const scene *scene)
{
    size_t count = 0;
    for (size_t index = 0; index < scene->body_count; index++)
        count += scene->bodies[index].trim_count;
    if (!ARRAY_RESERVE(painter->trims, painter->capacity, count))
        return false;
    while (painter->count < count)
        painter->trims[painter->count++] = (trim_surface){0};
    return true;
}

static palpa_pose pose_in_body(const snapshot *now, size_t body, size_t part)
{
    const scene_trim *trim = &now->scene->bodies[body].trims[part];
    for (size_t index = 0; index < now->scene->clamp_count; index++)
        if (now->scene->clamps[index].body == body)
            return pose_lerp(trim->open_pose, trim->pose, now->clamps[index].shut_shares[part]);
    return trim->pose;
}

static drawing_item dressed(drawing_item item, const scene_trim *trim, const trim_surface *kept,
                            palpa_pose in_body)
{
    item.surface = &kept->surface;
    item.revision = kept->revision;
    item.pose = pose_mul(item.pose, in_body);
    drawing_dress(&item, trim->look);
    if (trim->pattern != pattern_plain)
        item.look.color = vec3_make(1, 1, 1);
    item.pattern_half_size = bounds_half_size(palpa_shape_bounds(trim->shape));
    return item;
}

bool trim_painter_paint(trim_painter *painter, const snapshot *now, size_t first_body,
                        uint64_t *last_revision, drawing *drawing)
{
    if (!now->scene)
        return true;
    if (!make_room(painter, now->scene))
        return false;
    size_t used = 0;
    for (size_t index = 0; index < now->body_count; index++) {
        const snapshot_body *body = &now->bodies[index];
        const scene_body *source = &now->scene->bodies[body->source];
        const drawing_item whole = drawing->items[first_body + index];
        for (size_t part = 0; part < source->trim_count && !body->state.broken; part++) {
            trim_surface *kept = &painter->trims[used++];
            if (!refresh(kept, &source->trims[part], last_revision))
                return false;
            drawing_item item =
                dressed(whole, &source->trims[part], kept, pose_in_body(now, body->source, part));
            if (part == 0)
                drawing->items[first_body + index] = item;
            else if (!drawing_add(drawing, &item))
                return false;
        }
    }
    return true;
}

void trim_painter_free(trim_painter *painter)
{
    for (size_t index = 0; index < painter->count; index++) {
        palpa_shape_release(painter->trims[index].shape);
        surface_free(&painter->trims[index].surface);
    }
    free(painter->trims);
}
