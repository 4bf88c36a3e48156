// Names that no file has yet.
#ifndef PALPA_APP_FREE_NAME_H
#define PALPA_APP_FREE_NAME_H

#include <limits.h>
#include <stdbool.h>
#include <stdio.h>
#include <sys/stat.h>

typedef struct file_name {
    char text[PATH_MAX];
} file_name;

static inline bool name_is_taken(file_name name)
{
    struct stat status;
    return lstat(name.text, &status) == 0;
}

// The stem, the first number from `number` on that is free, and the ending.
static inline file_name free_name(const char *stem, unsigned number, const char *ending)
{
    file_name name;
    do
        (void)snprintf(name.text, sizeof name.text, "%.*s%u%.200s", PATH_MAX - 256, stem, number++,
                       ending);
    while (name_is_taken(name));
    return name;
}

#endif
