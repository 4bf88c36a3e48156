#include "scaffold/socket.h"

#include "body/kinematic.h"

// A ghost lasts this much further out than it appears, and keeps its rotation until another is
// this much nearer, or a third of the way to the next if that is less.
static const float lasting_reach_ratio = 1.15F;
static const float ghost_margin_radians = 0.25F;

palpa_result socket_add(site *site, const palpa_socket_desc *desc, const body *base,
                        block_socket **added)
{
    const bodies *bodies = site->bodies;
    palpa_body_id *accepts = memory_copy(bodies->hooks, desc->accepts, desc->accept_count,
                                         sizeof *accepts, bodies->error);
    uint64_t id;
    block_socket *made = *added = accepts ? pool_add(&site->sockets, &id, bodies->error) : NULL;
    if (!made) {
        memory_free(bodies->hooks, accepts);
        return PALPA_ERROR_MEMORY;
    }
    *made = (block_socket){{id}, *desc, base ? body_pose(base) : pose_identity, 0};
    made->desc.accepts = accepts;
    made->desc.pose = pose_relative(made->base_pose, desc->pose);
    return PALPA_OK;
}

void socket_remove(site *site, block_socket *socket)
{
    for (uint32_t slot = 0; slot < site->blocks.slot_count; slot++) {
        block *block = pool_at(&site->blocks, slot);
        if (block && block->berth.socket.value == socket->id.value)
            block_free(site, block);
    }
    memory_free(site->bodies->hooks, (void *)socket->desc.accepts);
    pool_remove(&site->sockets, socket->id.value);
}

void socket_follow_base(site *site, block_socket *socket)
{
    const body *base = bodies_find(site->bodies, socket->desc.base);
    if (base)
        socket->base_pose = body_pose(base);
    else if (socket->desc.base.value)
        socket_remove(site, socket);
}

palpa_pose socket_pose(const site *site, const block_socket *socket, float seconds)
{
    const body *base = bodies_find(site->bodies, socket->desc.base);
    return pose_mul(base ? kinematic_foresee(base, seconds) : socket->base_pose, socket->desc.pose);
}

static float turn_between_fits(const block_socket *socket)
{
    return socket->desc.symmetry ? 2 * half_turn_radians / (float)socket->desc.symmetry : 0;
}

static quat nearest_fit(const block_socket *socket, quat rotation, bool flipped)
{
    quat flip = flipped ? quat_make(1, 0, 0, 0) : quat_identity;
    quat upright = quat_mul(quat_inverse(flip), rotation);
    float turn = 2 * atan2f(upright.y, upright.w);
    float step = turn_between_fits(socket);
    return quat_mul(
        flip, quat_from_axis_angle(vec3_unit_y, step > 0 ? step * roundf(turn / step) : turn));
}

static bool accepts(const block_socket *socket, const body *part)
{
    for (uint32_t i = 0; i < socket->desc.accept_count; i++)
        if (socket->desc.accepts[i].value == part->id.value)
            return true;
    return false;
}

bool socket_place(const site *site, const block_socket *socket, const body *part,
                  const placement *current, placement *nearest)
{
    palpa_pose local = pose_relative(socket_pose(site, socket, 0), body_pose(part));
    if (vec3_length(local.position) > socket->desc.reach * (current ? lasting_reach_ratio : 1) ||
        !accepts(socket, part))
        return false;
    float upness = quat_rotate(local.rotation, vec3_unit_y).y;
    if (current)
        upness += quat_rotate(current->rotation, vec3_unit_y).y * ghost_margin_radians / 2;
    *nearest = (placement){
        .rotation = nearest_fit(socket, local.rotation, socket->desc.flips && upness < 0)};
    float margin = float_min(ghost_margin_radians, turn_between_fits(socket) / 3);
    if (current && quat_angle_between(current->rotation, local.rotation) <
                       quat_angle_between(nearest->rotation, local.rotation) + margin)
        nearest->rotation = current->rotation;
    return true;
}
