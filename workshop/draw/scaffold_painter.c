#include "workshop/draw/scaffold_painter.h"

#include "kit/support/array.h"
#include "workshop/draw/notches.h"

static const vec3 part_colors[PALPA_SCAFFOLD_PART_COUNT] = {{0.92F, 0.2F, 0.18F},
                                                            {0.24F, 0.76F, 0.3F},
                                                            {0.18F, 0.45F, 0.96F},
                                                            {0.97F, 0.97F, 0.97F},
                                                            {0.98F, 0.74F, 0.2F}};
static const vec3 plinth_color = {0.22F, 0.24F, 0.28F};
static const vec3 guide_color = {0.93F, 0.97F, 1};
static const vec3 refusal_color = {1, 0.16F, 0.12F};

static const float axis_radius_metres = 0.002F;
static const float guide_radius_metres = 0.0007F;
static const float slot_radius_metres = 0.036F;
static const float slot_drop_metres = 0.022F;
static const float plinth_radius_metres = 0.013F;
static const float landing_lattice_strength = 0.55F;
static const float held_glow = 0.9F;
// A ghost's opacity is for its rim, and a block's flat faces need more.
static const float block_ghost_opacity = 2.2F;

static bool add_axes(scaffold_painter *painter, const palpa_scaffold_state *state)
{
    vec3 white = state->parts[PALPA_SCAFFOLD_HANDLE_WHITE].shown_pose.position;
    bool done = true;
    for (int part = 0; done && part <= PALPA_SCAFFOLD_HANDLE_WHITE; part++) {
        palpa_pose pose = state->parts[part].shown_pose;
        done = surface_add_shape(&painter->parts[part], state->parts[part].shape, pose) &&
               (part == PALPA_SCAFFOLD_HANDLE_WHITE ||
                surface_add_rod(&painter->parts[part], white, pose.position, axis_radius_metres));
    }
    return done;
}

static bool add_switch(scaffold_painter *painter, const palpa_scaffold_state *state)
{
    const palpa_scaffold_part *part = &state->parts[PALPA_SCAFFOLD_SWITCH];
    palpa_bounds bounds = palpa_shape_bounds(part->shape);
    vec3 foot = pose_apply(part->shown_pose, vec3_make(0, bounds.lower.y + bounds.upper.x, 0));
    vec3 along = quat_rotate(state->pose.rotation, vec3_make(0, 0, plinth_radius_metres));
    return surface_add_shape(&painter->parts[PALPA_SCAFFOLD_SWITCH], part->shape,
                             part->shown_pose) &&
           surface_add_rod(&painter->plinths, vec3_sub(foot, along), vec3_add(foot, along),
                           plinth_radius_metres);
}

static vec3 size_of(const palpa_scaffold_state *state)
{
    return vec3_scale(
        vec3_make((float)state->cells.x, (float)state->cells.y, (float)state->cells.z),
        state->unit);
}

static vec3 corner_of(const palpa_scaffold_state *state, int bits)
{
    vec3 which = vec3_make((float)(bits & 1), (float)(bits >> 1 & 1), (float)(bits >> 2 & 1));
    return pose_apply(state->pose, vec3_mul(which, size_of(state)));
}

static bool add_outline(surface *guides, const palpa_scaffold_state *state)
{
    bool done = true;
    for (int corner = 0; corner < 8; corner++)
        for (int bit = 1; done && bit < 8; bit <<= 1)
            done = (corner & bit) ||
                   surface_add_rod(guides, corner_of(state, corner), corner_of(state, corner | bit),
                                   guide_radius_metres);
    return done;
}

static bool add_lattice(drawing *drawing, const palpa_scaffold_state *state, float reach,
                        float strength)
{
    if (!ARRAY_RESERVE(drawing->lattices, drawing->lattice_capacity, drawing->lattice_count + 1))
        return false;
    drawing->lattices[drawing->lattice_count++] = (drawing_lattice){
        state->pose, state->cells, state->unit, state->point_size, reach, strength};
    return true;
}

static bool add_scaffold(scaffold_painter *painter, const snapshot_scaffold *scaffold,
                         drawing *drawing)
{
    const palpa_scaffold_state *state = &scaffold->state;
    palpa_pose tray =
        pose_mul(scaffold->slot, pose_make(vec3_make(0, -slot_drop_metres, 0), quat_identity));
    bool is_held = state->mode == PALPA_SCAFFOLD_HELD;
    bool has_ghost = state->has_surface || state->mode == PALPA_SCAFFOLD_LANDING;
    return (!scaffold->menu_is_open || surface_add_hoop(&painter->guides, tray, slot_radius_metres,
                                                        2 * guide_radius_metres)) &&
           (state->hidden || add_axes(painter, state)) &&
           (state->mode != PALPA_SCAFFOLD_DEPLOYED || add_switch(painter, state)) &&
           (!is_held ||
            surface_add_rod(state->has_surface ? &painter->guides : &painter->refusals,
                            state->parts[PALPA_SCAFFOLD_HANDLE_WHITE].shown_pose.position,
                            state->ray_end, guide_radius_metres)) &&
           (!has_ghost || (add_outline(&painter->guides, state) &&
                           add_lattice(drawing, state, 1, landing_lattice_strength))) &&
           (state->extension == 0 || add_lattice(drawing, state, state->extension, 1));
}

static bool add_cues(scaffold_painter *painter, const snapshot_body *body, size_t item,
                     drawing *drawing)
{
    const palpa_block_state *block = &body->block;
    bool has_ghost = block->status == PALPA_BLOCK_FITS || block->status == PALPA_BLOCK_REFUSED;
    if (body->state.held_by && (body->footprint_count || has_ghost))
        drawing->items[item].glow = held_glow;
    if (!notches_add(&painter->notches, body, body->state.shown_pose, float_ease(block->notches)))
        return false;
    if (!has_ghost)
        return true;
    bool fits = block->status == PALPA_BLOCK_FITS;
    const drawing_item ghost = {.surface = drawing->items[item].surface,
                                .revision = drawing->items[item].revision,
                                .pose = block->pose,
                                .style = style_ghost,
                                .look.color = fits ? guide_color : refusal_color,
                                .opacity = block_ghost_opacity};
    return drawing_add(drawing, &ghost) &&
           notches_add(fits ? &painter->guides : &painter->refusals, body, block->pose, 1);
}

static float glow_of(const snapshot *snapshot, int part)
{
    float glow = 0;
    for (size_t index = 0; index < snapshot->scaffold_count; index++)
        for (size_t number = 0; number < snapshot_hand_count(snapshot); number++) {
            const palpa_hand_state *hand = snapshot_hand(snapshot, number);
            uint64_t body = snapshot->scaffolds[index].state.parts[part].body.value;
            if (hand->held.value == body || hand->hovered.value == body)
                glow = float_max(glow, hand->held.value ? 1 : hand->proximity);
        }
    return glow / 2;
}

static bool add_item(drawing *drawing, const surface *surface, drawing_style style, vec3 color,
                     float glow)
{
    return !surface->triangle_count ||
           drawing_add(drawing, &(drawing_item){.surface = surface,
                                                .pose = pose_identity,
                                                .style = style,
                                                .look = {.color = color, .finish = finish_glossy},
                                                .glow = glow});
}

static void for_each_surface(scaffold_painter *painter, void (*visit)(surface *))
{
    for (int part = 0; part < PALPA_SCAFFOLD_PART_COUNT; part++)
        visit(&painter->parts[part]);
    visit(&painter->plinths);
    visit(&painter->guides);
    visit(&painter->refusals);
    visit(&painter->notches);
}

// To the middle of the nearest grid.
static float distance_to_grids(const snapshot *snapshot, vec3 point)
{
    float nearest = INFINITY;
    for (size_t index = 0; index < snapshot->scaffold_count; index++) {
        const palpa_scaffold_state *state = &snapshot->scaffolds[index].state;
        vec3 cells = {(float)state->cells.x, (float)state->cells.y, (float)state->cells.z};
        vec3 middle = pose_apply(state->pose, vec3_scale(cells, state->unit / 2));
        if (state->mode == PALPA_SCAFFOLD_DEPLOYED)
            nearest = float_min(nearest, vec3_distance(point, middle));
    }
    return nearest;
}

// A drawing has room for two hands' fingertips, so with more hands it keeps those nearest a grid.
static void note_fingertip(const snapshot *snapshot, vec3 tip, drawing *drawing)
{
    if (drawing->fingertip_count < LENGTH_OF(drawing->fingertips)) {
        drawing->fingertips[drawing->fingertip_count++] = tip;
        return;
    }
    for (vec3 *kept = drawing->fingertips; kept < drawing->fingertips + drawing->fingertip_count;
         kept++)
        if (distance_to_grids(snapshot, tip) < distance_to_grids(snapshot, *kept)) {
            vec3 farther = *kept;
            *kept = tip;
            tip = farther;
        }
}

static void note_fingertips(const snapshot *snapshot, drawing *drawing)
{
    drawing->fingertip_count = 0;
    for (size_t number = 0; number < snapshot_hand_count(snapshot); number++) {
        const palpa_hand_state *hand = snapshot_hand(snapshot, number);
        for (palpa_finger finger = 0; hand->seen && !hand->lost && finger < PALPA_FINGER_COUNT;
             finger++)
            note_fingertip(snapshot, hand->shown_pose.joints[palpa_finger_tip(finger)].position,
                           drawing);
    }
}

bool scaffold_painter_paint(scaffold_painter *painter, const snapshot *snapshot, size_t first_body,
                            drawing *drawing)
{
    for_each_surface(painter, surface_clear);
    note_fingertips(snapshot, drawing);
    bool done = true;
    for (size_t index = 0; done && index < snapshot->scaffold_count; index++)
        done = add_scaffold(painter, &snapshot->scaffolds[index], drawing);
    for (size_t index = 0; done && index < snapshot->body_count; index++)
        done = add_cues(painter, &snapshot->bodies[index], first_body + index, drawing);
    for (int part = 0; done && part < PALPA_SCAFFOLD_PART_COUNT; part++)
        done = add_item(drawing, &painter->parts[part], style_solid, part_colors[part],
                        glow_of(snapshot, part));
    return done && add_item(drawing, &painter->plinths, style_solid, plinth_color, 0) &&
           add_item(drawing, &painter->guides, style_marker, guide_color, 0) &&
           add_item(drawing, &painter->refusals, style_marker, refusal_color, 0) &&
           add_item(drawing, &painter->notches, style_marker, guide_color, 0);
}

void scaffold_painter_free(scaffold_painter *painter)
{
    for_each_surface(painter, surface_free);
}
