#include "scaffold/fittings.h"

#include "mechanism/reports.h"
#include "scaffold/spring.h"

enum {
    axis_count = 3
};
static const vec3 axes[axis_count] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};

// In metres, and in the grid's frame. The axes run outside the grid and off the ground, so that
// fingers fit round a handle and a hand at work among the blocks is clear of it.
static const vec3 white_place = {-0.035F, 0.024F, -0.035F};
static const float handle_overhang_metres = 0.035F;
static const float white_radius_metres = 0.017F;
static const float handle_radius_metres = 0.012F;
static const float icon_spacing_metres = 0.024F;
static const float open_spacing_metres = 0.045F;
static const float part_kilograms = 0.03F;
// A handle that is pushed stops with the finger, or a tap would drop a row of blocks.
static const float handle_damping = 200;

static const vec3 switch_foot = {-0.11F, 0.004F, 0.08F};
static const float switch_length_metres = 0.042F;
static const float switch_radius_metres = 0.006F;
static const float switch_throw_radians = 0.55F;
static const float switch_newton_metres = 0.02F;

palpa_pose fittings_white_home(palpa_pose corner)
{
    return pose_mul(corner, pose_make(white_place, quat_identity));
}

static palpa_result add_part(fittings *fittings, site *site, int part, palpa_pose pose,
                             body **added)
{
    palpa_shape_desc desc;
    palpa_shape_desc_init(&desc, sizeof desc);
    desc.hooks = site->bodies->hooks;
    desc.kind = PALPA_SHAPE_SPHERE;
    desc.radius = part == PALPA_SCAFFOLD_HANDLE_WHITE ? white_radius_metres : handle_radius_metres;
    if (part == PALPA_SCAFFOLD_SWITCH) {
        desc.kind = PALPA_SHAPE_CAPSULE;
        desc.radius = switch_radius_metres;
        desc.height = switch_length_metres;
    }
    palpa_shape *shape;
    TRY(palpa_shape_create(&desc, &shape, site->bodies->error));
    palpa_port_body body = {
        .type = PALPA_DYNAMIC, .motion.pose = pose, .mass = part_kilograms, .friction = 0.6F};
    palpa_result result = bodies_add(site->bodies, &body, shape, added);
    palpa_shape_release(shape);
    TRY(result);
    fittings->bodies[part] = (*added)->id;
    (*added)->owner.kind = body_of_scaffold;
    (*added)->options.grabbable_by = PALPA_BOTH_HANDS;
    spring_suspend(site->bodies, *added, meets_nothing);
    return PALPA_OK;
}

// It is built in the grid's frame, which then serves as its base.
static palpa_result add_mechanism(fittings *fittings, site *site, int part, vec3 position,
                                  palpa_mechanism_desc *desc)
{
    body *moved;
    TRY(add_part(fittings, site, part, pose_make(position, quat_identity), &moved));
    desc->body = moved->id;
    desc->lower = desc->detents[0];
    desc->upper = desc->detents[desc->detent_count - 1];
    mechanism *added;
    TRY(mechanisms_add(site->mechanisms, desc, moved, NULL, &added));
    fittings->mechanisms[part] = added->id;
    return PALPA_OK;
}

static palpa_result add_handles(fittings *fittings, site *site, float unit)
{
    float lengths[PALPA_MOST_CELLS];
    for (int i = 0; i < PALPA_MOST_CELLS; i++)
        lengths[i] = unit * (float)(i + 1);
    palpa_mechanism_desc desc;
    palpa_mechanism_desc_init(&desc, sizeof desc, PALPA_SLIDER);
    desc.detents = lengths;
    desc.detent_count = PALPA_MOST_CELLS;
    desc.damping = handle_damping;
    for (int axis = 0; axis < axis_count; axis++) {
        desc.axis = axes[axis];
        TRY(add_mechanism(fittings, site, axis,
                          vec3_add_scaled(white_place, axes[axis], handle_overhang_metres), &desc));
    }
    return PALPA_OK;
}

static palpa_result add_switch(fittings *fittings, site *site)
{
    const float off_and_on[] = {-switch_throw_radians, switch_throw_radians};
    palpa_mechanism_desc desc;
    palpa_mechanism_desc_init(&desc, sizeof desc, PALPA_LEVER);
    desc.pivot = switch_foot;
    desc.detents = off_and_on;
    desc.detent_count = COUNT_OF(off_and_on);
    desc.detent_strength = switch_newton_metres;
    desc.friction = 0;
    return add_mechanism(fittings, site, PALPA_SCAFFOLD_SWITCH,
                         vec3_add_scaled(switch_foot, vec3_unit_y, switch_length_metres / 2),
                         &desc);
}

palpa_result fittings_build(fittings *fittings, site *site, const grid *grid, palpa_pose white)
{
    body *added;
    TRY(add_part(fittings, site, PALPA_SCAFFOLD_HANDLE_WHITE, white, &added));
    TRY(add_handles(fittings, site, grid->unit));
    TRY(add_switch(fittings, site));
    fittings_deploy(fittings, site, grid);
    return PALPA_OK;
}

static mechanism *mechanism_of(const fittings *fittings, const site *site, int part)
{
    return mechanisms_find(site->mechanisms, fittings->mechanisms[part]);
}

void fittings_remove(fittings *fittings, site *site)
{
    for (int part = 0; part < PALPA_SCAFFOLD_PART_COUNT; part++) {
        if (mechanism_of(fittings, site, part))
            mechanisms_remove(site->mechanisms, mechanism_of(fittings, site, part));
        body *body = bodies_find(site->bodies, fittings->bodies[part]);
        if (!body)
            continue;
        interaction_release_body(site->interaction, body->id, PALPA_BOTH_HANDS,
                                 PALPA_RELEASE_REMOVED);
        bodies_remove(site->bodies, body);
    }
}

body *fittings_white(const fittings *fittings, site *site)
{
    for (int part = 0; part < PALPA_SCAFFOLD_PART_COUNT; part++)
        if (!bodies_find(site->bodies, fittings->bodies[part]) ||
            (part != PALPA_SCAFFOLD_HANDLE_WHITE && !mechanism_of(fittings, site, part)))
            return NULL;
    return bodies_find(site->bodies, fittings->bodies[PALPA_SCAFFOLD_HANDLE_WHITE]);
}

// Without an event: the scaffold has one of its own.
static void set_detent(fittings *fittings, site *site, int part, int32_t detent)
{
    mechanism *mechanism = mechanism_of(fittings, site, part);
    mechanism->value = mechanism->desc.detents[detent];
    report_position(mechanism, (event_place){0});
    mechanisms_set(site->mechanisms, mechanism, mechanism->value);
}

void fittings_deploy(fittings *fittings, site *site, const grid *grid)
{
    for (int part = 0; part < PALPA_SCAFFOLD_PART_COUNT; part++)
        if (part != PALPA_SCAFFOLD_HANDLE_WHITE)
            mechanism_of(fittings, site, part)->base_pose = grid->pose;
    fittings_set_size(fittings, site, grid->size);
    fittings_set_switch(fittings, site, true);
}

void fittings_set_touchable(fittings *fittings, site *site,
                            const bool touchable[PALPA_SCAFFOLD_PART_COUNT])
{
    for (int part = 0; part < PALPA_SCAFFOLD_PART_COUNT; part++) {
        if (touchable[part] == fittings->is_touchable[part])
            continue;
        fittings->is_touchable[part] = touchable[part];
        body *body = bodies_find(site->bodies, fittings->bodies[part]);
        spring_suspend(site->bodies, body, touchable[part] ? meets_hands : meets_nothing);
        if (!touchable[part])
            interaction_release_body(site->interaction, body->id, PALPA_BOTH_HANDS,
                                     PALPA_RELEASE_FORCED);
    }
}

void fittings_set_size(fittings *fittings, site *site, palpa_cell cells)
{
    set_detent(fittings, site, PALPA_SCAFFOLD_HANDLE_X, cells.x - 1);
    set_detent(fittings, site, PALPA_SCAFFOLD_HANDLE_Y, cells.y - 1);
    set_detent(fittings, site, PALPA_SCAFFOLD_HANDLE_Z, cells.z - 1);
}

void fittings_set_switch(fittings *fittings, site *site, bool on)
{
    set_detent(fittings, site, PALPA_SCAFFOLD_SWITCH, on);
}

palpa_cell fittings_size(const fittings *fittings, const site *site)
{
    return (palpa_cell){mechanism_of(fittings, site, PALPA_SCAFFOLD_HANDLE_X)->detent + 1,
                        mechanism_of(fittings, site, PALPA_SCAFFOLD_HANDLE_Y)->detent + 1,
                        mechanism_of(fittings, site, PALPA_SCAFFOLD_HANDLE_Z)->detent + 1};
}

bool fittings_switch_is_on(const fittings *fittings, const site *site)
{
    return mechanism_of(fittings, site, PALPA_SCAFFOLD_SWITCH)->detent == 1;
}

void fittings_show(const fittings *fittings, site *site, float opening, float extension,
                   float share, palpa_scaffold_part parts[PALPA_SCAFFOLD_PART_COUNT])
{
    for (int part = 0; part < PALPA_SCAFFOLD_PART_COUNT; part++) {
        const body *body = bodies_find(site->bodies, fittings->bodies[part]);
        parts[part] = (palpa_scaffold_part){body->id, body->shape,
                                            bodies_shown_pose(site->bodies, body, share),
                                            fittings->is_touchable[part]};
    }
    float spacing = float_lerp(icon_spacing_metres, open_spacing_metres, float_ease(opening));
    for (int axis = 0; axis < axis_count; axis++) {
        palpa_pose retracted = pose_mul(parts[PALPA_SCAFFOLD_HANDLE_WHITE].shown_pose,
                                        pose_make(vec3_scale(axes[axis], spacing), quat_identity));
        parts[axis].shown_pose =
            pose_lerp(retracted, parts[axis].shown_pose, float_ease(extension));
    }
}
