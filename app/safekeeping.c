#include "app/safekeeping.h"

#include "app/command.h"
#include "io/failure.h"
#include "io/output_file.h"

#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

static const double autosave_gap_seconds = 10;

const char *safekeeping_path(const safekeeping *keeping)
{
    return keeping->named_path ? keeping->named_path : keeping->free_path.text;
}

bool safekeeping_open(safekeeping *keeping, studio *studio, palpa_error *error)
{
    const char *path = keeping->named_path;
    *keeping = (safekeeping){.named_path = path};
    if (!path)
        return true;
    if (!studio)
        return FAILURE(error, "--sculpture: the scene has no studio");
    if (access(path, F_OK) != 0 && errno == ENOENT) {
        // Better to learn of a missing folder now than after an evening's work.
        output_file *trial;
        bool can_write = output_file_open(path, &trial, error);
        output_file_abandon(trial);
        keeping->is_unsaved = can_write;
        return can_write;
    }
    sculpture read;
    bool done = sculpture_read(path, &read, error) &&
                (studio_open(studio, read.bytes, read.size, error) ||
                 FAILURE(error, "%s: %s; the file is left as it is", path, error->message));
    free(read.bytes);
    return done;
}

static void *write_sculpture(void *context)
{
    safekeeping *keeping = context;
    keeping->is_unsaved =
        !sculpture_write(&keeping->being_written, safekeeping_path(keeping), &keeping->error);
    atomic_store(&keeping->is_finished, true);
    return NULL;
}

static bool end_writing(safekeeping *keeping, palpa_error *error)
{
    if (keeping->is_writing)
        pthread_join(keeping->writer, NULL);
    keeping->is_writing = false;
    bool was_tried = keeping->being_written.bytes != NULL;
    free(keeping->being_written.bytes);
    keeping->being_written.bytes = NULL;
    if (was_tried && keeping->is_unsaved)
        return FAILURE(error, "%s", keeping->error.message);
    if (was_tried && !keeping->has_written && !keeping->named_path)
        report_news("the sculpture is kept in %s; open it again with --sculpture",
                    safekeeping_path(keeping));
    keeping->has_written |= was_tried;
    return true;
}

// Only the undo history would have the work that a reset removed, and that ends with the program.
static bool keep_old_file(const char *path, palpa_error *error)
{
    char old[PATH_MAX];
    unsigned number = 0;
    do
        (void)snprintf(old, sizeof old, "%.*s.%u.old", PATH_MAX - 32, path, ++number);
    while (access(old, F_OK) == 0);
    return link(path, old) == 0 || errno == ENOENT || rename(path, old) == 0 ||
           FAILURE(error, "%s: cannot keep it as %s: %s", path, old, strerror(errno));
}

static bool begin_writing(safekeeping *keeping, const studio *studio, palpa_error *error)
{
    if (!keeping->has_written)
        keeping->free_path = keepsake_free_name("palpa-sculpture", "palpa");
    if (keeping->saved_clear_count != studio->clear_count &&
        !keep_old_file(safekeeping_path(keeping), error))
        return false;
    keeping->saved_clear_count = studio->clear_count;
    if (!sculpture_of(studio->material, &keeping->being_written, error))
        return false;
    keeping->saved_revision = studio->revision;
    atomic_store(&keeping->is_finished, false);
    keeping->is_writing = pthread_create(&keeping->writer, NULL, write_sculpture, keeping) == 0;
    if (!keeping->is_writing)
        write_sculpture(keeping);
    return true;
}

static bool is_due(const safekeeping *keeping, const studio *studio)
{
    return keeping->is_unsaved || keeping->saved_revision != studio->revision;
}

bool safekeeping_tend(safekeeping *keeping, studio *studio, double time, palpa_error *error)
{
    if (!studio || (keeping->is_writing && !atomic_load(&keeping->is_finished)))
        return true;
    if (!end_writing(keeping, error))
        return false;
    if (time < keeping->next_time || !is_due(keeping, studio))
        return true;
    keeping->next_time = time + autosave_gap_seconds;
    return begin_writing(keeping, studio, error);
}

bool safekeeping_save(safekeeping *keeping, studio *studio, palpa_error *error)
{
    // This save stands in for an earlier one that failed.
    (void)end_writing(keeping, error);
    studio_end_stroke(studio);
    return begin_writing(keeping, studio, error) && end_writing(keeping, error);
}

bool safekeeping_close(safekeeping *keeping, studio *studio, palpa_error *error)
{
    if (!studio)
        return true;
    (void)end_writing(keeping, error);
    studio_end_stroke(studio);
    if (!is_due(keeping, studio) || safekeeping_save(keeping, studio, error))
        return true;
    safekeeping rescue = {.has_written = true,
                          .free_path = keepsake_free_name("palpa-sculpture", "palpa")};
    palpa_error ignored;
    if (safekeeping_save(&rescue, studio, &ignored))
        failure_describe(error, "%s; saved as %s instead", error->message, rescue.free_path.text);
    return false;
}
