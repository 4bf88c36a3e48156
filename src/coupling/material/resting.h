// What each piece rests on, bears or is held by, for finding the riders of a held thing.
//
// The engine has no contacts of a piece, and the material has none of one that is dormant. So they
// are measured when they are asked for.
#ifndef PALPA_SRC_COUPLING_MATERIAL_RESTING_H
#define PALPA_SRC_COUPLING_MATERIAL_RESTING_H

#include "body/impacts.h"

// Lists one contact for each pair, with only its handles and its normal. `self` is the coupling.
palpa_result resting_list_contacts(void *self, contact_list *contacts);

#endif
