#include "material/storage/records.h"

#include <string.h>

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__,
               "records are written as they lie in memory");
_Static_assert(sizeof(piece_record) == 136 && sizeof(brick_record) == 20 && sizeof(particle) == 24,
               "these sizes are in saved files");

static const float heaviest_particle = 1000;
static const int32_t farthest_brick = 1 << 18;
// Those that were set aside, or that another history brought back, come on top of the usual limit.
static const uint32_t most_saved_pieces = 16 * PALPA_MOST_PIECES;
static const uint64_t highest_id = (uint64_t)1 << 62;

palpa_result records_write(const piece_list *pieces, lump_scope scope, record_sink *sink,
                           void *context)
{
    for (uint32_t i = 0; i < pieces->count; i++) {
        const piece *piece = pieces->items[i];
        const palpa_substance *substance = &piece->substance;
        if (piece->is_shaving || !scope_has(scope, piece))
            continue;
        const piece_record record = {record_of_piece,
                                     sizeof record,
                                     piece->id.value,
                                     piece->lump.value,
                                     piece->pose,
                                     piece->spacing,
                                     piece->zoom,
                                     substance->density,
                                     substance->squeeze_stiffness,
                                     substance->shear_stiffness,
                                     substance->yield,
                                     substance->friction,
                                     substance->bounce,
                                     substance->stickiness,
                                     substance->sag,
                                     substance->sleeps,
                                     substance->kind,
                                     substance->conductivity,
                                     substance->heat_capacity,
                                     substance->air_loss,
                                     substance->toughness,
                                     substance->grain_strength,
                                     piece->grain,
                                     0};
        TRY(sink(context, &record, sizeof record, NULL, 0));
        for (uint32_t j = 0; j < piece->bricks.count; j++) {
            const brick *brick = piece->bricks.items[j];
            size_t bytes = brick->particle_count * sizeof(particle);
            const brick_record head = {record_of_brick,
                                       (uint32_t)(sizeof head + bytes),
                                       {brick->at[0], brick->at[1], brick->at[2]}};
            if (bytes)
                TRY(sink(context, &head, sizeof head, brick->particles, bytes));
        }
    }
    return PALPA_OK;
}

static palpa_result fail_as_unsound(const char *what, palpa_error *error)
{
    return FAIL(error, PALPA_ERROR_ARGUMENT, "the saved clay is unsound: %s", what);
}

static palpa_result read_piece(record_reader *reader, const void *bytes, palpa_error *error)
{
    piece_record record;
    memcpy(&record, bytes, sizeof record);
    if (record.id == 0 || record.lump == 0 || record.id > highest_id || record.lump > highest_id ||
        piece_find(&reader->pieces, (palpa_piece_id){record.id}) ||
        reader->pieces.count == most_saved_pieces)
        return fail_as_unsound("a piece's id is missing or repeated, or there are too many", error);
    piece model = {.hooks = &reader->material->hooks,
                   .lump = {record.lump},
                   .spacing = record.spacing,
                   .zoom = record.zoom,
                   .pose = record.pose,
                   .pose_before = record.pose,
                   .grain = record.grain};
    const palpa_substance substance = {sizeof substance,
                                       record.density,
                                       record.squeeze_stiffness,
                                       record.shear_stiffness,
                                       record.yield,
                                       record.friction,
                                       record.bounce,
                                       record.stickiness,
                                       record.sag,
                                       record.sleeps != 0,
                                       (palpa_substance_kind)record.substance_kind,
                                       record.conductivity,
                                       record.heat_capacity,
                                       record.air_loss,
                                       record.toughness,
                                       record.grain_strength};
    TRY(substance_read(&model.substance, &substance, error));
    TRY(material_check_spacing(record.spacing, error));
    TRY(check_positive(record.zoom, "a saved piece's zoom", error));
    // Normalising it would change its bits.
    TRY(check_pose(&record.pose, "a saved piece's pose", error));
    if (fabsf(quat_dot(model.pose.rotation, model.pose.rotation) - 1) > 1e-3F)
        return fail_as_unsound("a piece's rotation is not of unit length", error);
    if (model.substance.kind == PALPA_WOOD && !(fabsf(vec3_length(model.grain) - 1) < 1e-3F))
        return fail_as_unsound("a piece's grain is not of unit length", error);
    piece *added;
    TRY(piece_add(&reader->pieces, &model, &added, error));
    added->id.value = record.id;
    return PALPA_OK;
}

static bool is_sound(const particle *particle)
{
    quad place = quad_load(&particle->position.x);
    return quad_mask((place >= 0) & (place < (quad){brick_side, brick_side, brick_side,
                                                    heaviest_particle})) == 15 &&
           particle->marks <= (mark_sides | mark_frozen) &&
           (particle->marks & mark_sides) != mark_sides &&
           check_temperature(particle->temperature, "", NULL) == PALPA_OK;
}

static palpa_result read_brick(record_reader *reader, const uint8_t *bytes, size_t size,
                               palpa_error *error)
{
    brick_record record;
    memcpy(&record, bytes, sizeof record);
    size_t count = (size - sizeof record) / sizeof(particle);
    if (reader->pieces.count == 0 || (size - sizeof record) % sizeof(particle) != 0 ||
        count > PALPA_MOST_PARTICLES - reader->particle_count)
        return fail_as_unsound("a brick has no piece, or a wrong number of particles", error);
    for (int axis = 0; axis < 3; axis++)
        if (record.at[axis] < -farthest_brick || record.at[axis] > farthest_brick)
            return fail_as_unsound("a brick is too far from its piece", error);
    piece *piece = reader->pieces.items[reader->pieces.count - 1];
    brick *brick;
    TRY(piece_brick_for(piece, record.at, &brick, error));
    for (const uint8_t *at = bytes + sizeof record; at < bytes + size; at += sizeof(particle)) {
        particle read;
        memcpy(&read, at, sizeof read);
        if (!is_sound(&read))
            return fail_as_unsound(
                "a particle is outside its brick, or has an impossible mass, mark or temperature",
                error);
        TRY(brick_add_particle(brick, read, piece->hooks, error));
        piece->particle_count++;
        reader->particle_count++;
    }
    return PALPA_OK;
}

palpa_result records_read(record_reader *reader, const void *bytes, size_t size, palpa_error *error)
{
    for (const uint8_t *at = bytes; size;) {
        uint32_t head[2] = {0};
        memcpy(head, at, size < sizeof head ? size : sizeof head);
        if (head[1] > size)
            return fail_as_unsound("a record runs past the end", error);
        if (head[0] == record_of_piece && head[1] == sizeof(piece_record))
            TRY(read_piece(reader, at, error));
        else if (head[0] == record_of_brick && head[1] > sizeof(brick_record))
            TRY(read_brick(reader, at, head[1], error));
        else
            return fail_as_unsound("a record is of an unknown kind or size", error);
        at += head[1];
        size -= head[1];
    }
    return PALPA_OK;
}

static palpa_result build_surfaces(record_reader *reader, palpa_error *error)
{
    palpa_material *material = reader->material;
    uint64_t *last_id = &reader->pieces.last_id;
    *last_id = material->pieces.last_id;
    for (uint32_t i = 0; i < reader->pieces.count; i++) {
        const piece *piece = reader->pieces.items[i];
        *last_id = piece->id.value > *last_id ? piece->id.value : *last_id;
        *last_id = piece->lump.value > *last_id ? piece->lump.value : *last_id;
    }
    for (uint32_t i = 0; i < reader->pieces.count; i++) {
        piece *piece = reader->pieces.items[i];
        if (piece->particle_count == 0)
            return fail_as_unsound("a piece has no particles", error);
        TRY(mesher_refresh(&material->mesher, piece, error));
        TRY(mesher_publish(&material->mesher, piece, &reader->pieces, error));
        piece->may_have_parted = false;
    }
    return PALPA_OK;
}

// The pieces outside the scope move to the end of the reader's list, which has room for them.
static void take_others(record_reader *reader, piece_list *from)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < from->count; i++)
        if (scope_has(reader->scope, from->items[i]))
            from->items[kept++] = from->items[i];
        else
            reader->pieces.items[reader->pieces.count++] = from->items[i];
    from->count = kept;
}

palpa_result records_finish(record_reader *reader, palpa_result result, palpa_error *error)
{
    palpa_material *material = reader->material;
    if (result == PALPA_OK)
        result = build_surfaces(reader, error);
    if (result == PALPA_OK && reader->scope.filter)
        result =
            memory_reserve(&material->hooks, &reader->pieces.items, &reader->pieces.capacity,
                           reader->pieces.count + material->pieces.count, sizeof(piece *), error);
    piece_list unwanted = reader->pieces;
    if (result == PALPA_OK) {
        unwanted = material->pieces;
        uint64_t edits = unwanted.edits + 1;
        for (uint32_t i = 0; i < reader->pieces.count; i++)
            reader->pieces.items[i]->edited_at = edits;
        take_others(reader, &unwanted);
        material->pieces = reader->pieces;
        material->pieces.edits = edits;
        material->encounters.seam_count = 0;
        holds_take_afresh(&material->holds);
    }
    piece_list_free(&unwanted, &material->hooks);
    return result;
}
