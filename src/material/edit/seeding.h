// Filling a shape with particles.
#ifndef PALPA_SRC_MATERIAL_EDIT_SEEDING_H
#define PALPA_SRC_MATERIAL_EDIT_SEEDING_H

#include "material/storage/piece.h"

// Fills an empty piece, whose pose is the shape's, and moves its frame to suit the lattice. It
// refuses a shape that needs more than `most_particles`.
palpa_result seeding_fill(piece *piece, const palpa_lump_desc *desc, uint32_t most_particles,
                          palpa_error *error);

#endif
