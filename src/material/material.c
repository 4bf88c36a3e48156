// Making a material, adding its lumps, and reading its pieces.
#include "material/material.h"

#include "base/sized.h"
#include "material/edit/seeding.h"
#include "material/surface/level.h"

static const float finest_spacing_metres = 0.0001F;
static const float coarsest_spacing_metres = 0.1F;

void palpa_material_desc_init(palpa_material_desc *desc, size_t size)
{
    const palpa_material_desc defaults = {.thread_count = 1};
    sized_write(desc, size, &defaults, sizeof defaults);
}

void palpa_lump_desc_init(palpa_lump_desc *desc, size_t size)
{
    const palpa_lump_desc defaults = {.motion = {.pose = pose_identity},
                                      .spacing = 0.0025F,

                                      .temperature = room_celsius};
    sized_write(desc, size, &defaults, sizeof defaults);
}

palpa_result palpa_material_create(const palpa_material_desc *desc, palpa_material **material,
                                   palpa_error *error)
{
    TRY(check_present(material, "material", error));
    *material = NULL;
    palpa_material_desc full;
    palpa_material_desc_init(&full, sizeof full);
    if (desc)
        TRY(sized_read(&full, sizeof full, desc, "palpa_material_desc", error));
    TRY(check_range((float)full.thread_count, 1, PALPA_MOST_THREADS, "thread_count", error));
    palpa_hooks hooks;
    TRY(hooks_read(&hooks, full.hooks, error));
    palpa_material *made = memory_allocate(&hooks, 1, sizeof *made, error);
    if (!made)
        return PALPA_ERROR_MEMORY;
    made->hooks = hooks;
    made->warnings.hooks = &made->hooks;
    made->tools.hooks = made->pairs.hooks = made->holds.hooks = made->encounters.hooks =
        &made->hooks;
    contacts_init(&made->contacts, &made->hooks);
    made->kernels = kernels_choose();
    made->shown_share = 1;
    made->tools.mirror.plane = pose_identity;
    if (thread_pool_create(&made->warnings, full.thread_count, &made->thread_pool, error) !=
        PALPA_OK) {
        palpa_material_destroy(made);
        return PALPA_ERROR_MEMORY;
    }
    made->mesher.thread_pool = made->thread_pool;
    cube_cases_init(&made->mesher.cases);
    *material = made;
    return PALPA_OK;
}

bool palpa_material_next_warning(palpa_material *material, palpa_warning *warning, size_t size)
{
    return material && warnings_next(&material->warnings, warning, size, NULL);
}

void palpa_material_destroy(palpa_material *material)
{
    if (!material)
        return;
    const palpa_hooks hooks = material->hooks;
    thread_pool_destroy(material->thread_pool);
    piece_list_free(&material->pieces, &hooks);
    piece_list_free(&material->aside, &hooks);
    for (uint32_t i = 0; i < material->actor_capacity; i++)
        zone_free(&material->actors[i].zone, &hooks);
    tools_free(&material->tools);
    pairs_free(&material->pairs);
    contacts_free(&material->contacts);

    memory_free(&hooks, material->actors);
    memory_free(&hooks, material->mesher.listed.items);
    memory_free(&hooks, material->parts.items);
    memory_free(&hooks, material->holds.items);
    memory_free(&hooks, material->encounters.seams);
    memory_free(&hooks, material);
}

palpa_result material_check_spacing(float spacing, palpa_error *error)
{
    return check_range(spacing, finest_spacing_metres, coarsest_spacing_metres, "spacing", error);
}

palpa_result material_read_lump(palpa_lump_desc *ours, const palpa_lump_desc *theirs,
                                palpa_error *error)
{
    palpa_lump_desc_init(ours, sizeof *ours);
    TRY(sized_read(ours, sizeof *ours, theirs, "palpa_lump_desc", error));
    TRY(check_present(ours->shape, "a lump's shape", error));
    TRY(check_motion(&ours->motion, error));
    TRY(check_temperature(ours->temperature, "a lump's temperature", error));
    TRY(check_vector(ours->grain, "a lump's grain", error));
    return material_check_spacing(ours->spacing, error);
}

palpa_result material_find_piece(const palpa_material *material, palpa_piece_id id, piece **found,
                                 palpa_error *error)
{
    *found = piece_find(&material->pieces, id);
    return *found ? PALPA_OK
                  : FAIL(error, PALPA_ERROR_STALE_ID, "there is no piece %llu",
                         (unsigned long long)id.value);
}

palpa_result material_find_lump(const palpa_material *material, palpa_lump_id lump, piece **found,
                                palpa_error *error)
{
    for (uint32_t i = 0; i < material->pieces.count; i++)
        if ((*found = material->pieces.items[i])->lump.value == lump.value)
            return PALPA_OK;
    return FAIL(error, PALPA_ERROR_STALE_ID,
                "lump %llu has no pieces: it was removed, or joined into another",
                (unsigned long long)lump.value);
}

uint32_t material_room(const palpa_material *material)
{
    uint64_t count = 0;
    for (uint32_t i = 0; i < material->pieces.count; i++)
        count += material->pieces.items[i]->particle_count;
    return count < PALPA_MOST_PARTICLES ? (uint32_t)(PALPA_MOST_PARTICLES - count) : 0;
}

static void remove_pieces_of(palpa_material *material, palpa_lump_id lump)
{
    for (uint32_t i = material->pieces.count; i-- > 0;)
        if (material->pieces.items[i]->lump.value == lump.value)
            piece_remove(&material->pieces, material->pieces.items[i]);
}

// Or the first touch of a large lump would wait for the system to find megabytes of pages.
static palpa_result make_room_to_work(palpa_material *material, uint32_t index, palpa_error *error)
{
    const uint32_t large_lump_particles = 40000;
    const size_t working_cells = 60000;
    if (material->pieces.items[index]->particle_count < large_lump_particles)
        return PALPA_OK;
    TRY(memory_reserve(&material->hooks, &material->actors, &material->actor_capacity, index + 1,
                       sizeof(actor), error));
    zone *zone = &material->actors[index].zone;
    zone->last_piece = material->pieces.items[index]->id;
    return zone_reserve(zone, working_cells, &material->hooks, error);
}

static palpa_result fill_lump(palpa_material *material, const piece *model,
                              const palpa_lump_desc *desc, palpa_error *error)
{
    uint32_t room = material_room(material);
    if (material->pieces.count >= PALPA_MOST_PIECES)
        return FAIL(error, PALPA_ERROR_STATE, "a material holds at most %d pieces",
                    PALPA_MOST_PIECES);
    piece *piece;
    TRY(piece_add(&material->pieces, model, &piece, error));
    TRY(seeding_fill(piece, desc, room, error));
    TRY(make_room_to_work(material, material->pieces.count - 1, error));
    TRY(mesher_refresh(&material->mesher, piece, error));
    piece_set_velocity(piece, desc->motion.velocity, desc->motion.angular_velocity);
    TRY(material_publish(material, error));
    if (piece->surface.triangle_count == 0)
        return FAIL(error, PALPA_ERROR_ARGUMENT,
                    "the lump is too thin to have a surface: make it at least %g m thick, or use a "
                    "smaller spacing",
                    2.0 * desc->spacing);
    return PALPA_OK;
}

palpa_result palpa_material_add_lump(palpa_material *material, const palpa_lump_desc *desc,
                                     palpa_lump_id *lump, palpa_error *error)
{
    TRY(check_present(material, "material", error));
    palpa_lump_desc full;
    TRY(material_read_lump(&full, desc, error));
    piece model = {.hooks = &material->hooks,
                   .spacing = full.spacing,
                   .zoom = 1,
                   .pose = full.motion.pose,
                   .cut = {.idle_seconds = INFINITY}};
    TRY(substance_read(&model.substance, full.substance, error));
    model.lump.value = ++material->pieces.last_id;
    material->pieces.edits++;
    palpa_result result = fill_lump(material, &model, &full, error);
    if (result != PALPA_OK)
        remove_pieces_of(material, model.lump);
    else if (lump)
        *lump = model.lump;
    return result;
}

palpa_result palpa_material_remove_lump(palpa_material *material, palpa_lump_id lump,
                                        palpa_error *error)
{
    TRY(check_present(material, "material", error));
    piece *first;
    TRY(material_find_lump(material, lump, &first, error));
    remove_pieces_of(material, lump);
    material->pieces.edits++;
    return PALPA_OK;
}

palpa_result palpa_material_get_substance(const palpa_material *material, palpa_lump_id lump,
                                          palpa_substance *substance, size_t size,
                                          palpa_error *error)
{
    TRY(check_present(material, "material", error));
    piece *first;
    TRY(material_find_lump(material, lump, &first, error));
    return sized_output(substance, size, &first->substance, sizeof first->substance, error);
}

palpa_result palpa_material_set_substance(palpa_material *material, palpa_lump_id lump,
                                          const palpa_substance *substance, palpa_error *error)
{
    TRY(check_present(material, "material", error));
    TRY(check_present(substance, "substance", error));
    palpa_substance full;
    TRY(substance_read(&full, substance, error));
    piece *first;
    TRY(material_find_lump(material, lump, &first, error));
    if (full.kind != first->substance.kind)
        return FAIL(error, PALPA_ERROR_ARGUMENT,
                    "a lump cannot change from one kind of substance to another");
    for (uint32_t i = 0; i < material->pieces.count; i++) {
        piece *piece = material->pieces.items[i];
        if (piece->lump.value != lump.value)
            continue;
        vec3 spin = piece_angular_velocity(piece);
        piece->substance = full;
        piece_measure(piece);
        piece_set_velocity(piece, piece->velocity, spin);
    }
    return PALPA_OK;
}

uint32_t palpa_material_piece_count(const palpa_material *material)
{
    return material ? material->pieces.count : 0;
}

// It is the centre of mass that goes straight.
static palpa_pose shown_pose(const piece *piece, float share)
{
    palpa_pose centre = {piece->centre, quat_identity};
    if (share == 1)
        return piece->pose;
    return pose_mul(
        pose_lerp(pose_mul(piece->pose_before, centre), pose_mul(piece->pose, centre), share),
        pose_inverse(centre));
}

palpa_result palpa_material_get_piece(const palpa_material *material, uint32_t index,
                                      palpa_piece_state *state, size_t size, palpa_error *error)
{
    TRY(check_present(material, "material", error));
    if (index >= material->pieces.count)
        return FAIL(error, PALPA_ERROR_ARGUMENT, "there are %u pieces, so none has index %u",
                    material->pieces.count, index);
    const piece *piece = material->pieces.items[index];
    palpa_piece_state full = {
        .id = piece->id,
        .lump = piece->lump,
        .motion = {piece->pose, piece->velocity, piece_angular_velocity(piece)},
        .shown_pose = shown_pose(piece, material->shown_share),
        .centre_of_mass = piece_centre(piece),
        .bounds = piece->bounds,
        .mass = piece->mass,
        .spacing = piece->spacing,
        .zoom = piece->zoom,
        .particle_count = piece->particle_count,
        .vertices = piece->surface.vertices,
        .triangles = piece->surface.triangles,
        .vertex_count = piece->surface.vertex_count,
        .triangle_count = piece->surface.triangle_count,
        .surface_version = piece->surface.version,
        .contact_point = piece->contact.point,
        .impact_speed = piece->contact.impact_speed,
        .working_speed = piece->working_speed,
        .is_shaving = piece->is_shaving};
    piece_describe(piece, &full);
    for (uint32_t i = 0; i < piece->bricks.count && !piece->is_dormant; i++)
        if (brick_is_awake(piece->bricks.items[i]))
            full.awake_particle_count += piece->bricks.items[i]->particle_count;
    return sized_output(state, size, &full, sizeof full, error);
}

palpa_result palpa_material_set_piece_motion(palpa_material *material, palpa_piece_id id,
                                             palpa_motion motion, palpa_error *error)
{
    TRY(check_present(material, "material", error));
    TRY(check_motion(&motion, error));
    piece *piece;
    TRY(material_find_piece(material, id, &piece, error));
    holds_take_afresh(&material->holds);
    piece->pose_before = piece->pose = motion.pose;
    piece->is_moving = true;
    piece_set_velocity(piece, motion.velocity, motion.angular_velocity);
    return PALPA_OK;
}

bool palpa_material_nearest(const palpa_material *material, palpa_vec3 point, float range,
                            palpa_surface_point *nearest, palpa_piece_id *piece)
{
    if (!material || !nearest || !vec3_is_finite(point) || !(range >= 0))
        return false;
    bool is_found = false;
    for (uint32_t i = 0; i < material->pieces.count; i++) {
        palpa_surface_point found;
        if (!level_nearest(material->pieces.items[i], point, range, &found) ||
            (is_found && found.distance >= nearest->distance))
            continue;
        is_found = true;
        *nearest = found;
        if (piece)
            *piece = material->pieces.items[i]->id;
    }
    return is_found;
}

palpa_result palpa_material_get_temperature(const palpa_material *material, palpa_piece_id id,
                                            palpa_vec3 point, float *temperature,
                                            palpa_error *error)
{
    TRY(check_present(material, "material", error));
    TRY(check_vector(point, "the point", error));
    TRY(check_present(temperature, "temperature", error));
    piece *piece;
    TRY(material_find_piece(material, id, &piece, error));
    *temperature = piece_temperature_at(piece, pose_unapply(piece->pose, point));
    return PALPA_OK;
}
