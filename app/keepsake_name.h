// Names for files in the current folder, which no file has yet.
#ifndef PALPA_APP_KEEPSAKE_NAME_H
#define PALPA_APP_KEEPSAKE_NAME_H

#include <stdio.h>
#include <unistd.h>

typedef struct keepsake_name {
    char text[48];
} keepsake_name;

// "STEM-N.ENDING", with the first free number.
static inline keepsake_name keepsake_free_name(const char *stem, const char *ending)
{
    keepsake_name name;
    unsigned number = 0;
    do
        (void)snprintf(name.text, sizeof name.text, "%s-%u.%s", stem, ++number, ending);
    while (access(name.text, F_OK) == 0);
    return name;
}

#endif
