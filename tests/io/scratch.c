#include "io/scratch.h"

#include <zlib.h>

#include <glob.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static char folder[PATH_MAX];

int scratch_enter(void **state)
{
    (void)state;
    const char *parent = getenv("TMPDIR");
    (void)snprintf(folder, sizeof folder, "%s/palpa-test-XXXXXX", parent ? parent : "/tmp");
    return mkdtemp(folder) ? chdir(folder) : -1;
}

int scratch_leave(void **state)
{
    (void)state;
    if (chdir(folder) != 0)
        return -1;
    const char *patterns[] = {"*/*/*/*", "*/*/*", "*/*", "*"};
    for (size_t depth = 0; depth < COUNT_OF(patterns); depth++) {
        glob_t found = {0};
        glob(patterns[depth], 0, NULL, &found);
        for (size_t index = 0; index < found.gl_pathc; index++)
            (void)remove(found.gl_pathv[index]);
        globfree(&found);
    }
    return chdir("/") || rmdir(folder);
}

void scratch_write_bytes(const char *name, const void *bytes, size_t count)
{
    gzFile file = gzopen(name, strstr(name, ".gz") ? "wb" : "wbT");
    assert_non_null(file);
    assert_int_equal(gzfwrite(bytes, 1, count, file), count);
    assert_int_equal(gzclose(file), Z_OK);
}

void scratch_write(const char *name, const char *text)
{
    scratch_write_bytes(name, text, strlen(text));
}

char *scratch_read(const char *name, size_t *size)
{
    struct stat about;
    assert_int_equal(stat(name, &about), 0);
    size_t count = (size_t)about.st_size;
    char *bytes = calloc(count + 1, 1);
    FILE *file = fopen(name, "rb");
    assert_non_null(file);
    assert_int_equal(fread(bytes, 1, count, file), count);
    (void)fclose(file);
    if (size)
        *size = count;
    return bytes;
}

bool scratch_has(const char *name)
{
    return access(name, F_OK) == 0;
}

bool scratch_files_match(const char *a, const char *b)
{
    size_t sizes[2];
    char *first = scratch_read(a, &sizes[0]);
    char *second = scratch_read(b, &sizes[1]);
    bool match = sizes[0] == sizes[1] && memcmp(first, second, sizes[0]) == 0;
    free(first);
    free(second);
    return match;
}

size_t scratch_count(const char *pattern)
{
    glob_t found = {0};
    glob(pattern, 0, NULL, &found);
    size_t count = found.gl_pathc;
    globfree(&found);
    return count;
}
