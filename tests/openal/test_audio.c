#include "openal/listening.h"

#include <palpa/openal.h>

enum {
    block_frames = 480,
    most_frames = 5 * PALPA_AUDIO_RATE,
};
static const double block_seconds = (double)block_frames / PALPA_AUDIO_RATE;
static const vec3 ahead = {0, 0, -0.6F};
static float frames[most_frames][2];

static palpa_audio *open_in(palpa_room room)
{
    palpa_audio_desc desc;
    palpa_audio_desc_init(&desc, sizeof desc);
    desc.renders = true;
    palpa_audio *audio;
    assert_ok(palpa_audio_create(&desc, &audio, NULL));
    assert_ok(palpa_audio_set_room(audio, room, 0, NULL));
    return audio;
}

// Valid until the next call.
static clip listen(palpa_audio *audio, double seconds)
{
    clip heard = {frames, 0};
    for (; (double)heard.count < seconds * PALPA_AUDIO_RATE; heard.count += block_frames) {
        assert_ok(palpa_audio_update(audio, pose_identity, block_seconds, NULL));
        assert_ok(palpa_audio_render(audio, frames[heard.count], block_frames, NULL));
    }
    return heard;
}

static void strike(palpa_audio *audio, palpa_sound sound, vec3 point, float speed)
{
    const palpa_event event = {
        .size = sizeof event, .kind = PALPA_EVENT_IMPACT, .point = point, .speed = speed};
    const palpa_timbre timbre = {sound, 1};
    assert_ok(palpa_audio_play_event(audio, &event, &timbre, &timbre, NULL));
}

static palpa_audio_state state_of(const palpa_audio *audio)
{
    palpa_audio_state state;
    assert_ok(palpa_audio_get_state(audio, &state, sizeof state, NULL));
    return state;
}

TEST(an_impact_at_one_side_is_louder_and_earlier_in_that_ear)
{
    palpa_audio *audio = open_in(PALPA_ROOM_WORKSHOP);
    assert_true(state_of(audio).has_hrtf);
    double least_louder = INFINITY;
    double least_earlier = INFINITY;
    for (palpa_sound sound = PALPA_SOUND_KNOCK; sound <= PALPA_SOUND_PAT; sound++)
        for (palpa_side side = 0; side < PALPA_SIDE_COUNT; side++) {
            strike(audio, sound, vec3_make(side == PALPA_LEFT ? -1 : 1, 0, 0), 2);
            clip heard = clip_part(listen(audio, 1), 0, 0.3);
            least_louder = fmin(least_louder, clip_louder_decibels(heard, side));
            least_earlier = fmin(least_earlier, clip_earlier_milliseconds(heard, side));
        }
    assert_at_least(least_louder, 6);
    assert_at_least(least_earlier, 0.4);
    palpa_audio_destroy(audio);
}

static double ring_seconds(palpa_room room)
{
    palpa_audio *audio = open_in(room);
    strike(audio, PALPA_SOUND_WOOD, ahead, 2);
    double seconds = clip_ring_seconds(listen(audio, 5));
    palpa_audio_destroy(audio);
    return seconds;
}

TEST(the_temple_rings_at_least_twice_as_long_as_the_workshop)
{
    double workshop_seconds = ring_seconds(PALPA_ROOM_WORKSHOP);
    assert_at_least(workshop_seconds, 2 * ring_seconds(PALPA_ROOM_NONE));
    assert_at_least(ring_seconds(PALPA_ROOM_TEMPLE), 2 * workshop_seconds);
}

TEST(a_hundred_impacts_at_once_share_the_voices_and_do_not_clip)
{
    random_source random = {3};
    double highest_peak = 0;
    for (palpa_sound sound = PALPA_SOUND_KNOCK; sound <= PALPA_SOUND_PAT; sound++) {
        palpa_audio *audio = open_in(PALPA_ROOM_TEMPLE);
        for (int impact = 0; impact < 100; impact++)
            strike(audio, sound,
                   vec3_add(vec3_make(-0.4F, 0, 0), random_normal_vec3(&random, 0.25F)), 10);
        assert_int_equal(state_of(audio).busy_voices, 32);
        highest_peak = fmax(highest_peak, clip_peak(listen(audio, 1)));
        assert_int_equal(state_of(audio).busy_voices, 0);
        palpa_audio_destroy(audio);
    }
    assert_within(highest_peak, 0.2, 0.9);
}

static double decibels_of(palpa_audio *audio, palpa_sound sound, vec3 point, float speed)
{
    const palpa_sound_desc desc = {sizeof desc, sound, point, speed, 1, 0};
    assert_ok(palpa_audio_play(audio, &desc, NULL));
    clip heard = listen(audio, 1.1);
    assert_true(clip_peak(heard) < 0.95);
    return clip_decibels(heard);
}

TEST(every_sound_is_heard_and_speed_distance_and_the_groups_volume_set_how_loud)
{
    palpa_audio *audio = open_in(PALPA_ROOM_NONE);
    for (palpa_sound sound = PALPA_SOUND_KNOCK; sound <= PALPA_SOUND_HISS; sound++)
        assert_at_least(decibels_of(audio, sound, vec3_make(0.3F, 0, -0.1F), 50), -15);
    double wood = decibels_of(audio, PALPA_SOUND_WOOD, ahead, 1);
    assert_near(decibels_of(audio, PALPA_SOUND_WOOD, ahead, 2) - wood, 6, 1.5);
    assert_near(decibels_of(audio, PALPA_SOUND_WOOD, vec3_scale(ahead, 4), 1) - wood, -12, 1.5);
    double clay = decibels_of(audio, PALPA_SOUND_CLAY, ahead, 1);
    assert_ok(palpa_audio_set_group(audio, PALPA_SOUND_GROUP_IMPACTS, 0.1F, 1, NULL));
    assert_near(decibels_of(audio, PALPA_SOUND_WOOD, ahead, 1) - wood, -20, 1.5);
    assert_near(decibels_of(audio, PALPA_SOUND_CLAY, ahead, 1) - clay, 0, 1.5);
    palpa_audio_destroy(audio);
}

static clip tail_of_a_knock(palpa_audio *audio, vec3 point)
{
    strike(audio, PALPA_SOUND_KNOCK, point, 2);
    return clip_part(listen(audio, 0.6), 0.15, 0.6);
}

TEST(the_reverb_has_no_direction_and_a_group_can_keep_out_of_it)
{
    double leans[2], levels[2];
    for (int side = 0; side < 2; side++) {
        palpa_audio *audio = open_in(PALPA_ROOM_TEMPLE);
        clip tail = tail_of_a_knock(audio, vec3_make(side ? 1 : -1, 0, 0));
        leans[side] = clip_louder_decibels(tail, PALPA_LEFT);
        levels[side] = clip_decibels(tail);
        palpa_audio_destroy(audio);
    }
    assert_near(leans[0], leans[1], 0.01);
    assert_near(leans[0], 0, 2);
    palpa_audio *audio = open_in(PALPA_ROOM_TEMPLE);
    assert_ok(palpa_audio_set_group(audio, PALPA_SOUND_GROUP_IMPACTS, 1, 0, NULL));
    assert_at_most(clip_decibels(tail_of_a_knock(audio, vec3_unit_x)), levels[0] - 40);
    palpa_audio_destroy(audio);
}

TEST(one_room_fades_into_the_next)
{
    const double starts[] = {0, 0.45, 1.1};
    double levels[2][COUNT_OF(starts)];
    for (int leaves = 0; leaves < 2; leaves++) {
        palpa_audio *audio = open_in(PALPA_ROOM_TEMPLE);
        tail_of_a_knock(audio, ahead);
        assert_ok(
            palpa_audio_set_room(audio, leaves ? PALPA_ROOM_WORKSHOP : PALPA_ROOM_TEMPLE, 1, NULL));
        clip heard = listen(audio, 1.3);
        for (size_t index = 0; index < COUNT_OF(starts); index++)
            levels[leaves][index] =
                clip_decibels(clip_part(heard, starts[index], starts[index] + 0.1));
        palpa_audio_destroy(audio);
    }
    assert_near(levels[1][0] - levels[0][0], 0, 0.5);
    assert_near(levels[1][1] - levels[0][1], -3, 0.7);
    assert_at_most(levels[1][2] - levels[0][2], -40);
}

TEST(a_sustained_sound_lasts_while_it_is_renewed)
{
    palpa_audio *audio = open_in(PALPA_ROOM_NONE);
    const palpa_sound_desc swish = {sizeof swish, PALPA_SOUND_SWISH, ahead, 20, 1, 7};
    for (int block = 0; block < 150; block++) {
        assert_ok(palpa_audio_play(audio, &swish, NULL));
        assert_true(clip_peak(listen(audio, block_seconds)) > 0.01);
    }
    assert_int_equal(state_of(audio).busy_voices, 1);
    assert_at_most(clip_peak(clip_part(listen(audio, 0.5), 0.3, 0.5)), 1e-4);
    assert_int_equal(state_of(audio).busy_voices, 0);
    palpa_audio_destroy(audio);
}

TEST(clay_is_heard_as_it_is_kneaded_and_a_hover_is_not)
{
    palpa_audio *audio = open_in(PALPA_ROOM_NONE);
    palpa_event event = {
        .size = sizeof event, .kind = PALPA_EVENT_HOVER, .point = ahead, .speed = 0.1F};
    assert_ok(palpa_audio_play_event(audio, &event, NULL, NULL, NULL));
    assert_at_most(clip_peak(listen(audio, 0.2)), 0);
    event.kind = PALPA_EVENT_KNEAD;
    assert_ok(palpa_audio_play_event(audio, &event, NULL, NULL, NULL));
    assert_at_least(clip_peak(listen(audio, 0.2)), 0.01);
    palpa_audio_destroy(audio);
}

static clip hear(palpa_audio *audio, palpa_event event)
{
    event.size = sizeof event;
    event.point = ahead;
    assert_ok(palpa_audio_play_event(audio, &event, NULL, NULL, NULL));
    return listen(audio, 1.2);
}

static clip hear_blow(palpa_audio *audio, palpa_substance_kind substance, float celsius)
{
    return hear(audio, (palpa_event){.kind = PALPA_EVENT_THUD,
                                     .substance = substance,
                                     .temperature = celsius,
                                     .speed = 3});
}

// The frequency of the tone whose slope is as steep for its loudness.
static double brightness_hertz(clip heard)
{
    double levels = 0;
    double slopes = 0;
    for (size_t frame = 1; frame < heard.count; frame++) {
        levels += pow(heard.frames[frame][PALPA_LEFT], 2);
        slopes += pow(heard.frames[frame][PALPA_LEFT] - heard.frames[frame - 1][PALPA_LEFT], 2);
    }
    return asin(sqrt(slopes / levels) / 2) * PALPA_AUDIO_RATE / half_turn_radians;
}

static double decibels_lost_in_a_fifth_of_a_second(clip heard)
{
    return clip_decibels(clip_part(heard, 0, 0.1)) - clip_decibels(clip_part(heard, 0.2, 0.3));
}

TEST(cold_steel_rings_hot_steel_thuds_and_wood_knocks)
{
    palpa_audio *audio = open_in(PALPA_ROOM_NONE);
    clip heard = hear_blow(audio, PALPA_METAL, 20);
    double cold_hertz = brightness_hertz(heard);
    assert_at_most(decibels_lost_in_a_fifth_of_a_second(heard), 12);
    heard = hear_blow(audio, PALPA_METAL, 1100);
    double hot_hertz = brightness_hertz(heard);
    assert_at_least(clip_peak(heard), 0.05);
    assert_at_least(decibels_lost_in_a_fifth_of_a_second(heard), 40);
    assert_at_least(cold_hertz / hot_hertz, 2);
    assert_within(decibels_lost_in_a_fifth_of_a_second(hear_blow(audio, PALPA_METAL, 750)), 8, 30);
    heard = hear_blow(audio, PALPA_WOOD, 20);
    double wood_decibels = clip_decibels(heard);
    assert_at_least(decibels_lost_in_a_fifth_of_a_second(heard), 40);
    assert_at_least(wood_decibels - clip_decibels(hear_blow(audio, PALPA_CLAY, 20)), 3);
    palpa_audio_destroy(audio);
}

TEST(a_chisel_pares_a_crack_splits_and_a_quench_hisses_by_its_watts)
{
    palpa_audio *audio = open_in(PALPA_ROOM_NONE);
    palpa_event event = {.kind = PALPA_EVENT_KNEAD, .speed = 0.15F};
    double clay_hertz = brightness_hertz(hear(audio, event));
    event.substance = PALPA_WOOD;
    clip heard = hear(audio, event);
    double paring_peak = clip_peak(heard);
    assert_at_least(brightness_hertz(heard) / clay_hertz, 1.3);
    event = (palpa_event){.kind = PALPA_EVENT_SPLIT, .substance = PALPA_WOOD, .speed = 5};
    assert_at_least(clip_peak(hear(audio, event)) / paring_peak, 2);
    event = (palpa_event){.kind = PALPA_EVENT_HISS, .substance = PALPA_METAL, .value = 200};
    double faint = clip_decibels(hear(audio, event));
    event.value *= 10;
    heard = hear(audio, event);
    assert_near(clip_decibels(heard) - faint, 10, 1.5);
    assert_at_least(brightness_hertz(heard), 5000);
    palpa_audio_destroy(audio);
}

TEST(no_device_is_no_error_but_bad_input_is)
{
    palpa_audio_desc desc;
    palpa_audio_desc_init(&desc, sizeof desc);
    desc.device = "no such device";
    palpa_audio *audio;
    assert_ok(palpa_audio_create(&desc, &audio, NULL));
    assert_true(state_of(audio).silent);
    strike(audio, PALPA_SOUND_WOOD, ahead, 1);
    assert_ok(palpa_audio_set_room(audio, PALPA_ROOM_TEMPLE, 1, NULL));
    assert_ok(palpa_audio_update(audio, pose_identity, 0.01, NULL));

    palpa_error error;
    palpa_sound_desc sound = {sizeof sound, PALPA_SOUND_WOOD, ahead, 1, 9, 0};
    assert_int_equal(palpa_audio_play(audio, &sound, &error), PALPA_ERROR_ARGUMENT);
    assert_contains(error.message, "pitch must be from 0.25 to 4, got 9");
    assert_int_equal(palpa_audio_set_group(audio, PALPA_SOUND_GROUP_ROPES, NAN, 1, NULL),
                     PALPA_ERROR_ARGUMENT);
    assert_int_equal(palpa_audio_render(audio, frames[0], 1, NULL), PALPA_ERROR_STATE);
    palpa_audio_destroy(audio);
    desc.voice_count = 0;
    assert_int_equal(palpa_audio_create(&desc, &audio, &error), PALPA_ERROR_ARGUMENT);
    assert_contains(error.message, "voice_count");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_impact_at_one_side_is_louder_and_earlier_in_that_ear),
        cmocka_unit_test(the_temple_rings_at_least_twice_as_long_as_the_workshop),
        cmocka_unit_test(a_hundred_impacts_at_once_share_the_voices_and_do_not_clip),
        cmocka_unit_test(
            every_sound_is_heard_and_speed_distance_and_the_groups_volume_set_how_loud),
        cmocka_unit_test(the_reverb_has_no_direction_and_a_group_can_keep_out_of_it),
        cmocka_unit_test(one_room_fades_into_the_next),
        cmocka_unit_test(a_sustained_sound_lasts_while_it_is_renewed),
        cmocka_unit_test(clay_is_heard_as_it_is_kneaded_and_a_hover_is_not),
        cmocka_unit_test(cold_steel_rings_hot_steel_thuds_and_wood_knocks),
        cmocka_unit_test(a_chisel_pares_a_crack_splits_and_a_quench_hisses_by_its_watts),
        cmocka_unit_test(no_device_is_no_error_but_bad_input_is),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
