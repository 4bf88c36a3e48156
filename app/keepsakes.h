// What the palm menu's Save and Export write, in the current folder and never over another file.
#ifndef PALPA_APP_KEEPSAKES_H
#define PALPA_APP_KEEPSAKES_H

#include "app/keepsake_name.h"
#include "app/session.h"

// The whole scene as it stands, to open again with `palpa play`.
bool keepsake_save(session *session, keepsake_name *name, palpa_error *error);
// The loose things at a station, as an OBJ mesh with colours.
bool keepsake_export(session *session, const scene_station *station, keepsake_name *name,
                     palpa_error *error);
// The work at a station, as an STL to print and a GLB with its colours. `name` is the first's.
bool keepsake_export_sculpture(session *session, const scene_station *station, keepsake_name *name,
                               palpa_error *error);

#endif
