// What the palm menu's Save and Export write, in the current folder and never over another file.
#ifndef PALPA_APP_KEEPSAKES_H
#define PALPA_APP_KEEPSAKES_H

#include "app/session.h"

typedef struct keepsake_name {
    char text[48];
} keepsake_name;

// The whole scene as it stands, to open again with `palpa play`.
bool keepsake_save(session *session, keepsake_name *name, palpa_error *error);
// The loose things at a station, as an OBJ mesh with colours.
bool keepsake_export(session *session, const scene_station *station, keepsake_name *name,
                     palpa_error *error);

#endif
