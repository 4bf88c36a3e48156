#include "headset/monado.h"

#include <X11/Xlib.h>
#include <X11/Xutil.h>

#include <arpa/inet.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

_Static_assert(sizeof(remote_state) == 376, "the driver reads packets of this size");

enum {
    remote_port = 4242,
    screen_width = 960,
    screen_height = 540,
};

static const char *const settings[][2] = {
    {"XDG_RUNTIME_DIR", "/tmp"},
    {"XDG_CONFIG_HOME", "/tmp"},
    {"XDG_CACHE_HOME", "/tmp/cache"},
    {"XRT_NO_STDIN", "1"},
    {"XRT_COMPOSITOR_XCB_FULLSCREEN", "1"},
    {"XRT_COMPOSITOR_SCALE_PERCENTAGE", "40"},
    {"XR_RUNTIME_JSON", "/usr/share/openxr/1/openxr_monado.json"},
    {"XR_ENABLE_API_LAYERS", "XR_APILAYER_LUNARG_core_validation"},
    {"XR_CORE_VALIDATION_EXPORT_TYPE", "text"},
    {"XR_CORE_VALIDATION_FILE_NAME", "/results/validation.log"},
    {"ALSOFT_DRIVERS", "null"},
    {"SDL_VIDEODRIVER", "x11"},
};

static void start_display(monado *monado, int index)
{
    process *display = &monado->displays[index];
    char *name = monado->display_names[index];
    *display = process_start(WORDS("Xvfb", "-displayfd", "1", "-screen", "0", "960x540x24",
                                   "-nolisten", "tcp", "-nolisten", "unix", "-noreset"),
                             false);
    name[0] = ':';
    assert_true(display->id &&
                fgets(name + 1, sizeof monado->display_names[0] - 1, display->output));
    name[strcspn(name, "\n")] = 0;
    setenv("DISPLAY", name, true);
}

process monado_run(const char *command, const char *log_name)
{
    char line[512];
    (void)snprintf(line, sizeof line,
                   "LD_LIBRARY_PATH=/tmp/lib exec chroot \"$PALPA_MONADO_ROOT\" %s 2>%s", command,
                   log_name);
    return process_start(WORDS("sh", "-c", line), false);
}

static bool connect_to_driver(monado *monado)
{
    const struct sockaddr_in address = {.sin_family = AF_INET,
                                        .sin_port = htons(remote_port),
                                        .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    monado->socket = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
    if (connect(monado->socket, (const struct sockaddr *)&address, sizeof address) == 0)
        return true;
    close(monado->socket);
    return false;
}

void monado_start(monado *monado)
{
    for (size_t index = 0; index < COUNT_OF(settings); index++)
        setenv(settings[index][0], settings[index][1], true);
    start_display(monado, 0);
    monado->service = monado_run("monado-service", "service.log >&2");
    start_display(monado, 1);
    for (int tries = 0; !connect_to_driver(monado); tries++) {
        assert_true(tries < 600);
        usleep(50000);
    }
    // The driver answers before the service takes applications.
    char socket_path[1024];
    (void)snprintf(socket_path, sizeof socket_path, "%s/tmp/monado_comp_ipc",
                   getenv("PALPA_MONADO_ROOT"));
    for (int tries = 0; access(socket_path, F_OK) != 0; tries++) {
        assert_true(tries < 1200);
        usleep(50000);
    }
    // It greets with its state after a reset, and its state now.
    for (int packet = 0; packet < 2; packet++)
        assert_int_equal(recv(monado->socket, &monado->remote, sizeof monado->remote, MSG_WAITALL),
                         sizeof monado->remote);
    memcpy(monado->remote.header, "mndrmt3", sizeof monado->remote.header);
}

void monado_stop(monado *monado)
{
    process_stop(&monado->service, SIGKILL);
    for (size_t index = 0; index < COUNT_OF(monado->displays); index++)
        process_stop(&monado->displays[index], SIGTERM);
}

void monado_send(const monado *monado)
{
    assert_int_equal(send(monado->socket, &monado->remote, sizeof monado->remote, MSG_NOSIGNAL),
                     sizeof monado->remote);
}

picture monado_look(const monado *monado, const char *file_name)
{
    Display *display = XOpenDisplay(monado->display_names[0]);
    assert_non_null(display);
    XImage *image = XGetImage(display, DefaultRootWindow(display), 0, 0, screen_width,
                              screen_height, AllPlanes, ZPixmap);
    pixel *pixels = calloc(screen_width * screen_height, sizeof *pixels);
    for (int at = 0; image && pixels && at < screen_width * screen_height; at++) {
        unsigned long color = XGetPixel(image, at % screen_width, at / screen_width);
        pixels[at] = (pixel){{(uint8_t)(color >> 16), (uint8_t)(color >> 8), (uint8_t)color}};
    }
    if (image)
        XDestroyImage(image);
    XCloseDisplay(display);
    const picture seen = {screen_width, screen_height, pixels};
    output_file *file = NULL;
    palpa_error error;
    assert_true(pixels && output_file_open(file_name, &file, &error) &&
                picture_write_png(seen, file, &error) && output_file_finish(file, &error));
    return seen;
}
