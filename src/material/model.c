#include "material/model.h"

#include "material/metal/metal.h"
#include "material/wood/wood.h"

const substance_model *substance_model_of(palpa_substance_kind kind)
{
    static const substance_model clay_model = {.deforming = deforms_always};
    return kind == PALPA_METAL ? &metal_model : kind == PALPA_WOOD ? &wood_model : &clay_model;
}
