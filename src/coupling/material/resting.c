#include "coupling/material/resting.h"

#include "coupling/material/material_coupling.h"
#include "material/material.h"
#include "material/surface/level.h"

// A corner that lies between vertices is nearer than this to one of them.
static const float touching_spacings = 0.8F;

// `other` is the piece that the body stands for, or null.
static bool measure(const body *body, const piece *other, vec3 point, float *distance, vec3 *normal)
{
    if (other) {
        if (!level_distance(other, pose_unapply(other->pose, point), distance, normal))
            return false;
        *normal = quat_rotate(other->pose.rotation, *normal);
        return true;
    }
    palpa_surface_point nearest = body_nearest(body, point);
    *distance = nearest.distance;
    *normal = nearest.normal;
    return true;
}

// The mean direction in which the body pushes the piece; zero if they do not touch.
static vec3 find_push(const piece *own, const body *body, const piece *other)
{
    float range = touching_spacings * own->spacing;
    palpa_bounds near = bounds_grow(body->bounds, range);
    vec3 sum = vec3_zero;
    for (uint32_t i = 0; i < own->surface.vertex_count; i++) {
        vec3 point = pose_apply(own->pose, own->surface.vertices[i].position);
        float distance;
        vec3 normal;
        if (bounds_overlap(near, bounds_around(point, vec3_zero)) &&
            measure(body, other, point, &distance, &normal) && distance < range)
            sum = vec3_add_scaled(sum, normal, 1 - float_max(distance, 0) / range);
    }
    return vec3_direction(sum, vec3_zero);
}

static palpa_result add_contact(contact_list *contacts, const bodies *bodies, const body *pusher,
                                const body *pushed, vec3 push)
{
    TRY(memory_reserve(bodies->hooks, &contacts->items, &contacts->capacity, contacts->count + 1,
                       sizeof *contacts->items, bodies->error));
    contacts->items[contacts->count++] =
        (palpa_port_contact){.first = pusher->handle, .second = pushed->handle, .normal = push};
    return PALPA_OK;
}

// A piece that is held is borne by its holder alone, whatever else it leans on.
static bool is_held_and_borne(const piece_body *piece, vec3 push, vec3 up)
{
    return piece && piece->grip.value && vec3_dot(push, up) > 0;
}

static palpa_result list_for_piece(material_coupling *coupling, const piece *own,
                                   const piece_body *record, vec3 up, contact_list *contacts)
{
    bodies *bodies = coupling->colliders.bodies;
    const body *own_body = bodies_find(bodies, record->body);
    const body *grip = bodies_find(bodies, record->grip);
    if (!own_body)
        return PALPA_OK;
    if (grip)
        TRY(add_contact(contacts, bodies, grip, own_body, up));
    TRY(piece_bodies_gather_all(bodies, record->bounds, &coupling->gathered));
    for (uint32_t i = 0; i < coupling->gathered.count; i++) {
        const body *body = coupling->gathered.items[i];
        const piece_body *theirs = piece_body_of(bodies, body);
        const piece *other =
            theirs ? piece_find(&coupling->material->pieces, (palpa_piece_id){theirs->piece})
                   : NULL;
        if (theirs ? !other || theirs->piece <= record->piece : !body_meets_material(body))
            continue;
        vec3 push = find_push(own, body, other);
        if (vec3_max_abs(push) > 0 && !is_held_and_borne(record, push, up) &&
            !is_held_and_borne(theirs, vec3_negate(push), up))
            TRY(add_contact(contacts, bodies, body, own_body, push));
    }
    return PALPA_OK;
}

palpa_result resting_list_contacts(void *self, contact_list *contacts)
{
    material_coupling *coupling = self;
    const bodies *bodies = coupling->colliders.bodies;
    contacts->count = 0;
    TRY(colliders_update(&coupling->colliders));
    vec3 gravity;
    bodies->port.get_gravity(bodies->port.user, &gravity);
    vec3 up = vec3_direction(vec3_negate(gravity), vec3_unit_y);
    const piece_list *pieces = &coupling->material->pieces;
    for (uint32_t i = 0; i < pieces->count; i++) {
        const piece_body *record = colliders_find(&coupling->colliders, pieces->items[i]->id);
        if (record)
            TRY(list_for_piece(coupling, pieces->items[i], record, up, contacts));
    }
    return PALPA_OK;
}
