// The real program on a real runtime, as one visit: each test goes on from the one before. It
// follows the program's trace and waits in simulated time, so the machine's speed does not matter.
#include "app/watching.h"
#include "headset/monado.h"
#include "io/recording/recording.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const double patience_seconds = 3;
static const char block[] = "red block";

static monado runtime;
static remote_hand *const hand = &runtime.remote.hands[PALPA_RIGHT];
static process program;
static bool has_failed;

// Each test clears the mark as its last act.
static void begin(void)
{
    if (has_failed)
        skip();
    has_failed = true;
}

static quat rotation_of(const json_t *array)
{
    vec3 axis = vector_of(array);
    return quat_make(axis.x, axis.y, axis.z, (float)json_number_value(json_array_get(array, 3)));
}

static palpa_pose palm(void)
{
    return pose_make(
        vector_of(json_array_get(traced("hands", "right", "joints"), PALPA_JOINT_PALM)),
        rotation_of(json_array_get(traced("hands", "right", "rotations"), PALPA_JOINT_PALM)));
}

static vec3 block_position(void)
{
    return vector_of(traced("bodies", block, "position"));
}

static bool is_held(void)
{
    return json_is_true(traced("bodies", block, "held"));
}

static bool is_lost(void)
{
    return json_is_true(traced("hands", "right", "lost"));
}

static bool log_has(const char *name, const char *words)
{
    char *text = scratch_has(name) ? scratch_read(name, NULL) : NULL;
    bool has = text && strstr(text, words);
    free(text);
    return has;
}

static void pass(double seconds)
{
    monado_send(&runtime);
    double end = trace_time() + seconds;
    WAIT_UNTIL(trace_time() >= end);
}

// A curl below 0 leaves the fingers alone.
static void glide(vec3 travel, float curl, double seconds)
{
    const remote_hand from = *hand;
    double start = trace_time();
    for (float share = 0; share < 1;) {
        share = (float)fmin((trace_time() - start) / seconds, 1);
        hand->position = vec3_add_scaled(from.position, travel, float_ease(share));
        for (int finger = 0; curl >= 0 && finger < PALPA_FINGER_COUNT; finger++)
            hand->curls[finger] = float_lerp(from.curls[finger], curl, share);
        pass(0.01);
    }
    pass(0.25);
}

// The trace shows where Monado puts the palm, so its conventions need not be known.
static void bring_palm_over_block(vec3 offset)
{
    hand->rotation = quat_mul(quat_inverse(palm().rotation), hand->rotation);
    pass(0.4);
    vec3 goal = vec3_add(block_position(), offset);
    glide(vec3_sub(vec3_add_scaled(goal, vec3_unit_y, 0.1F), palm().position), -1, 0.4);
    glide(vec3_sub(goal, palm().position), -1, 0.3);
}

// Where the block's red is across one eye's half of the compositor's window, in pixels.
static double red_column(picture seen, palpa_side eye)
{
    double sum = 0;
    double count = 0;
    for (int at = 0; at < seen.width * seen.height; at++) {
        const uint8_t *color = seen.pixels[at].channels;
        int x = at % seen.width - (int)eye * seen.width / 2;
        if (x >= 0 && x < seen.width / 2 && color[0] > 190 && color[1] < 110 && color[2] < 100) {
            sum += x;
            count++;
        }
    }
    assert_at_least(count, 60);
    return sum / count;
}

static double figure_after(const char *report, const char *words)
{
    assert_contains(report, words);
    return strtod(strstr(report, words) + strlen(words), NULL);
}

// A hand circles slowly, with a new pose four times a second at most. It is lost for the second
// half of the recording.
static void wave_for_the_doctor(void)
{
    const useconds_t beat_microseconds = 250000;
    random_source random = {1};
    for (int beat = 0, recorded = 0; !log_has("doctor.txt", "Recording:"); beat++) {
        assert_true(beat < 800 && !log_has("doctor.log", "palpa: no headset"));
        recorded += log_has("doctor.log", "recording for");
        float angle = 0.15F * (float)beat;
        hand->position =
            vec3_add(vec3_make(0.6F + 0.1F * cosf(angle), 0.9F + 0.1F * sinf(angle), -0.1F),
                     random_normal_vec3(&random, 0.002F));
        hand->is_tracked = hand->is_active = recorded < 20;
        monado_send(&runtime);
        if (recorded == 6)
            free((void *)monado_look(&runtime, "doctor.png").pixels);
        usleep(beat_microseconds);
    }
}

// How many frames there are depends on the machine, so the report is checked against the recording.
static void assert_report_matches(const char *report, const recording_track *track)
{
    int count = (int)track->count;
    int tracked = 0;
    int fresh = 0;
    for (const palpa_hand_sample *sample = track->samples;
         tracked < count && sample->tracked_joints; sample++, tracked++) {
        vec3 wrist = sample->pose.joints[PALPA_JOINT_WRIST].position;
        assert_true(vec3_distance(wrist, vec3_make(0.6F, 0.9F, -0.1F)) < 0.3F);
        fresh +=
            tracked && vec3_distance(wrist, sample[-1].pose.joints[PALPA_JOINT_WRIST].position) > 0;
    }
    assert_within(tracked, 2, count - 1);
    assert_within(fresh, 1, 22);
    double lost_seconds = track->samples[count - 1].time - track->samples[tracked].time;
    assert_near(figure_after(report, "source: joints "), 100.0 * tracked / count, 0.51);
    assert_near(figure_after(report, "sample rate: "), fresh / track->samples[tracked - 1].time,
                0.06);
    assert_near(figure_after(report, "repeats: "), 100 - 100.0 * fresh / (tracked - 1), 0.51);
    assert_near(figure_after(report, "dropouts: 1, "), lost_seconds, 0.006);
    assert_contains(report, "jitter: ");
}

TEST(the_doctor_names_the_runtime_and_measures_a_hand)
{
    begin();
    monado_start(&runtime);
    runtime.remote.head_position = vec3_make(0.5F, 1.1F, 0.3F);
    runtime.remote.head_rotation = quat_from_axis_angle(vec3_unit_x, -0.4F);
    runtime.remote.hands[PALPA_LEFT].is_active = runtime.remote.hands[PALPA_LEFT].is_tracked =
        false;
    *hand = (remote_hand){.rotation = quat_identity};
    process doctor =
        monado_run("/tmp/palpa doctor --record /results/doctor.csv.gz >doctor.txt", "doctor.log");
    wave_for_the_doctor();
    assert_int_equal(process_wait(&doctor), 0);
    char *report = scratch_read("doctor.txt", NULL);
    assert_contains(report, "Runtime: Monado");
    assert_contains(report, "\n  XR_EXT_hand_tracking ");
    assert_contains(report, "Left hand:\n  source: joints 0%, controller 0%, lost 100%");
    assert_contains(report, "Right hand:");
    const char *right = strstr(report, "Right hand:");
    assert_contains(right, "controller: valve/index_controller");
    recording saved;
    assert_true(recording_read("doctor.csv.gz", &saved, NULL));
    assert_int_equal(saved.hands[PALPA_RIGHT].count, figure_after(report, "Frames: "));
    assert_report_matches(right, &saved.hands[PALPA_RIGHT]);
    recording_free(&saved);
    free(report);
    has_failed = false;
}

TEST(the_compositor_shows_the_workshop_to_both_eyes)
{
    begin();
    *hand = (remote_hand){quat_identity, {0.75F, 1, -0.1F}, .is_tracked = true, .is_active = true};
    monado_send(&runtime);
    program = monado_run("/tmp/palpa play --trace - --size 64x64 --shaders /results/shaders.json",
                         "palpa.log");
    watch(program.output, NULL);
    WAIT_UNTIL(trace_time() > 0.4);
    assert_true(log_has("palpa.log", "playing in Monado"));
    picture seen = monado_look(&runtime, "arrival.png");
    assert_within(red_column(seen, PALPA_LEFT) - red_column(seen, PALPA_RIGHT), 10, 80);
    free((void *)seen.pixels);
    has_failed = false;
}

TEST(a_tracked_hand_picks_up_a_block)
{
    begin();
    float start = block_position().y;
    bring_palm_over_block(vec3_make(0, 0.045F, 0.03F));
    glide(vec3_zero, 0.8F, 0.3);
    WAIT_UNTIL(is_held());
    glide(vec3_make(0, 0.15F, 0), -1, 0.4);
    assert_true(is_held());
    assert_near(block_position().y - start, 0.15, 0.03);
    free((void *)monado_look(&runtime, "lifted.png").pixels);
    has_failed = false;
}

TEST(tracking_is_lost_and_found)
{
    begin();
    hand->is_tracked = hand->is_active = false;
    monado_send(&runtime);
    WAIT_UNTIL(is_lost());
    assert_true(is_held());
    WAIT_UNTIL(!is_held());
    float before = palm().position.x;
    hand->position.x += 0.15F;
    hand->is_tracked = hand->is_active = true;
    glide(vec3_zero, 0, 0.1);
    WAIT_UNTIL(!is_lost() && fabsf(palm().position.x - before - 0.15F) < 0.01F);
    has_failed = false;
}

TEST(with_no_joints_the_controller_picks_it_up)
{
    begin();
    hand->is_tracked = false;
    pass(0.6);
    assert_false(is_lost());
    bring_palm_over_block(vec3_make(0, 0.045F, 0.03F));
    hand->squeeze = hand->trigger = 1;
    pass(0.3);
    glide(vec3_make(0, 0.3F, 0.2F), -1, 0.4);
    assert_true(is_held());
    has_failed = false;
}

// Monado makes joints from its controller, and they stay open while the trigger is pulled.
TEST(the_controller_keeps_hold_when_joints_are_made_from_it)
{
    begin();
    hand->is_tracked = true;
    pass(0.5);
    assert_true(is_held());
    has_failed = false;
}

static void flick_stick(float x, float y, const char *picture_name)
{
    hand->stick_x = x;
    hand->stick_y = y;
    pass(0.4);
    if (picture_name)
        free((void *)monado_look(&runtime, picture_name).pixels);
    hand->stick_x = hand->stick_y = 0;
    pass(0.3);
}

TEST(the_stick_turns_and_teleports_with_the_block_and_recentring_leads_back)
{
    begin();
    palpa_pose home = palm();
    for (int turn = 1; turn <= 3; turn++) {
        flick_stick(1, 0, NULL);
        assert_near(degrees_from_radians(quat_turn_between(home.rotation, palm().rotation).y),
                    -30 * turn, 1);
    }
    vec3 before = palm().position;
    hand->rotation = quat_from_axis_angle(vec3_unit_x, -0.4F);
    flick_stick(0, 1, "aiming.png");
    assert_at_least(palm().position.x - before.x, 1);
    assert_true(is_held());

    process control = monado_run("monado-ctl -c", "control.log");
    assert_int_equal(process_wait(&control), 0);
    WAIT_UNTIL(log_has("palpa.log", "recentred"));
    pass(0.3);
    // The clay bench is the nearest station, and is laid out as the first is, 2 m along.
    assert_near(palm().position.x - home.position.x, 2, 0.1);
    assert_near(palm().position.z - home.position.z, 0, 0.1);
    has_failed = false;
}

TEST(it_pauses_for_another_application_which_compiles_nothing)
{
    begin();
    process other = monado_run(
        "/tmp/palpa play --in headset --seconds 0.2 --size 64x64 --shaders /results/second.json",
        "second.log");
    // With no focus there are no steps, so this reads until they come again.
    while (!log_has("palpa.log", "resumed"))
        assert_true(read_step());
    assert_int_equal(process_wait(&other), 0);
    assert_true(log_has("palpa.log", "paused"));
    pass(0.3);
    assert_true(is_held());
    assert_true(log_has("second.json", "\"compiled\": 0,"));
    has_failed = false;
}

static void check_validation(void)
{
    assert_true(log_has("validation.log", "Core Validation Layer is initialized"));
    assert_false(log_has("validation.log", "VALID_ERROR") ||
                 log_has("validation.log", "VALID_WARNING"));
}

TEST(the_validation_layer_is_there_and_is_silent)
{
    begin();
    check_validation();
    has_failed = false;
}

TEST(when_the_runtime_dies_the_window_takes_over)
{
    begin();
    process_stop(&runtime.service, SIGKILL);
    WAIT_UNTIL(log_has("palpa.log", "carrying on in the window"));
    double lost_at = trace_time();
    WAIT_UNTIL(trace_time() > lost_at + 1);
    assert_int_equal(process_stop(&program, SIGINT), 0);
    assert_true(log_has("shaders.json", "\"built_after_warm_up\": 0, \"new_pairings\": []"));
    check_validation();
    has_failed = false;
}

int main(void)
{
    if (!getenv("PALPA_MONADO_ROOT")) {
        (void)fputs("Start this with tests/headset/run.\n", stderr);
        return EXIT_FAILURE;
    }
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_doctor_names_the_runtime_and_measures_a_hand),
        cmocka_unit_test(the_compositor_shows_the_workshop_to_both_eyes),
        cmocka_unit_test(a_tracked_hand_picks_up_a_block),
        cmocka_unit_test(tracking_is_lost_and_found),
        cmocka_unit_test(with_no_joints_the_controller_picks_it_up),
        cmocka_unit_test(the_controller_keeps_hold_when_joints_are_made_from_it),
        cmocka_unit_test(the_stick_turns_and_teleports_with_the_block_and_recentring_leads_back),
        cmocka_unit_test(it_pauses_for_another_application_which_compiles_nothing),
        cmocka_unit_test(the_validation_layer_is_there_and_is_silent),
        cmocka_unit_test(when_the_runtime_dies_the_window_takes_over),
    };
    int status = cmocka_run_group_tests(tests, NULL, NULL);
    process_stop(&program, SIGKILL);
    monado_stop(&runtime);
    stop_watching();
    return status;
}
