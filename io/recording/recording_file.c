// A recording's file, which the kit reads.
#include "common/failure.h"
#include "io/file/text_file.h"
#include "io/recording/recording.h"
#include "workshop/model/limits.h"

#include <glib.h>
#include <palpa/kit.h>
#include <stdlib.h>
#include <string.h>

static size_t last_line_of(const char *text)
{
    size_t line = 1;
    for (; *text; text++)
        line += text[0] == '\n' && text[1];
    return line;
}

// Returns how many samples there are.
static size_t copy_tracks(const palpa_recording *from, recording *into)
{
    size_t total = 0;
    into->player_count = palpa_recording_track_count(from) / PALPA_SIDE_COUNT - 1;
    into->players = g_new0(recording_player, into->player_count);
    palpa_track track;
    for (uint32_t index = 0;
         palpa_recording_get_track(from, index, &track, sizeof track, NULL) == PALPA_OK; index++) {
        recording_player *player =
            index < PALPA_SIDE_COUNT ? NULL : &into->players[index / PALPA_SIDE_COUNT - 1];
        if (player && !player->name)
            player->name = g_strdup(track.player);
        (player ? player->hands : into->hands)[track.side] = (recording_track){
            g_memdup2(track.samples, track.count * sizeof *track.samples),
            g_memdup2(track.lines, track.count * sizeof *track.lines), track.count};
        into->has_player_column = track.has_player_column;
        total += track.count;
    }
    return total;
}

bool recording_read(const char *path, recording *read, palpa_error *error)
{
    *read = (recording){0};
    char *text;
    if (!text_file_read_up_to(path, most_recording_megabytes, &text, error))
        return false;
    palpa_recording *whole;
    palpa_result result = palpa_recording_create(text, strlen(text), &whole, error);
    size_t last_line = last_line_of(text);
    free(text);
    if (result != PALPA_OK)
        return FAILURE(error, "%s:%s", path,
                       error->message +
                           (g_str_has_prefix(error->message, "line ") ? strlen("line ") : 0));
    size_t sample_count = copy_tracks(whole, read);
    palpa_recording_destroy(whole);
    if (!sample_count)
        recording_free(read);
    return sample_count ||
           FAILURE(error, "%s:%zu: expected rows of samples after the header", path, last_line);
}

void recording_free(recording *recording)
{
    for (size_t index = 0; index < recording_hand_count(recording); index++) {
        const recording_track *track = recording_hand_at(recording, index).track;
        g_free(track->samples);
        g_free(track->lines);
    }
    for (size_t index = 0; index < recording->player_count; index++)
        g_free(recording->players[index].name);
    g_free(recording->players);
    *recording = (struct recording){0};
}

recorded_hand recording_hand_at(const recording *recording, size_t index)
{
    palpa_side side = (palpa_side)(index % PALPA_SIDE_COUNT);
    if (index < PALPA_SIDE_COUNT)
        return (recorded_hand){"", side, &recording->hands[side]};
    const recording_player *player = &recording->players[index / PALPA_SIDE_COUNT - 1];
    return (recorded_hand){player->name, side, &player->hands[side]};
}
