// Names that no file has yet.
#ifndef PALPA_APP_PLAY_FREE_NAME_H
#define PALPA_APP_PLAY_FREE_NAME_H

#include <limits.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

typedef struct file_name {
    char text[PATH_MAX];
} file_name;

static inline bool name_is_taken(file_name name)
{
    struct stat status;
    return lstat(name.text, &status) == 0;
}

// Where a file that the user has not named goes: in the current folder, or at home if that cannot
// be written.
static inline file_name in_writable_folder(const char *name)
{
    const char *home = access(".", W_OK) == 0 ? NULL : getenv("HOME");
    file_name path;
    (void)snprintf(path.text, sizeof path.text, "%s%s%s", home ? home : "", home ? "/" : "", name);
    return path;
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
