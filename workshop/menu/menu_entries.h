// What the palm menu offers. To add an entry, add a row in menu_entries.c.
#ifndef PALPA_WORKSHOP_MENU_MENU_ENTRIES_H
#define PALPA_WORKSHOP_MENU_MENU_ENTRIES_H

#include "workshop/studio/crafts.h"
#include "workshop/studio/studio.h"

typedef struct menu_choice {
    local_player *local_player; // its station is the one that the menu is open at
    palpa_side side;            // the hand that has not got the menu
    palpa_error *error;
    const struct menu_entry *entry;
} menu_choice;

typedef struct menu_entry {
    const char *label;
    bool (*is_offered)(const local_player *local_player); // null for always
    bool (*choose)(const menu_choice *choice);            // false ends the program; may be null
    local_player_request request;
    menu_page page, leads_to; // the one that it is on, and the one that it opens
    studio_command command;
    craft_command craft;
    bool is_drastic; // it takes a longer touch
} menu_entry;

enum {
    most_menu_entries = 56
};

// Those on offer now, from the top. Returns how many.
size_t menu_entries(const local_player *local_player, const menu_entry *offered[most_menu_entries]);

#endif
