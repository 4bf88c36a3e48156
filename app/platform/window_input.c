#include "app/platform/window_input.h"

static desktop_pointer pointer_at(SDL_Window *window, const desktop *desktop, int x, int y)
{
    int width, height;
    SDL_GetWindowSize(window, &width, &height);
    float a_pixel = 2 * tanf(camera_view_radians / 2) / (float)height;
    return (desktop_pointer){.x = ((float)x + 0.5F - (float)width / 2) * a_pixel,
                             .y = ((float)height / 2 - (float)y - 0.5F) * a_pixel,
                             .buttons = desktop->pointer.buttons};
}

static void take_button(SDL_Window *window, desktop *desktop, const SDL_MouseButtonEvent *event)
{
    desktop_pointer pointer = pointer_at(window, desktop, event->x, event->y);
    uint32_t button = event->button == SDL_BUTTON_LEFT     ? desktop_left_button
                      : event->button == SDL_BUTTON_RIGHT  ? desktop_right_button
                      : event->button == SDL_BUTTON_MIDDLE ? desktop_middle_button
                                                           : 0;
    pointer.buttons =
        event->state == SDL_PRESSED ? pointer.buttons | button : pointer.buttons & ~button;
    desktop_point(desktop, &pointer);
}

static uint32_t key_of(SDL_Keycode code)
{
    switch (code) {
    case SDLK_LEFT:
        return desktop_left;
    case SDLK_RIGHT:
        return desktop_right;
    case SDLK_UP:
        return desktop_up;
    case SDLK_DOWN:
        return desktop_down;
    case SDLK_KP_PLUS:
        return '+';
    case SDLK_KP_MINUS:
        return '-';
    default:
        return code > 0 && code < desktop_left ? (uint32_t)code : 0;
    }
}

static uint32_t place_of(SDL_Keysym key)
{
    if (key.scancode >= SDL_SCANCODE_A && key.scancode <= SDL_SCANCODE_Z)
        return 'a' + key.scancode - SDL_SCANCODE_A;
    if (key.scancode >= SDL_SCANCODE_1 && key.scancode <= SDL_SCANCODE_9)
        return '1' + key.scancode - SDL_SCANCODE_1;
    return isalnum((int)key_of(key.sym)) ? 0 : key_of(key.sym);
}

static void take_key(desktop *desktop, const SDL_KeyboardEvent *event)
{
    desktop_press(desktop,
                  &(desktop_keystroke){.place = place_of(event->keysym),
                                       .letter = key_of(event->keysym.sym),
                                       .is_down = event->state == SDL_PRESSED,
                                       .is_repeat = event->repeat,
                                       .with_shift = event->keysym.mod & KMOD_SHIFT,
                                       .with_control = event->keysym.mod & (KMOD_CTRL | KMOD_GUI)});
}

void window_input_start(SDL_Window *window, desktop *desktop)
{
    if (SDL_GetMouseFocus() != window)
        return;
    int x, y;
    SDL_GetMouseState(&x, &y);
    const desktop_pointer pointer = pointer_at(window, desktop, x, y);
    desktop_point(desktop, &pointer);
}

void window_input_poll(SDL_Window *window, desktop *desktop)
{
    for (SDL_Event event; SDL_PollEvent(&event);) {
        desktop_pointer pointer = desktop->pointer;
        if (event.type == SDL_QUIT) {
            desktop->wants_to_quit = true;
        } else if (event.type == SDL_MOUSEMOTION) {
            pointer = pointer_at(window, desktop, event.motion.x, event.motion.y);
            desktop_point(desktop, &pointer);
        } else if (event.type == SDL_MOUSEWHEEL) {
            pointer.notches = event.wheel.preciseY;
            desktop_point(desktop, &pointer);
        } else if (event.type == SDL_MOUSEBUTTONDOWN || event.type == SDL_MOUSEBUTTONUP) {
            take_button(window, desktop, &event.button);
        } else if (event.type == SDL_KEYDOWN || event.type == SDL_KEYUP) {
            take_key(desktop, &event.key);
        }
    }
}
