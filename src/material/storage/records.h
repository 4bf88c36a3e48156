// A material's pieces as a run of records: the body of a saved file, and what a history keeps.
// docs/formats.md has their layout.
#ifndef PALPA_SRC_MATERIAL_STORAGE_RECORDS_H
#define PALPA_SRC_MATERIAL_STORAGE_RECORDS_H

#include "material/material.h"

#include <palpa/sculpt.h>

typedef struct piece_record {
    uint32_t kind, bytes;
    uint64_t id, lump;
    palpa_pose pose;
    float spacing, zoom;
    float density, squeeze_stiffness, shear_stiffness, yield, friction, bounce, stickiness, sag;
    uint32_t sleeps, substance_kind;
    float conductivity, heat_capacity, air_loss, toughness, grain_strength;
    vec3 grain;
    uint32_t unused; // zero
} piece_record;

// Its particles follow it. It belongs to the last piece before it.
typedef struct brick_record {
    uint32_t kind, bytes;
    int32_t at[3];
} brick_record;

enum {
    record_of_piece = 1,
    record_of_brick = 2,
    record_of_note = 3 // only in a saved file, and before all others
};

// Receives each record in two parts, of which the second may be empty.
typedef palpa_result record_sink(void *context, const void *head, size_t head_bytes,
                                 const void *body, size_t body_bytes);

// Some of a material's lumps; all of them, if it is zeroed.
typedef struct lump_scope {
    bool (*filter)(void *user, palpa_lump_id lump);
    void *user;
} lump_scope;

static inline bool scope_has(lump_scope scope, const piece *piece)
{
    return !scope.filter || scope.filter(scope.user, piece->lump);
}

palpa_result records_write(const piece_list *pieces, lump_scope scope, record_sink *sink,
                           void *context);

// Builds pieces apart from the material's own. Set the first two fields, and zero the rest.
typedef struct record_reader {
    palpa_material *material;
    lump_scope scope; // of those that they will replace
    piece_list pieces;
    uint32_t particle_count;
} record_reader;

// `bytes` need no alignment, and may hold any number of whole records.
palpa_result records_read(record_reader *reader, const void *bytes, size_t size,
                          palpa_error *error);
// If `result` is good and the pieces are sound, they replace the material's in its scope. Frees
// the reader.
palpa_result records_finish(record_reader *reader, palpa_result result, palpa_error *error);

#endif
