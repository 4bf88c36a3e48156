#include "app/display.h"

#include "app/watching.h"
#include "workshop/menu/menu.h"

#include <stdlib.h>
#include <string.h>

static const char screen_size[] = "480x270x24";
static const float screen_width = 480;
static const float screen_height = 270;
static const double patience_seconds = 30;

bool display_start(process *display)
{
    *display = process_start(WORDS("Xvfb", "-displayfd", "1", "-screen", "0", screen_size,
                                   "-nolisten", "tcp", "-noreset"),
                             false);
    char name[16] = ":";
    if (!display->id || !fgets(name + 1, sizeof name - 1, display->output))
        return false;
    name[strcspn(name, "\n")] = 0;
    setenv("DISPLAY", name, true);
    setenv("SDL_VIDEODRIVER", "x11", true);
    process tool = process_start(WORDS("xdotool", "version"), true);
    return process_wait(&tool) == 0;
}

int display_set_up(void **state)
{
    int failed = scratch_enter(state);
    use_cache_folder("cache");
    setenv("XR_RUNTIME_JSON", "absent.json", true);
    setenv("ALSOFT_DRIVERS", "null", true);
    return failed;
}

void send_event(const char *action, const char *what)
{
    expect_run(WORDS("xdotool", action, what), 0, "");
}

void display_point_at(scene_camera camera, vec3 point)
{
    vec3 seen = pose_unapply(camera_pose(camera), point);
    float pixels = screen_height / 2 / tanf(camera_view_radians / 2) / -seen.z;
    char x[16], y[16];
    (void)snprintf(x, sizeof x, "%.0f", screen_width / 2 + seen.x * pixels);
    (void)snprintf(y, sizeof y, "%.0f", screen_height / 2 - seen.y * pixels);
    expect_run(WORDS("xdotool", "mousemove", x, y), 0, "");
}

vec3 traced_joint(const char *hand, palpa_joint which)
{
    return vector_of(json_array_get(traced("hands", hand, "joints"), which));
}

void display_open_menu(void)
{
    send_event("key", "m");
    WAIT_UNTIL(traced_joint("right", PALPA_JOINT_THUMB_TIP).x >
               traced_joint("right", PALPA_JOINT_LITTLE_TIP).x + 0.08F);
    double turned = trace_time() + 0.5;
    WAIT_UNTIL(trace_time() > turned);
    send_event("key", "Tab");
    WAIT_UNTIL(traced("hands", "left", "joints"));
    double settled = trace_time() + 0.7;
    WAIT_UNTIL(trace_time() > settled);
}

void display_click_menu(scene_camera camera, size_t button)
{
    const menu menu = {
        .pose = menu_pose(PALPA_RIGHT, traced_joint("right", PALPA_JOINT_PALM), quat_identity, 1),
        .scale = 1};
    display_point_at(camera, menu_place(&menu, button));
    send_event("click", "1");
}
