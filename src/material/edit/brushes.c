// Brushes: edits of the particles themselves, which need no step.
#include "base/sized.h"
#include "material/edit/smoother.h"
#include "material/material.h"
#include "material/solver/advect.h"

#include <palpa/sculpt.h>

// A drag moves clay by no more than this share of its radius at once, or it would lose volume.
static const float drag_stride_share = 0.1F;
// Of its radius squared. The core moves as one, or what is pulled out would thin to a thread.
static const float drag_core_share = 0.15F;
static const float most_drag_strides = 200;

static const float dragged_stirring = 0.02F;

void palpa_brush_init(palpa_brush *brush, size_t size, palpa_brush_kind kind)
{
    const palpa_brush defaults = {.kind = kind,
                                  .radius = 0.015F,
                                  .strength = 0.5F,
                                  .color = {255, 255, 255, 255},
                                  .temperature = room_celsius};
    sized_write(brush, size, &defaults, sizeof defaults);
}

// The curl of a swirl that dies away at the brush's edge, so it neither squeezes nor stretches.
static vec3 drag_at(const dab *dab, vec3 offset)
{
    float squared = dab->radius * dab->radius;
    float out = float_ramp(vec3_length_squared(offset) / squared, drag_core_share, 1);
    vec3 across = vec3_cross(offset, vec3_cross(dab->travel, offset));
    return vec3_add_scaled(vec3_scale(dab->travel, 1 - out * out * (3 - 2 * out)), across,
                           -6 * out * (1 - out) / ((1 - drag_core_share) * squared));
}

static void paint(particle *particle, palpa_color color, float share)
{
    const uint8_t wanted[3] = {color.red, color.green, color.blue};
    for (int i = 0; i < 3; i++) {
        // Rounded toward the paint, or a light touch would never arrive.
        float change = (float)(wanted[i] - particle->color[i]) * share;
        particle->color[i] =
            (uint8_t)(particle->color[i] + (int)copysignf(ceilf(fabsf(change)), change));
    }
}

static void dab_particle(const dab *dab, particle *particle, vec3 offset)
{
    float distance = vec3_length(offset);
    if (dab->kind == PALPA_BRUSH_THAW || dab->kind == PALPA_BRUSH_FREEZE) {
        if (distance < dab->radius)
            particle->marks = (uint8_t)((particle->marks & mark_sides) |
                                        (dab->kind == PALPA_BRUSH_FREEZE ? mark_frozen : 0));
    } else if (dab->kind == PALPA_BRUSH_HEAT) {
        if (distance < dab->radius)
            particle->temperature = dab->temperature;
    } else if (particle_is_frozen(particle)) {
        return;
    } else if (dab->kind == PALPA_BRUSH_PAINT) {
        paint(particle, dab->color,
              dab->strength * float_ramp(distance, dab->radius, 0.6F * dab->radius));
    } else if (dab->kind == PALPA_BRUSH_ERASE) {
        if (distance < dab->radius + 0.5F)
            particle->mass = float_min(particle->mass, distance - dab->radius + 0.5F);
    } else {
        // By the midpoint, from the middle of the brush's own travel.
        vec3 half = vec3_scale(vec3_sub(drag_at(dab, offset), dab->travel), 0.5F);
        particle->position = vec3_add(particle->position, drag_at(dab, vec3_add(offset, half)));
    }
}

static palpa_result dab_bricks(piece *piece, const dab *dab, palpa_error *error)
{
    uint32_t count = piece->bricks.count;
    for (uint32_t i = 0; i < count; i++) {
        brick *brick = piece->bricks.items[i];
        if (!dab_reaches(dab, brick))
            continue;
        vec3 point = vec3_sub(dab->point, brick_corner(brick));
        for (uint32_t j = 0; j < brick->particle_count; j++)
            dab_particle(dab, &brick->particles[j], vec3_sub(brick->particles[j].position, point));
        if (dab->kind == PALPA_BRUSH_ERASE)
            piece_drop_weightless(piece, brick);
        if (dab->kind == PALPA_BRUSH_DRAG)
            brick_stir(brick, dragged_stirring);
        advect_sort_leavers(brick);
    }
    palpa_result result = PALPA_OK;
    for (uint32_t i = 0; i < count; i++)
        if (piece_pass_on(piece, piece->bricks.items[i], error) != PALPA_OK)
            result = PALPA_ERROR_MEMORY;
    return result;
}

static palpa_result drag(palpa_material *material, piece *piece, dab dab, palpa_error *error)
{
    float longest = float_min(drag_stride_share * dab.radius, cell_side);
    int strides = (int)float_clamp(ceilf(vec3_length(dab.travel) / longest), 1, most_drag_strides);
    dab.travel = vec3_limit(vec3_scale(dab.travel, 1 / (float)strides), longest);
    for (int stride = 0; stride < strides; stride++) {
        TRY(dab_bricks(piece, &dab, error));
        dab.point = vec3_add(dab.point, dab.travel);
    }
    return mesher_refresh(&material->mesher, piece, error);
}

static palpa_result dab_piece(palpa_material *material, piece *piece, const palpa_brush *brush,
                              palpa_error *error)
{
    float scale = 1 / piece->spacing;
    const dab dab = {brush->kind,
                     vec3_scale(pose_unapply(piece->pose, brush->point), scale),
                     vec3_scale(quat_unrotate(piece->pose.rotation, brush->travel), scale),
                     brush->radius * scale,
                     brush->strength,
                     brush->color,
                     brush->temperature};
    vec3 spin = piece_angular_velocity(piece);
    piece->edited_at = ++material->pieces.edits;
    if (brush->kind == PALPA_BRUSH_DRAG)
        TRY(drag(material, piece, dab, error));
    else if (brush->kind == PALPA_BRUSH_SMOOTH)
        TRY(smoother_dab(piece, &dab, error));
    else
        TRY(dab_bricks(piece, &dab, error));
    TRY(mesher_refresh(&material->mesher, piece, error));
    piece_set_velocity(piece, piece->velocity, spin);
    return PALPA_OK;
}

static palpa_result dab_all(palpa_material *material, const palpa_brush *brush, palpa_error *error)
{
    piece_list *pieces = &material->pieces;
    palpa_bounds reach = bounds_grow(
        bounds_of_segment(brush->point, vec3_add(brush->point, brush->travel)), brush->radius);
    for (uint32_t i = pieces->count; i-- > 0;) {
        piece *piece = pieces->items[i];
        if (bounds_overlap(reach, piece_world_bounds(piece)) &&
            (brush->kind != PALPA_BRUSH_HEAT || piece->model->temperature_at))
            TRY(dab_piece(material, piece, brush, error));
        if (brush->kind == PALPA_BRUSH_ERASE && !piece_has_surface(piece))
            piece_remove(pieces, piece);
    }
    return PALPA_OK;
}

static palpa_result read_brush(palpa_brush *ours, const palpa_brush *theirs, palpa_error *error)
{
    palpa_brush_init(ours, sizeof *ours, PALPA_BRUSH_DRAG);
    TRY(sized_read(ours, sizeof *ours, theirs, "palpa_brush", error));
    if ((unsigned)ours->kind > PALPA_BRUSH_HEAT)
        return FAIL(error, PALPA_ERROR_ARGUMENT, "there is no brush of kind %d", (int)ours->kind);
    TRY(check_vector(ours->point, "a brush's point", error));
    TRY(check_vector(ours->travel, "a brush's travel", error));
    TRY(check_range(ours->radius, 1e-5F, 1000, "a brush's radius", error));
    TRY(check_temperature(ours->temperature, "a brush's temperature", error));
    if (ours->kind != PALPA_BRUSH_DRAG)
        ours->travel = vec3_zero;
    return check_range(ours->strength, 0, 1, "a brush's strength", error);
}

palpa_result palpa_material_brush(palpa_material *material, const palpa_brush *brush,
                                  palpa_error *error)
{
    TRY(check_present(material, "material", error));
    palpa_brush full;
    TRY(read_brush(&full, brush, error));
    const mirror *mirror = &material->tools.mirror;
    palpa_brush image = full;
    image.point = mirror_point(mirror, full.point);
    image.travel = mirror_vector(mirror, full.travel);
    // On the plane, the two drags are one, and must not add up.
    if (mirror->is_on) {
        float overlap = float_ramp(vec3_distance(image.point, full.point), full.radius, 0);
        full.travel = vec3_scale(full.travel, 1 / (1 + overlap));
        image.travel = vec3_scale(image.travel, 1 / (1 + overlap));
    }
    TRY(dab_all(material, &full, error));
    if (mirror->is_on)
        TRY(dab_all(material, &image, error));
    return material_publish(material, error);
}
