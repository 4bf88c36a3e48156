// What the page's files share.
#ifndef PALPA_WEB_PAGE_STATE_H
#define PALPA_WEB_PAGE_STATE_H

#include "web/native/page/page.h"
#include "workshop/draw/painter.h"

typedef struct page_state {
    scene scene;
    stage *stage;
    local_player local_player;
    local_player_request request;
    menu menu;
    locomotion locomotion;
    desktop desktop;
    autosave autosave;
    painter *painter;
    drawing drawing;
    double time;
} page_state;

extern page_state page;

// Where the person is; null if the scene has none.
const scene_station *page_station(void);
// Answers what the player has asked for, or keeps it for page_take_request.
void page_note_request(void);

#endif
