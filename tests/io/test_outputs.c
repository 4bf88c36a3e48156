#include "io/media/video.h"
#include "io/recording/trace.h"
#include "io/scratch.h"

#include <gif_lib.h>
#include <jansson.h>

#include <unistd.h>

static void assert_holds(const char *name, const char *text)
{
    char *held = scratch_read(name, NULL);
    assert_string_equal(held, text);
    free(held);
}

static output_file *open_with(const char *name, const char *text)
{
    output_file *file;
    palpa_error error;
    assert_true(output_file_open(name, &file, &error));
    output_file_print(file, "%s", text);
    return file;
}

TEST(a_file_is_replaced_whole_or_not_at_all)
{
    palpa_error error;
    scratch_write("kept.txt", "old");
    output_file_abandon(open_with("kept.txt", "abandoned"));
    output_file *file = open_with("kept.txt", "new");
    assert_holds("kept.txt", "old");
    assert_true(output_file_finish(file, &error));
    assert_holds("kept.txt", "new");
    assert_int_equal(scratch_count("*.part"), 0);
}

TEST(a_link_is_written_through)
{
    palpa_error error;
    scratch_write("real.txt", "old");
    assert_int_equal(symlink("real.txt", "link.txt"), 0);
    assert_true(output_file_finish(open_with("link.txt", "new"), &error));
    assert_holds("real.txt", "new");
}

TEST(a_missing_folder_and_a_full_disk_are_reported)
{
    output_file *file;
    palpa_error error;
    assert_false(output_file_open("absent/a.txt", &file, &error));
    assert_contains(error.message, "absent/a.txt: cannot write: No such file");
    assert_false(output_file_finish(open_with("/dev/full", "text"), &error));
    assert_contains(error.message, "No space left");
}

TEST(a_trace_is_json_whatever_the_names_and_numbers)
{
    const char name[] = "a \"b\" \\ \n \xC3\xA9";
    const snapshot_body body = {
        .name = name,
        .state = {.motion = {pose_identity, {NAN, 0.1F, 0}, {0, half_turn_radians, 0}},
                  .held_by = 1}};
    const snapshot_event event = {.event = {.kind = PALPA_EVENT_RELEASE,
                                            .has_hand = true,
                                            .side = PALPA_RIGHT,
                                            .reason = PALPA_RELEASE_STRAINED},
                                  .body = name,
                                  .other_body = "cut \xE6\x89.red"};
    snapshot step = {
        .time = 0.5, .bodies = &body, .body_count = 1, .events = &event, .event_count = 1};
    step.hands[PALPA_RIGHT].seen = true;
    output_file *file = open_with("trace.jsonl", "");
    trace_write_step(file, &step);
    palpa_error error;
    assert_true(output_file_finish(file, &error));

    json_t *line = json_load_file("trace.jsonl", 0, NULL);
    json_t *written = json_object_get(json_object_get(line, "bodies"), name);
    assert_true(json_is_true(json_object_get(written, "held")));
    assert_true(json_is_null(json_array_get(json_object_get(written, "velocity"), 0)));
    assert_near(json_number_value(json_array_get(json_object_get(written, "angular_velocity"), 1)),
                180, 1e-3);
    json_t *hands = json_object_get(line, "hands");
    assert_int_equal(json_object_size(hands), 1);
    assert_int_equal(json_array_size(json_object_get(json_object_get(hands, "right"), "joints")),
                     PALPA_JOINT_COUNT);
    json_t *release = json_array_get(json_object_get(line, "events"), 0);
    assert_string_equal(json_string_value(json_object_get(release, "body")), name);
    assert_string_equal(json_string_value(json_object_get(release, "reason")), "strained");
    assert_string_equal(json_string_value(json_object_get(release, "other")), "cut .red");
    json_decref(line);
}

TEST(a_video_shows_each_frame_for_its_time_in_nearly_its_colours)
{
    enum {
        side = 64,
        area = side * side,
        frame_count = 3
    };
    static pixel pixels[area];
    video *video;
    palpa_error error;
    assert_true(video_open("clip.gif", side, side, &video, &error));
    for (int frame = 0; frame < frame_count; frame++) {
        for (int at = 0; at < area; at++)
            pixels[at] = (pixel){{(uint8_t)(at % side), (uint8_t)(at / side), 200}};
        // A dot appears in the second frame, and nothing changes in the third.
        pixels[side + 5].channels[0] = frame ? 255 : 5;
        assert_true(video_add_frame(video, (picture){side, side, pixels}, 1.0 / 3, &error));
    }
    assert_true(video_finish(video, &error));

    GifFileType *gif = DGifOpenFileName("clip.gif", NULL);
    assert_int_equal(DGifSlurp(gif), GIF_OK);
    assert_int_equal(gif->ImageCount, frame_count);
    GifColorType shown[area] = {{0}};
    int hundredths = 0;
    for (int frame = 0; frame < frame_count; frame++) {
        GraphicsControlBlock control;
        DGifSavedExtensionToGCB(gif, frame, &control);
        hundredths += control.DelayTime;
        const GifImageDesc *part = &gif->SavedImages[frame].ImageDesc;
        for (int at = 0; at < part->Width * part->Height; at++) {
            int number = gif->SavedImages[frame].RasterBits[at];
            if (number != control.TransparentColor)
                shown[(part->Top + at / part->Width) * side + part->Left + at % part->Width] =
                    part->ColorMap->Colors[number];
        }
    }
    assert_int_equal(hundredths, 100);
    for (int at = 0; at < area; at++)
        assert_in_range(abs(shown[at].Red - pixels[at].channels[0]) +
                            abs(shown[at].Green - pixels[at].channels[1]),
                        0, 6);
    DGifCloseFile(gif, NULL);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_file_is_replaced_whole_or_not_at_all),
        cmocka_unit_test(a_link_is_written_through),
        cmocka_unit_test(a_missing_folder_and_a_full_disk_are_reported),
        cmocka_unit_test(a_trace_is_json_whatever_the_names_and_numbers),
        cmocka_unit_test(a_video_shows_each_frame_for_its_time_in_nearly_its_colours),
    };
    return cmocka_run_group_tests(tests, scratch_enter, scratch_leave);
}
