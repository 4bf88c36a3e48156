#include "app/controls.h"

#include "io/array.h"
#include "workshop/crafts.h"
#include "workshop/stations.h"
#include "workshop/studio_keys.h"

#include <palpa/vector_math.h>

// Lengths are shares of the camera's distance from its target, so that any scale handles alike.
static const float depth_a_notch = 0.025F;
static const float walk_a_second = 0.8F;
static const float turn_radians_a_second = 1.8F;
static const float orbit_radians_across = 3;
static const float steepest_view_radians = 1.45F;
// A key that goes down and up within one slow frame counts as held for this long.
static const float tap_seconds = 0.08F;

// The last is left out where it is not allowed.
static const drawing_hint hints[] = {
    {"Mouse", "move the hand"},
    {"Left button", "pinch: hold to carry"},
    {"Wheel", "nearer, farther"},
    {"F, G", "hold for a fist, to point"},
    {"Arrows, Q, E", "turn the hand"},
    {"M", "palm up, for its menu"},
    {"C", "undo wheel and turn"},
    {"Tab", "switch hands"},
    {"Space", "roll up, unroll the whip"},
    {"Right drag", "orbit the camera"},
    {"W, A, S, D", "move the camera"},
    {"1 to 9; T", "go to a station; times"},
    {"H, Esc", "hide these keys, quit"},
    {"R", "start again"},
};
static const drawing_hint hidden_hints[] = {{"H", "show the keys"}};

static float camera_distance(const controls *controls)
{
    return vec3_distance(controls->camera.position, controls->camera.target);
}

static float camera_heading(const controls *controls)
{
    vec3 right = quat_rotate(camera_pose(controls->camera).rotation, vec3_unit_x);
    return atan2f(-right.z, right.x);
}

static vec3 pointer_ray(const controls *controls)
{
    int width, height;
    SDL_GetWindowSize(controls->window, &width, &height);
    float half_height = tanf(camera_view_radians / 2);
    vec3 ray = vec3_make((2 * controls->pointer_x - 1) * half_height * (float)width / (float)height,
                         (1 - 2 * controls->pointer_y) * half_height, -1);
    return quat_rotate(camera_pose(controls->camera).rotation, vec3_direction(ray, ray));
}

static void send_wish(controls *controls)
{
    mouse_hand *hand = controls->hands[controls->side];
    if (!hand || !controls->hand_called || controls->is_sculpting)
        return;
    mouse_wish *wish = &controls->wishes[controls->side];
    // While the camera orbits, the pointer is busy and the hand keeps its aim.
    if (!controls->orbiting) {
        wish->eye = controls->camera.position;
        wish->ray = pointer_ray(controls);
        wish->focus = camera_distance(controls);
        wish->heading = camera_heading(controls);
    }
    if (wish->focus > 0)
        mouse_hand_wish(hand, wish);
}

static void orbit(controls *controls, float across, float down)
{
    scene_camera *camera = &controls->camera;
    float distance = camera_distance(controls);
    float rise = asinf(float_clamp((camera->position.y - camera->target.y) / distance, -1, 1));
    rise = float_clamp(rise + orbit_radians_across * down, -steepest_view_radians,
                       steepest_view_radians);
    float heading = camera_heading(controls) - orbit_radians_across * across;
    vec3 back = vec3_make(sinf(heading) * cosf(rise), sinf(rise), cosf(heading) * cosf(rise));
    camera->position = vec3_add_scaled(camera->target, back, distance);
}

static void point_at(controls *controls, int x, int y)
{
    int width, height;
    SDL_GetWindowSize(controls->window, &width, &height);
    float across = ((float)x + 0.5F) / (float)width;
    float down = ((float)y + 0.5F) / (float)height;
    if (controls->orbiting)
        orbit(controls, across - controls->pointer_x, (down - controls->pointer_y) / 2);
    controls->pointer_x = across;
    controls->pointer_y = down;
}

// A hand that was left holding something keeps it until its button is pressed and let go again.
static void hold_gesture(controls *controls, puppet_gesture gesture, bool down)
{
    puppet_gesture *current = &controls->wishes[controls->side].gesture;
    controls->hand_called = true;
    if (down || *current == gesture)
        *current = down ? gesture : gesture_ready;
}

static void switch_hands(controls *controls)
{
    palpa_side other = controls->side == PALPA_LEFT ? PALPA_RIGHT : PALPA_LEFT;
    controls->hand_called = true;
    if (!controls->hands[other])
        return;
    controls->wishes[controls->side].parked = true;
    send_wish(controls);
    controls->side = other;
    controls->wishes[other].parked = false;
}

static void take_button(controls *controls, const SDL_MouseButtonEvent *event)
{
    bool down = event->state == SDL_PRESSED;
    point_at(controls, event->x, event->y);
    if (down && event->button == SDL_BUTTON_LEFT && controls->menu &&
        menu_click(controls->menu, controls->camera.position, pointer_ray(controls)))
        return;
    if (event->button == SDL_BUTTON_RIGHT)
        controls->orbiting = down;
    else if (event->button == SDL_BUTTON_LEFT || event->button == SDL_BUTTON_MIDDLE)
        hold_gesture(controls, event->button == SDL_BUTTON_LEFT ? gesture_pinch : gesture_fist,
                     down);
}

static void take_key(controls *controls, const SDL_KeyboardEvent *event)
{
    bool down = event->state == SDL_PRESSED;
    SDL_Scancode key = event->keysym.scancode;
    mouse_wish *wish = &controls->wishes[controls->side];
    if (key == SDL_SCANCODE_F || key == SDL_SCANCODE_G)
        hold_gesture(controls, key == SDL_SCANCODE_F ? gesture_fist : gesture_point, down);
    if (!down)
        return;
    controls->tapped[key] = true;
    controls->wants_to_quit |= key == SDL_SCANCODE_ESCAPE;
    controls->wants_to_restart |= key == SDL_SCANCODE_R && controls->may_restart;
    controls->wants_to_roll ^= key == SDL_SCANCODE_SPACE;
    controls->hints_hidden ^= key == SDL_SCANCODE_H;
    controls->prefers_hand ^= key == SDL_SCANCODE_V && controls->is_at_studio;
    controls->shows_times ^= key == SDL_SCANCODE_T;
    if (key >= SDL_SCANCODE_1 && key <= SDL_SCANCODE_9)
        controls->wanted_station = key - SDL_SCANCODE_1 + 1;
    if (key == SDL_SCANCODE_M) {
        controls->hand_called = true;
        mouse_wish_flip(&controls->wishes[controls->side], controls->side);
    }
    if (key == SDL_SCANCODE_TAB)
        switch_hands(controls);
    if (key == SDL_SCANCODE_C) {
        wish->depth = 0;
        wish->turn = vec3_zero;
    }
}

static void send_to_studio(controls *controls, float notches, studio_command command)
{
    if (!controls->visitor)
        return;
    studio_point(stage_studio(controls->visitor->stage),
                 &(pointer_wish){.camera = camera_pose(controls->camera),
                                 .ray = pointer_ray(controls),
                                 .is_down = controls->is_pressing,
                                 .notches = notches,
                                 .is_away = controls->orbiting || !controls->is_sculpting,
                                 .command = (int)command});
}

// The mouse sculpts while the camera looks at the studio, unless the hand has been asked for.
static void choose_mode(controls *controls)
{
    const studio *studio = controls->visitor ? stage_studio(controls->visitor->stage) : NULL;
    bool was_sculpting = controls->is_sculpting;
    const scene *scene = studio ? studio->props->scene : NULL;
    const scene_station *station = studio ? station_nearest(scene, controls->camera.target) : NULL;
    controls->is_at_studio = studio && station == studio_station(studio);
    controls->craft =
        studio && !controls->is_at_studio && station_is_craft(scene, station) ? station : NULL;
    controls->is_sculpting = controls->is_at_studio && !controls->prefers_hand;
    controls->is_pressing &= controls->is_sculpting;
    if (was_sculpting != controls->is_sculpting) {
        controls->wishes[controls->side].gesture = gesture_ready;
        send_to_studio(controls, 0, studio_nothing);
    }
}

// These go by their letters and not their places, as undo does in any program.
static bool take_file_key(controls *controls, SDL_Keysym key)
{
    bool with_control = key.mod & (KMOD_CTRL | KMOD_GUI);
    controls->wants_to_save |= with_control && key.sym == SDLK_s;
    controls->wants_to_export |= with_control && key.sym == SDLK_e;
    return with_control;
}

static void take_craft_key(controls *controls, SDL_Keysym key)
{
    controls->visitor->station = controls->craft;
    take_file_key(controls, key);
    if (key.sym <= 'z')
        craft_do(controls->visitor, craft_command_of_key((char)key.sym, key.mod & KMOD_SHIFT));
}

static bool take_studio_key(controls *controls, SDL_Keysym key)
{
    bool with_control = take_file_key(controls, key);
    SDL_Keycode letter = key.sym == SDLK_LEFT       ? '<'
                         : key.sym == SDLK_RIGHT    ? '>'
                         : key.sym == SDLK_KP_PLUS  ? '+'
                         : key.sym == SDLK_KP_MINUS ? '-'
                                                    : key.sym;
    studio_command command =
        letter <= 'z' ? studio_command_of_key((char)letter, key.mod & KMOD_SHIFT, with_control)
                      : studio_nothing;
    send_to_studio(controls, 0, command);
    return command != studio_nothing || with_control || key.sym == SDLK_TAB;
}

// False for an event that means what it does anywhere else.
static bool take_studio_event(controls *controls, const SDL_Event *event)
{
    if (event->type == SDL_KEYDOWN) {
        SDL_Keycode key = event->key.keysym.sym;
        bool may_repeat = key == SDLK_z || key == SDLK_LEFTBRACKET || key == SDLK_RIGHTBRACKET;
        return (event->key.repeat && !may_repeat) || take_studio_key(controls, event->key.keysym);
    }
    if (event->type == SDL_MOUSEMOTION) {
        point_at(controls, event->motion.x, event->motion.y);
    } else if ((event->type == SDL_MOUSEBUTTONDOWN || event->type == SDL_MOUSEBUTTONUP) &&
               event->button.button == SDL_BUTTON_LEFT) {
        point_at(controls, event->button.x, event->button.y);
        controls->is_pressing = event->type == SDL_MOUSEBUTTONDOWN;
    } else if (event->type != SDL_MOUSEWHEEL) {
        return false;
    }
    send_to_studio(controls, event->type == SDL_MOUSEWHEEL ? event->wheel.preciseY : 0,
                   studio_nothing);
    return true;
}

static void take_event(controls *controls, const SDL_Event *event)
{
    choose_mode(controls);
    if (controls->is_sculpting && take_studio_event(controls, event))
        return;
    if (controls->craft && event->type == SDL_KEYDOWN && !event->key.repeat)
        take_craft_key(controls, event->key.keysym);
    if (event->type == SDL_QUIT)
        controls->wants_to_quit = true;
    else if (event->type == SDL_MOUSEMOTION)
        point_at(controls, event->motion.x, event->motion.y);
    else if (event->type == SDL_MOUSEBUTTONDOWN || event->type == SDL_MOUSEBUTTONUP)
        take_button(controls, &event->button);
    else if (event->type == SDL_MOUSEWHEEL)
        controls->wishes[controls->side].depth +=
            event->wheel.preciseY * depth_a_notch * camera_distance(controls);
    else if ((event->type == SDL_KEYDOWN || event->type == SDL_KEYUP) && !event->key.repeat)
        take_key(controls, &event->key);
    send_wish(controls);
}

static float held_seconds(const controls *controls, SDL_Scancode key, float frame_seconds)
{
    return SDL_GetKeyboardState(NULL)[key] ? frame_seconds
           : controls->tapped[key]         ? tap_seconds
                                           : 0;
}

static float key_pair(const controls *controls, SDL_Scancode more, SDL_Scancode less, float seconds)
{
    return held_seconds(controls, more, seconds) - held_seconds(controls, less, seconds);
}

static void apply_held_keys(controls *controls, float seconds)
{
    vec3 turn = vec3_make(key_pair(controls, SDL_SCANCODE_UP, SDL_SCANCODE_DOWN, seconds),
                          key_pair(controls, SDL_SCANCODE_LEFT, SDL_SCANCODE_RIGHT, seconds),
                          key_pair(controls, SDL_SCANCODE_Q, SDL_SCANCODE_E, seconds));
    mouse_wish *wish = &controls->wishes[controls->side];
    if (!controls->is_sculpting)
        wish->turn = vec3_add_scaled(wish->turn, turn, turn_radians_a_second);

    vec3 walk = vec3_make(key_pair(controls, SDL_SCANCODE_D, SDL_SCANCODE_A, seconds), 0,
                          key_pair(controls, SDL_SCANCODE_S, SDL_SCANCODE_W, seconds));
    walk = quat_rotate(quat_from_axis_angle(vec3_unit_y, camera_heading(controls)),
                       vec3_scale(walk, walk_a_second * camera_distance(controls)));
    controls->camera.position = vec3_add(controls->camera.position, walk);
    controls->camera.target = vec3_add(controls->camera.target, walk);
}

bool controls_init(controls *controls, SDL_Window *window, scene_camera camera, uint32_t played)
{
    *controls = (struct controls){.camera = camera,
                                  .window = window,
                                  .side = played >> PALPA_RIGHT & 1U ? PALPA_LEFT : PALPA_RIGHT,
                                  .hand_called = !played,
                                  .pointer_x = 0.6F,
                                  .pointer_y = 0.6F};
    if (SDL_GetMouseFocus() == window) {
        int x, y;
        SDL_GetMouseState(&x, &y);
        point_at(controls, x, y);
    }
    for (palpa_side side = 0; side < PALPA_SIDE_COUNT; side++)
        if (!(played >> side & 1U) && !(controls->hands[side] = mouse_hand_create(side)))
            return false;
    return true;
}

void controls_free(controls *controls)
{
    for (palpa_side side = 0; side < PALPA_SIDE_COUNT; side++)
        mouse_hand_destroy(controls->hands[side]);
}

void controls_update(controls *controls, float seconds)
{
    SDL_zeroa(controls->tapped);
    controls->wants_to_roll = false;
    controls->wanted_station = 0;
    for (SDL_Event event; SDL_PollEvent(&event);)
        take_event(controls, &event);
    if (!(SDL_GetModState() & (KMOD_CTRL | KMOD_GUI)))
        apply_held_keys(controls, seconds);
    choose_mode(controls);
    send_wish(controls);
}

static void draw_studio(controls *controls, const snapshot *world, drawing *drawing)
{
    const visitor *visitor = controls->visitor;
    drawing->hints = controls->hints_hidden ? hidden_hints : studio_hints;
    drawing->hint_count = controls->hints_hidden ? 1 : studio_hint_count;
    studio_describe(world->studio, controls->caption);
    drawing->caption = world->time < visitor->notice_time ? visitor->notice : controls->caption;
}

bool controls_draw(controls *controls, const snapshot *world, drawing *drawing)
{
    if (controls->is_sculpting) {
        draw_studio(controls, world, drawing);
        return true;
    }
    drawing->caption = controls->is_at_studio ? "V returns to the sculpting tools" : NULL;
    drawing->hints = controls->hints_hidden ? hidden_hints : hints;
    drawing->hint_count = controls->hints_hidden ? 1 : LENGTH_OF(hints) - !controls->may_restart;
    if (controls->craft && !controls->hints_hidden) {
        drawing->hints = craft_hints;
        drawing->hint_count = craft_hint_count;
    }
    if (controls->craft && world->time < controls->visitor->notice_time)
        drawing->caption = controls->visitor->notice;
    mouse_hand *hand = controls->hands[controls->side];
    return !hand || mouse_hand_draw(hand, world, drawing);
}
