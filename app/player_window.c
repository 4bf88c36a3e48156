// Playing in a window, with the mouse.
#include "app/player.h"
#include "app/step_times.h"
#include "io/failure.h"

// After a longer frame than this, time slows down rather than leap.
static const double longest_frame_seconds = 0.4;
// Keeps a window that is hidden, or has no refresh to wait for, from using a whole processor.
static const double shortest_frame_seconds = 0.004;
// Without a graphics card, the picture is drawn smaller until frames take less than this.
static const double slow_drawing_seconds = 0.14;
static const float least_sharpness = 0.625F;
static const float sharpness_step = 0.125F;
static const int frames_between_changes = 4;

typedef struct pace {
    float sharpness;
    int slow_frames; // in a row; negative for quick ones
} pace;

static void adjust_sharpness(pace *pace, double drawing_seconds)
{
    int verdict =
        (drawing_seconds > slow_drawing_seconds) - (drawing_seconds < slow_drawing_seconds / 2);
    pace->slow_frames = verdict * pace->slow_frames > 0 ? pace->slow_frames + verdict : verdict;
    if (abs(pace->slow_frames) < frames_between_changes)
        return;
    pace->sharpness =
        fminf(fmaxf(pace->sharpness - (float)verdict * sharpness_step, least_sharpness), 1);
    pace->slow_frames = 0;
}

static bool draw(player *player, pace *pace, palpa_error *error)
{
    double start = clock_seconds();
    int width, height;
    SDL_GL_GetDrawableSize(player->window.frame, &width, &height);
    if (width > 0 && height > 0 &&
        !renderer_draw_window(player->renderer, &player->drawing, width, height, pace->sharpness,
                              error))
        return false;
    readings_add(&player->readings, reading_drawing, clock_seconds() - start);
    SDL_GL_SwapWindow(player->window.frame);
    adjust_sharpness(pace, clock_seconds() - start);
    return true;
}

static bool advance(player *player, double seconds, palpa_error *error)
{
    if (!player_advance(player, seconds, error))
        return false;
    player_tend_autosave(player);
    player->drawing.camera = player->desktop.camera;
    return player_show(player, camera_pose(player->desktop.camera), seconds, false, error) &&
           (player_show_desktop(player) || OUT_OF_MEMORY(error));
}

bool player_play_in_window(player *player, palpa_error *error)
{
    SDL_GL_SetSwapInterval(1);
    if (!player_start_desktop(player, session_camera(&player->session), error))
        return false;
    if (player->session.files.named_path)
        visitor_go_to_work(&player->session.visitor);
    pace pace = {.sharpness = 1};
    double seconds = 0;
    while (!player_wants_to_end(player)) {
        double start = clock_seconds();
        bool is_warm = warm_up_is_over(&player->warm_up);
        if (!player_take_keys(player, seconds, error) ||
            !(is_warm ? advance(player, seconds, error)
                      : player_warm_up(player, pose_identity, error)) ||
            !draw(player, &pace, error))
            return false;
        if (clock_seconds() - start < shortest_frame_seconds)
            SDL_Delay((Uint32)(1000 * shortest_frame_seconds));
        readings_end_frame(&player->readings, clock_seconds() - start);
        seconds = is_warm ? fmin(clock_seconds() - start, longest_frame_seconds) : 0;
    }
    return true;
}
