// --audio, from scenes, through the real program.
#include "app/process.h"
#include "openal/listening.h"

#include <stdlib.h>
#include <string.h>

enum {
    header_bytes = 44,
    most_frames = 5 * 48000
};
static const char whip[] = SCENE_FOLDER "/whip.json";
static float frames[most_frames][2];

// Valid until the next call.
static clip read_wave(const char *name, size_t frame_count)
{
    size_t size;
    char *bytes = scratch_read(name, &size);
    assert_int_equal(size, header_bytes + 4 * frame_count);
    assert_memory_equal(bytes + 8, "WAVEfmt \x10\0\0\0\1\0\2\0\x80\xBB\0\0\0\xEE\2\0\4\0\x10\0data",
                        32);
    const uint8_t *sample = (const uint8_t *)bytes + header_bytes;
    for (size_t index = 0; index < 2 * frame_count; index++, sample += 2)
        frames[index / 2][index % 2] = (float)(int16_t)(sample[0] | sample[1] << 8) / 32767;
    free(bytes);
    return (clip){frames, frame_count};
}

// Blocks fall 20 cm onto a floor, in rows of ten from `x`, level with a camera that looks along -Z.
static clip hear_blocks_fall(const char *room, double x, int count)
{
    FILE *scene = fopen("fall.json", "w");
    (void)fprintf(scene,
                  "{\"version\": 1, \"room\": \"%s\", \"camera\": {\"position\": [0, 0, 0], "
                  "\"target\": [0, 0, -1]}, \"bodies\": ["
                  "{\"name\": \"floor\", \"type\": \"static\", \"shape\": {\"box\": [9, 0.1, 9]}, "
                  "\"position\": [0, -0.05, 0]}",
                  room);
    for (int index = 0; index < count; index++) {
        int row = index / 10;
        (void)fprintf(scene,
                      ", {\"name\": \"%d\", \"shape\": {\"box\": [0.05, 0.05, 0.05]}, "
                      "\"position\": [%g, 0.225, %g]}",
                      index, x + 0.13 * (index % 10), -0.13 * row);
    }
    (void)fputs("]}", scene);
    assert_int_equal(fclose(scene), 0);
    expect_run(PALPA("run", "fall.json", "--seconds=5", "--audio=fall.wav"), 0, "");
    return read_wave("fall.wav", most_frames);
}

TEST(a_block_that_lands_at_one_side_is_heard_there_when_it_lands)
{
    for (palpa_side side = 0; side < PALPA_SIDE_COUNT; side++) {
        clip heard = hear_blocks_fall("workshop", side == PALPA_LEFT ? -1 : 1, 1);
        assert_at_most(clip_peak(clip_part(heard, 0, 0.18)), 0);
        assert_at_least(clip_peak(clip_part(heard, 0.18, 0.22)), 0.05);
        assert_at_least(clip_louder_decibels(heard, side), 6);
        assert_at_least(clip_earlier_milliseconds(clip_part(heard, 0, 1), side), 0.4);
    }
}

TEST(the_scenes_room_sets_how_long_it_rings)
{
    double workshop_seconds = clip_ring_seconds(hear_blocks_fall("workshop", 0.5, 1));
    assert_at_least(workshop_seconds, 0.2);
    assert_at_least(clip_ring_seconds(hear_blocks_fall("temple", 0.5, 1)), 2 * workshop_seconds);
}

TEST(a_hundred_blocks_that_land_at_once_are_louder_than_one_and_do_not_clip)
{
    double one = clip_decibels(hear_blocks_fall("temple", -0.6, 1));
    clip crowd = hear_blocks_fall("temple", -0.6, 100);
    assert_at_least(clip_decibels(crowd) - one, 3);
    assert_at_most(clip_peak(crowd), 0.9);
}

TEST(a_lash_swishes)
{
    const char lash[] = SCENE_FOLDER "/hands/lash.csv";
    expect_run(PALPA("run", whip, "--hands", lash, "--seconds=2", "--audio=lash.wav"), 0, "");
    clip heard = read_wave("lash.wav", 96000);
    assert_at_least(
        clip_decibels(clip_part(heard, 0.9, 1.1)) - clip_decibels(clip_part(heard, 1.8, 2)), 20);
}

TEST(a_run_too_long_for_the_format_is_refused)
{
    expect_run(PALPA("run", whip, "--seconds=30000", "--audio=long.wav"), 1,
               "a WAV file holds at most");
    assert_int_equal(scratch_count("long*"), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_block_that_lands_at_one_side_is_heard_there_when_it_lands),
        cmocka_unit_test(the_scenes_room_sets_how_long_it_rings),
        cmocka_unit_test(a_hundred_blocks_that_land_at_once_are_louder_than_one_and_do_not_clip),
        cmocka_unit_test(a_lash_swishes),
        cmocka_unit_test(a_run_too_long_for_the_format_is_refused),
    };
    return cmocka_run_group_tests(tests, scratch_enter, scratch_leave);
}
