// What lumps are made of: the presets, their limits, and how heat softens metal.
#ifndef PALPA_SRC_MATERIAL_SUBSTANCE_H
#define PALPA_SRC_MATERIAL_SUBSTANCE_H

#include "base/error.h"

#include <palpa/material.h>

static const float room_celsius = 20;
// Of steel lying on steel, with scale and air between.
static const float usual_heat_transfer = 500;

// The one that was asked for, unless that is all zeros.
palpa_color substance_color(const palpa_substance *substance, palpa_color asked);

// A null `theirs` is soft clay.
palpa_result substance_read(palpa_substance *ours, const palpa_substance *theirs,
                            palpa_error *error);
palpa_result check_temperature(float celsius, const char *name, palpa_error *error);
palpa_result check_heat_source(float celsius, float transfer, float reach, palpa_error *error);
// The share of its cold stiffness and yield that metal keeps.
float metal_firmness(float celsius);

#endif
