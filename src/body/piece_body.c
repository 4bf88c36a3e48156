#include "body/piece_body.h"

piece_body *piece_body_of(const bodies *bodies, const body *body)
{
    return body && body_is_piece(body) ? pool_find(&bodies->pieces, body->owner.id) : NULL;
}

palpa_result piece_bodies_gather_all(bodies *bodies, palpa_bounds box, body_list *list)
{
    TRY(bodies_gather(bodies, box, list));
    for (uint32_t slot = 0; slot < bodies->pieces.slot_count; slot++) {
        const piece_body *each = pool_at(&bodies->pieces, slot);
        body *body =
            each && bounds_overlap(each->bounds, box) ? bodies_find(bodies, each->body) : NULL;
        if (!body)
            continue;
        body->bounds = each->bounds;
        list->items[list->count++] = body;
    }
    return PALPA_OK;
}

void piece_body_jump(bodies *bodies, body *body, palpa_pose pose)
{
    piece_body *own = piece_body_of(bodies, body);
    palpa_pose jump = pose_mul(pose, pose_inverse(body_pose(body)));
    own->jump = own->has_jumped ? pose_mul(jump, own->jump) : jump;
    own->has_jumped = true;
    bodies_set_pose(bodies, body, pose);
}
