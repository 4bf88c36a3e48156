// What a hand can touch of a scaffold: three handles on sliders, a white handle, and a switch on a
// lever.
#ifndef PALPA_SRC_SCAFFOLD_FITTINGS_H
#define PALPA_SRC_SCAFFOLD_FITTINGS_H

#include "scaffold/grid.h"
#include "scaffold/site.h"

// Zero it to start. In the order of palpa_scaffold_part_name.
typedef struct fittings {
    palpa_body_id bodies[PALPA_SCAFFOLD_PART_COUNT];
    palpa_mechanism_id mechanisms[PALPA_SCAFFOLD_PART_COUNT]; // the white handle has none
    bool is_touchable[PALPA_SCAFFOLD_PART_COUNT];
} fittings;

// Where the white handle rests, by a grid whose corner is at `corner`.
palpa_pose fittings_white_home(palpa_pose corner);

// Remove them even if this fails. The white handle starts at `white`.
palpa_result fittings_build(fittings *fittings, site *site, const grid *grid, palpa_pose white);
void fittings_remove(fittings *fittings, site *site);
// Null if any part has gone. None of the calls below may be made then.
body *fittings_white(const fittings *fittings, site *site);

// Moves the handles and the switch to a grid, and turns the switch on.
void fittings_deploy(fittings *fittings, site *site, const grid *grid);
void fittings_set_touchable(fittings *fittings, site *site,
                            const bool touchable[PALPA_SCAFFOLD_PART_COUNT]);
void fittings_set_size(fittings *fittings, site *site, palpa_cell cells);
void fittings_set_switch(fittings *fittings, site *site, bool on);
palpa_cell fittings_size(const fittings *fittings, const site *site);
bool fittings_switch_is_on(const fittings *fittings, const site *site);

// `opening` and `extension` are the scaffold's; `share` is of the last step.
void fittings_show(const fittings *fittings, site *site, float opening, float extension,
                   float share, palpa_scaffold_part parts[PALPA_SCAFFOLD_PART_COUNT]);

#endif
