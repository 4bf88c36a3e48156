// What the palm menu offers. To add an entry, add a row in menu_entries.c.
#ifndef PALPA_WORKSHOP_MENU_ENTRIES_H
#define PALPA_WORKSHOP_MENU_ENTRIES_H

#include "workshop/crafts.h"
#include "workshop/studio.h"

typedef struct menu_choice {
    visitor *visitor; // its station is the one that the menu is open at
    palpa_side side;  // the hand that has not got the menu
    palpa_error *error;
    const struct menu_entry *entry;
} menu_choice;

typedef struct menu_entry {
    const char *label;
    bool (*is_offered)(const visitor *visitor); // null for always
    bool (*choose)(const menu_choice *choice);  // false ends the program; may be null
    visitor_request request;
    menu_page page, leads_to; // the one that it is on, and the one that it opens
    studio_command command;
    craft_command craft;
    bool is_drastic; // it takes a longer touch
} menu_entry;

enum {
    most_menu_entries = 56
};

// Those on offer now, from the top. Returns how many.
size_t menu_entries(const visitor *visitor, const menu_entry *offered[most_menu_entries]);

#endif
