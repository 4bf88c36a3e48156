#include "mechanism/mounts.h"

static const float touching_metres = 0.001F;
enum {
    corner_count = 8,
    approach_count = 6
};

// Goes back and forth between the nearest points of the two, which closes in on their gap.
static bool meets_from(const body *own, const body *other, vec3 start)
{
    for (int i = 0; i < approach_count; i++) {
        palpa_surface_point near = body_nearest(other, body_nearest(own, start).point);
        if (near.distance <= touching_metres || body_nearest(own, near.point).distance <= 0)
            return true;
        start = near.point;
    }
    return false;
}

// Neither need be convex, so the search starts from several places.
static bool meets(const body *own, const body *other)
{
    palpa_bounds box = palpa_shape_bounds(own->shape);
    if (!body_may_be_within(other, bounds_transform(body_pose(own), box), touching_metres))
        return false;
    for (int corner = 0; corner < corner_count; corner++) {
        vec3 start = vec3_make(corner & 1 ? box.upper.x : box.lower.x,
                               corner & 2 ? box.upper.y : box.lower.y,
                               corner & 4 ? box.upper.z : box.lower.z);
        if (meets_from(own, other, pose_apply(body_pose(own), start)))
            return true;
    }
    return meets_from(own, other, own->state.centre_of_mass) ||
           meets_from(own, other, bounds_centre(other->bounds));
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
