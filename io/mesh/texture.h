// A mesh's texture, decoded.
#ifndef PALPA_IO_MESH_TEXTURE_H
#define PALPA_IO_MESH_TEXTURE_H

#include "io/mesh/formats/asset.h"

typedef struct texture {
    uint8_t *pixels; // red, green and blue
    int sizes[2];
    texture_wrap wraps[2];
    bool is_webp;
} texture;

// PNG, JPEG, WebP, TGA or BMP. Leaves nothing to free if it fails.
bool texture_decode(const asset_texture *source, texture *decoded, palpa_error *error);
void texture_free(texture *texture);
// Linear, of the nearest pixel.
palpa_vec3 texture_color(const texture *texture, float u, float v);

#endif
