// Bad arguments to the adapters.
#include "faults/probe.h"
#include "faults/samples.h"
#include "openxr/fake_runtime.h"

#include <palpa/engine.h>
#include <palpa/openal.h>
#include <palpa/vhacd.h>
#ifdef HAS_JOLT
#include <palpa/jolt.h>
#endif
#ifdef HAS_BULLET
#include <palpa/bullet.h>
#endif

TEST(a_bad_engine_is_refused)
{
    probe_set_up((probe_setting){0});
    palpa_engine_desc desc;
    PROBE_INIT(desc, palpa_engine_desc_init(NEEDED(&desc), SIZE(desc)));
    palpa_engine *engine;
    PROBE_AND_UNDO(palpa_engine_destroy(engine),
                   palpa_engine_create(NULLABLE_INPUT(desc), NEEDED(&engine), CAUSE),
                   FIELD(desc.gravity));
    assert_ok(palpa_engine_create(&desc, &engine, NULL));
    PROBE_ANSWER(!palpa_engine_port(NEEDED(engine)));
    PROBE_VOID(palpa_engine_destroy(NEEDED(engine)));
    PROBE_TOLERANCE(*palpa_engine_name());
    probe_conclude();
}

TEST(a_bad_jolt_system_is_refused)
{
#ifdef HAS_JOLT
    probe_set_up((probe_setting){0});
    palpa_jolt_desc desc;
    PROBE_INIT(desc, palpa_jolt_desc_init(NEEDED(&desc), SIZE(desc)));
    palpa_jolt *jolt;
    PROBE_AND_UNDO(palpa_jolt_destroy(jolt),
                   palpa_jolt_create(NULLABLE_INPUT(desc), NEEDED(&jolt), CAUSE),
                   FIELD(desc.gravity), FIELD(desc.thread_count));
    assert_ok(palpa_jolt_create(&desc, &jolt, NULL));
    PROBE_ANSWER(!palpa_jolt_port(NEEDED(jolt)));
    PROBE_VOID(palpa_jolt_destroy(NEEDED(jolt)));
    probe_conclude();
#else
    skip();
#endif
}

TEST(a_bad_bullet_world_is_refused)
{
#ifdef HAS_BULLET
    probe_set_up((probe_setting){0});
    palpa_bullet_desc desc;
    PROBE_INIT(desc, palpa_bullet_desc_init(NEEDED(&desc), SIZE(desc)));
    palpa_bullet *bullet;
    PROBE_AND_UNDO(palpa_bullet_destroy(bullet),
                   palpa_bullet_create(NULLABLE_INPUT(desc), NEEDED(&bullet), CAUSE),
                   FIELD(desc.gravity));
    assert_ok(palpa_bullet_create(&desc, &bullet, NULL));
    PROBE_ANSWER(!palpa_bullet_port(NEEDED(bullet)));
    PROBE_VOID(palpa_bullet_destroy(NEEDED(bullet)));
    probe_conclude();
#else
    skip();
#endif
}

static void probe_sounds(palpa_audio *audio)
{
    PROBE(palpa_audio_set_group(NEEDED(audio), VALUE(PALPA_SOUND_GROUP_HANDS), VALUE(1.0F),
                                VALUE(1.0F), CAUSE));
    PROBE(palpa_audio_set_room(NEEDED(audio), VALUE(PALPA_ROOM_NONE), VALUE(0.1), CAUSE));
    palpa_sound_desc sound;
    PROBE_INIT(sound, palpa_sound_desc_init(NEEDED(&sound), SIZE(sound)));
    PROBE(palpa_audio_play(NEEDED(audio), INPUT(sound), CAUSE), FIELD(sound.sound),
          FIELD(sound.position), FIELD(sound.speed), FIELD(sound.pitch));
    palpa_event impact = {.size = sizeof impact, .kind = PALPA_EVENT_IMPACT, .speed = 1};
    palpa_timbre timbre = {PALPA_SOUND_WOOD, 1};
    PROBE(palpa_audio_play_event(NEEDED(audio), INPUT(impact), NULLABLE(&timbre), NULLABLE(&timbre),
                                 CAUSE),
          FIELD(impact.point), FIELD(impact.speed), FIELD(timbre.sound), FIELD(timbre.pitch));
    PROBE(palpa_audio_update(NEEDED(audio), VALUE(pose_identity), VALUE(0.01), CAUSE));
}

TEST(a_bad_sound_is_refused_and_the_good_ones_are_heard)
{
    probe_set_up((probe_setting){0});
    palpa_audio_desc desc;
    PROBE_INIT(desc, palpa_audio_desc_init(NEEDED(&desc), SIZE(desc)));
    desc.renders = true;
    palpa_audio *audio;
    // No desc at all would open the machine's sound device.
    PROBE(palpa_audio_create(SIZED(desc), NEEDED(&audio), CAUSE), FIELD(desc.voice_count));
    probe_sounds(audio);
    palpa_audio_state voices;
    PROBE(palpa_audio_get_state(NEEDED(audio), NEEDED(&voices), SIZE(voices), CAUSE));
    float samples[2048];
    PROBE(palpa_audio_render(NEEDED(audio), NEEDED(samples), COUNT_OF(samples) / 2, CAUSE));
    double energy = 0;
    for (size_t index = 0; index < COUNT_OF(samples); index++)
        energy += samples[index] * samples[index];
    assert_within(energy, 1e-6, 2048);
    palpa_warning warning;
    PROBE_VOID(palpa_audio_next_warning(NEEDED(audio), NEEDED(&warning), SIZE(warning)));
    PROBE_VOID(palpa_audio_destroy(NEEDED(audio)));
    probe_conclude();
}

static void probe_feeling(palpa_openxr *openxr)
{
    palpa_engine *engine;
    assert_ok(palpa_engine_create(NULL, &engine, NULL));
    palpa_world_desc desc;
    palpa_world_desc_init(&desc, sizeof desc);
    desc.port = palpa_engine_port(engine);
    palpa_world *world;
    assert_ok(palpa_world_create(&desc, &world, NULL));
    palpa_event impact = {
        .size = sizeof impact, .kind = PALPA_EVENT_IMPACT, .has_hand = true, .speed = 1};
    PROBE(palpa_openxr_feel(NEEDED(openxr), NEEDED(world), INPUT(impact), CAUSE),
          FIELD(impact.speed));
    palpa_world_destroy(world);
    palpa_engine_destroy(engine);
}

TEST(a_bad_call_does_not_reach_the_openxr_runtime)
{
    probe_set_up((probe_setting){0});
    palpa_openxr_desc desc;
    PROBE_INIT(desc, palpa_openxr_desc_init(NEEDED(&desc), SIZE(desc)));
    desc = fake_session();
    palpa_openxr *openxr;
    PROBE(palpa_openxr_create(INPUT(desc), NEEDED(&openxr), CAUSE), POINTER(desc.get_proc_address),
          POINTER(desc.instance), POINTER(desc.session));
    PROBE(palpa_openxr_update(NEEDED(openxr), NEEDED(HANDLE(XrSpace)), 1, VALUE(1.0), CAUSE));
    PROBE_ANSWER(!palpa_openxr_sample(NEEDED(openxr), VALUE(PALPA_LEFT)));
    palpa_openxr_hand hand;
    PROBE(
        palpa_openxr_get_hand(NEEDED(openxr), VALUE(PALPA_LEFT), NEEDED(&hand), SIZE(hand), CAUSE));
    PROBE(palpa_openxr_vibrate(NEEDED(openxr), VALUE(PALPA_LEFT), VALUE(1.0F), VALUE(0.1), CAUSE));
    probe_feeling(openxr);
    assert_int_equal(fake.buzz_counts[PALPA_LEFT], 2);
    palpa_warning warning;
    PROBE_VOID(palpa_openxr_next_warning(NEEDED(openxr), NEEDED(&warning), SIZE(warning)));
    PROBE_VOID(palpa_openxr_destroy(NEEDED(openxr)));
    probe_conclude();
}

TEST(only_a_mesh_is_decomposed)
{
    probe_set_up((probe_setting){0});
    palpa_shape *mesh;
    palpa_shape *parts;
    assert_ok(make_sample_shape(PALPA_SHAPE_MESH, NULL, &mesh, NULL));
    PROBE_AND_UNDO(palpa_shape_release(parts),
                   palpa_vhacd_decompose(NEEDED(mesh), NEEDED(&parts), CAUSE));
    assert_int_equal(palpa_shape_decompose(mesh, NULL, &parts, NULL), PALPA_ERROR_ARGUMENT);
    PROBE(palpa_shape_decompose(NEEDED(mesh), palpa_vhacd_decompose, NEEDED(&parts), CAUSE));
    palpa_shape *refused;
    assert_int_equal(palpa_vhacd_decompose(parts, &refused, NULL), PALPA_ERROR_ARGUMENT);
    palpa_shape_release(parts);
    palpa_shape_release(mesh);
    probe_conclude();
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_bad_engine_is_refused),
        cmocka_unit_test(only_a_mesh_is_decomposed),
        cmocka_unit_test(a_bad_jolt_system_is_refused),
        cmocka_unit_test(a_bad_bullet_world_is_refused),
        cmocka_unit_test(a_bad_sound_is_refused_and_the_good_ones_are_heard),
        cmocka_unit_test(a_bad_call_does_not_reach_the_openxr_runtime),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
