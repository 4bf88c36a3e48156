// A real person's pinch, in the host's world.
#include "host.hpp"

extern "C" {
#include "io/recording/recording.h"
}

#include <string>

namespace
{

struct Playback {
    explicit Playback(bool is_tuned) : host(is_tuned)
    {
        std::string path =
            std::string(test_data_folder()) + "/recordings/leap_pinch_move_right.csv.gz";
        assert_true(recording_read(path.c_str(), &whole, nullptr));
        host.add_box({2, 0.1F, 2}, {0, -0.05F, 0}, scenery);
        host.add_box({0.016F, 0.07F, 0.016F}, {-0.047F, 0.035F, -0.038F}, scenery);
        cube = host.add_box({0.03F, 0.03F, 0.03F}, {-0.047F, 0.085F, -0.038F}, props);
        host.offer(cube);
    }

    ~Playback()
    {
        recording_free(&whole);
    }

    // Returns the farthest that the held cube was from the pinch.
    float play_until(double seconds)
    {
        const recording_track &track = whole.hands[PALPA_RIGHT];
        float farthest = 0;
        while (host.time < seconds) {
            for (; next < track.count && track.samples[next].time <= host.time + Host::step_seconds;
                 next++)
                assert_ok(palpa_world_set_hand(host.world, PALPA_RIGHT, &track.samples[next]));
            host.step();
            const palpa_pose *joints = track.samples[next - 1].pose.joints;
            vec3 pinch = vec3_lerp(joints[PALPA_JOINT_THUMB_TIP].position,
                                   joints[PALPA_JOINT_INDEX_TIP].position, 0.5F);
            if (host.hand().held.value != 0)
                farthest = std::max(farthest, (host.bodies().GetPosition(cube) -
                                               JPH::Vec3(pinch.x, pinch.y, pinch.z))
                                                  .Length());
        }
        return farthest;
    }

    Host host;
    recording whole = {};
    size_t next = 0;
    JPH::BodyID cube;
};

TEST(a_real_pinch_carries_the_hosts_cube)
{
    for (bool is_tuned : {true, false}) {
        Playback playback(is_tuned);
        assert_at_most(playback.play_until(3.3), 0.025);
        int heard_while_held = playback.host.listener.added;
        assert_at_most(playback.play_until(4.5), 0.025);
        assert_int_equal(playback.host.holds.size(), 2);
        assert_near(playback.host.holds[0].time, 0.5, 0.1);
        assert_near(playback.host.holds[1].time, 3.5, 0.1);
        assert_at_least(playback.host.listener.added, heard_while_held + 1);
    }
}

TEST(destroying_the_cube_in_a_real_pinch_ends_the_grab)
{
    Playback playback(true);
    playback.play_until(2);
    playback.host.destroy(playback.cube);
    playback.play_until(4);
    assert_int_equal(playback.host.holds.size(), 2);
    assert_int_equal(playback.host.holds[1].reason, PALPA_RELEASE_REMOVED);
}

} // namespace

int main()
{
    if (test_data_folder() == nullptr)
        return exit_skipped;
    start_jolt();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_real_pinch_carries_the_hosts_cube),
        cmocka_unit_test(destroying_the_cube_in_a_real_pinch_ends_the_grab),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
