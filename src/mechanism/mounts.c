#include "mechanism/mounts.h"

#include "shape/shape.h"

static const float touching_metres = 0.001F;
// A sweep looks this often, and takes this much overlap for a collision.
static const float stride_metres = 0.01F;
static const float overlap_metres = 0.0003F;
enum {
    corner_count = 8,
    approach_count = 6,
    most_strides = 400,
    halvings = 6
};

// The nearest point that is at least `depth` inside the body.
static vec3 nearest_within(const body *body, vec3 point, float depth)
{
    palpa_surface_point near = body_nearest(body, point);
    return near.distance > -depth ? vec3_add_scaled(near.point, near.normal, -depth) : point;
}

// Goes back and forth between the nearest points of the two, which closes in on their gap. A
// negative `gap` asks for an overlap.
static bool meets_from(const body *own, const body *other, vec3 start, float gap)
{
    float depth = float_max(-gap, 0);
    for (int i = 0; i < approach_count; i++) {
        start = nearest_within(own, start, depth);
        if (body_nearest(other, start).distance <= float_max(gap, 0))
            return true;
        start = nearest_within(other, start, depth);
    }
    return false;
}

// Neither need be convex, so the search starts from several places.
static bool is_within(const body *own, const body *other, float gap)
{
    palpa_bounds box = palpa_shape_bounds(own->shape);
    if (!body_may_be_within(other, bounds_transform(body_pose(own), box), touching_metres))
        return false;
    for (int corner = 0; corner < corner_count; corner++) {
        vec3 start = vec3_make(corner & 1 ? box.upper.x : box.lower.x,
                               corner & 2 ? box.upper.y : box.lower.y,
                               corner & 4 ? box.upper.z : box.lower.z);
        if (meets_from(own, other, pose_apply(body_pose(own), start), gap))
            return true;
    }
    return meets_from(own, other, pose_apply(body_pose(own), bounds_centre(box)), gap) ||
           meets_from(own, other, bounds_centre(other->bounds), gap);
}

static bool meets(const body *own, const body *other)
{
    return is_within(own, other, touching_metres);
}

static palpa_result add(mechanism *mechanism, bodies *bodies, const body *mount)
{
    mechanism_mounts *mounts = &mechanism->mounts;
    for (uint32_t i = 0; i < mounts->count; i++)
        if (mounts->items[i] == mount->handle)
            return PALPA_OK;
    TRY(memory_reserve(bodies->hooks, &mounts->items, &mounts->capacity, mounts->count + 1,
                       sizeof *mounts->items, bodies->error));
    mounts->items[mounts->count++] = mount->handle;
    bodies->port.set_pair_collides(bodies->port.user, mechanism->body_handle, mount->handle, false);
    return PALPA_OK;
}

static bool could_be_mount(const body *moved, const body *other)
{
    bool is_applications =
        other->owner.kind == body_of_host || other->owner.kind == body_of_application;
    return other != moved && is_applications &&
           (!body_is_loose(other) || bodies_are_one_assembly(moved, other));
}

static palpa_bounds bounds_of(const body *body)
{
    return bounds_grow(bounds_transform(body_pose(body), palpa_shape_bounds(body->shape)),
                       touching_metres);
}

palpa_result mounts_find(mechanism *mechanism, bodies *bodies, body *moved, const body *base,
                         body_list *scratch)
{
    if (base)
        TRY(add(mechanism, bodies, base));
    // A button may stand clear of the panel that it sinks into.
    body pressed = *moved;
    if (mechanism->desc.kind == PALPA_BUTTON)
        pressed.state.motion.pose =
            mechanism_pose(mechanism, mechanism->base_pose, mechanism->desc.upper);
    TRY(bodies_gather(bodies, bounds_union(bounds_of(moved), bounds_of(&pressed)), scratch));
    pressed.shape = moved->shape;
    for (uint32_t i = 0; moved->shape && i < scratch->count; i++) {
        const body *other = scratch->items[i];
        if (could_be_mount(moved, other) &&
            (meets(moved, other) ||
             (mechanism->desc.kind == PALPA_BUTTON && meets(&pressed, other))))
            TRY(add(mechanism, bodies, other));
    }
    mechanism->mounts.are_found = true;
    return PALPA_OK;
}

static body placed_at(const mechanism *mechanism, const body *moved, float value)
{
    body placed = *moved;
    placed.state.motion.pose = mechanism_pose(mechanism, mechanism->base_pose, value);
    return placed;
}

// How far toward `end` it gets before it is in the part.
static float sweep_toward(const mechanism *mechanism, const body *moved, const body *part,
                          float end)
{
    float way = end - mechanism->value;
    if (mechanism_turns(mechanism))
        way = float_clamp(way, -2 * half_turn_radians, 2 * half_turn_radians);
    int strides = (int)float_min(1 + fabsf(way) * mechanism->reach / stride_metres, most_strides);
    float stride = way / (float)strides;
    for (int i = 0; i < strides; i++) {
        float clear = mechanism->value + stride * (float)i;
        body placed = placed_at(mechanism, moved, clear + stride);
        if (!is_within(&placed, part, -overlap_metres))
            continue;
        for (int halving = 0; halving < halvings; halving++) {
            stride /= 2;
            placed = placed_at(mechanism, moved, clear + stride);
            clear += is_within(&placed, part, -overlap_metres) ? 0 : stride;
        }
        return clear;
    }
    return end;
}

static void sweep_through(mechanism *mechanism, const body *moved, const body *mount)
{
    value_range *clear = &mechanism->mounts.clear;
    body built = placed_at(mechanism, moved, mechanism_within_limits(mechanism, 0));
    for (uint32_t i = 0; i < mount->shape->part_count; i++) {
        body part = *mount;
        part.shape = (palpa_shape *)mount->shape->parts[i].shape;
        part.state.motion.pose = pose_mul(body_pose(mount), mount->shape->parts[i].pose);
        part.bounds = bounds_of(&part);
        if (part.shape->has_mesh || meets(&built, &part))
            continue;
        clear->lower = sweep_toward(mechanism, moved, &part, clear->lower);
        clear->upper = sweep_toward(mechanism, moved, &part, clear->upper);
    }
}

palpa_result mounts_sweep(mechanism *mechanism, bodies *bodies, const body *moved)
{
    const palpa_mechanism_desc *desc = &mechanism->desc;
    const body *base = bodies_peek(bodies, desc->base);
    bool may_be_stopped = moved->shape && desc->kind != PALPA_BUTTON && desc->kind != PALPA_SCREW &&
                          (!base || base->state.type == PALPA_STATIC);
    mechanism->mounts.clear = (value_range){desc->lower, desc->upper};
    for (uint32_t i = 0; may_be_stopped && i < mechanism->mounts.count; i++) {
        body *mount;
        TRY(bodies_meet(bodies, mechanism->mounts.items[i], &mount));
        if (!mount || mount == base || mount->state.type != PALPA_STATIC)
            continue;
        TRY(bodies_describe(bodies, mount, bounds_grow(bounds_of(moved), 2 * mechanism->reach)));
        if (mount->shape)
            sweep_through(mechanism, moved, mount);
    }
    mechanism->mounts.is_swept = true;
    return PALPA_OK;
}

void mounts_set_collide(mechanism *mechanism, bodies *bodies, bool collide)
{
    mechanism_mounts *mounts = &mechanism->mounts;
    for (uint32_t i = 0; collide != mounts->collide && i < mounts->count; i++)
        bodies->port.set_pair_collides(bodies->port.user, mechanism->body_handle, mounts->items[i],
                                       collide);
    mounts->collide = collide;
}

palpa_result mounts_touch(const mechanism *mechanism, bodies *bodies, const body *moved,
                          bool *touches)
{
    *touches = false;
    for (uint32_t i = 0; moved->shape && !*touches && i < mechanism->mounts.count; i++) {
        body *mount;
        TRY(bodies_meet(bodies, mechanism->mounts.items[i], &mount));
        if (mount)
            TRY(bodies_describe(bodies, mount, bounds_of(moved)));
        *touches = mount && mount->shape && meets(moved, mount);
    }
    return PALPA_OK;
}
