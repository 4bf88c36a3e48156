// A hand that is held back too far lets go, and returns through whatever is in the way.
#ifndef PALPA_SRC_INTERACTION_STRAIN_H
#define PALPA_SRC_INTERACTION_STRAIN_H

#include "interaction/interaction.h"

// Once every hand has settled.
void strain_update(interaction *interaction);

#endif
