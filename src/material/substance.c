#include "material/substance.h"

#include "base/sized.h"

static const float coldest_celsius = -273;
static const float hottest_celsius = 3000;
static const float most_heat_transfer = 1e6F;
static const float longest_heat_reach_metres = 10;

static const palpa_substance presets[] = {[PALPA_SOFT_CLAY] = {.density = 1500,
                                                               .squeeze_stiffness = 0.8e6F,
                                                               .shear_stiffness = 0.25e6F,
                                                               .yield = 10e3F,
                                                               .friction = 0.6F,
                                                               .stickiness = 50},
                                          [PALPA_FIRM_CLAY] = {.density = 1500,
                                                               .squeeze_stiffness = 1.6e6F,
                                                               .shear_stiffness = 0.5e6F,
                                                               .yield = 20e3F,
                                                               .friction = 0.6F,
                                                               .stickiness = 20},
                                          [PALPA_STEEL] = {.kind = PALPA_METAL,
                                                           .density = 7850,
                                                           .squeeze_stiffness = 32e9F,
                                                           .shear_stiffness = 12e9F,
                                                           .yield = 235e6F,
                                                           .friction = 0.3F},
                                          [PALPA_SOFTWOOD] = {.kind = PALPA_WOOD,
                                                              .density = 500,
                                                              .squeeze_stiffness = 80e6F,
                                                              .shear_stiffness = 40e6F,
                                                              .yield = 0.6e6F,
                                                              .friction = 0.5F},
                                          [PALPA_HARDWOOD] = {.kind = PALPA_WOOD,
                                                              .density = 720,
                                                              .squeeze_stiffness = 100e6F,
                                                              .shear_stiffness = 50e6F,
                                                              .yield = 1.2e6F,
                                                              .friction = 0.5F}};

void palpa_substance_init(palpa_substance *substance, size_t size, palpa_substance_preset preset)
{
    // An unknown preset gives an unknown kind, which is refused where it is used.
    palpa_substance defaults = (unsigned)preset <= PALPA_HARDWOOD
                                   ? presets[preset]
                                   : (palpa_substance){.kind = (palpa_substance_kind)preset};
    defaults.sag = 1;
    defaults.sleeps = true;
    // Whatever the preset, so that changing only its kind gives something sound.
    defaults.conductivity = 40;
    defaults.heat_capacity = 600;
    defaults.air_loss = 1;
    defaults.toughness = preset == PALPA_HARDWOOD ? 500 : 300;
    defaults.grain_strength = 10;
    sized_write(substance, size, &defaults, sizeof defaults);
}

palpa_color substance_color(const palpa_substance *substance, palpa_color asked)
{
    static const palpa_color own[] = {[PALPA_CLAY] = {190, 110, 75, UINT8_MAX},
                                      [PALPA_METAL] = {112, 116, 124, UINT8_MAX},
                                      [PALPA_WOOD] = {236, 200, 146, UINT8_MAX}};
    return asked.red || asked.green || asked.blue || asked.alpha ? asked : own[substance->kind];
}

static palpa_result check_kind(palpa_substance *substance, palpa_error *error)
{
    if ((unsigned)substance->kind > PALPA_WOOD)
        return FAIL(error, PALPA_ERROR_ARGUMENT, "there is no substance of kind %d",
                    (int)substance->kind);
    if (substance->kind != PALPA_CLAY) {
        substance->stickiness = 0;
        substance->sag = 1;
        substance->sleeps = true;
    }
    TRY(check_range(substance->conductivity, 0, 1e4F, "conductivity", error));
    TRY(check_range(substance->heat_capacity, 1, 1e5F, "heat_capacity", error));
    TRY(check_range(substance->air_loss, 0, 1, "air_loss", error));
    TRY(check_range(substance->toughness, 1, 1e6F, "toughness", error));
    return check_range(substance->grain_strength, 1, 1000, "grain_strength", error);
}

palpa_result substance_read(palpa_substance *ours, const palpa_substance *theirs,
                            palpa_error *error)
{
    palpa_substance_init(ours, sizeof *ours, PALPA_SOFT_CLAY);
    if (theirs)
        TRY(sized_read(ours, sizeof *ours, theirs, "palpa_substance", error));
    TRY(check_range(ours->density, 10, 30000, "density", error));
    TRY(check_range(ours->squeeze_stiffness, 1e4F, 1e12F, "squeeze_stiffness", error));
    TRY(check_range(ours->shear_stiffness, 1e3F, 1e12F, "shear_stiffness", error));
    if (ours->shear_stiffness > 1.5F * ours->squeeze_stiffness)
        return FAIL(error, PALPA_ERROR_ARGUMENT,
                    "shear_stiffness must be at most 1.5 times squeeze_stiffness, got %g and %g",
                    (double)ours->shear_stiffness, (double)ours->squeeze_stiffness);
    TRY(check_range(ours->yield, 100, 1e10F, "yield", error));
    TRY(check_range(ours->friction, 0, 10, "friction", error));
    TRY(check_range(ours->bounce, 0, 1, "bounce", error));
    TRY(check_range(ours->stickiness, 0, 1e6F, "stickiness", error));
    TRY(check_range(ours->sag, 0, 1, "sag", error));
    return check_kind(ours, error);
}

palpa_result check_temperature(float celsius, const char *name, palpa_error *error)
{
    return check_range(celsius, coldest_celsius, hottest_celsius, name, error);
}

palpa_result check_heat_source(float celsius, float transfer, float reach, palpa_error *error)
{
    TRY(check_temperature(celsius, "a body's temperature", error));
    TRY(check_range(transfer, 0, most_heat_transfer, "a body's heat_transfer", error));
    return check_range(reach, 0, longest_heat_reach_metres, "a body's heat_reach", error);
}

// Carbon steel's yield at each hundred degrees, from EN 1993-1-2, clause 3.2.1. That ends at
// nothing; here metal never melts.
float metal_firmness(float celsius)
{
    static const float shares[] = {1,     0.78F, 0.47F, 0.23F,  0.11F,
                                   0.06F, 0.04F, 0.02F, 0.015F, 0.015F};
    const float first_celsius = 400;
    const float last_celsius = 1200;
    float place = (float_clamp(celsius, first_celsius, last_celsius) - first_celsius) / 100;
    return float_lerp(shares[(int)place], shares[(int)place + 1], place - floorf(place));
}
