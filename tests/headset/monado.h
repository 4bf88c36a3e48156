// Monado's service, its remote driver and its compositor's window, in the namespaces that ./run
// makes. Each program's messages go to a log in the current folder.
#ifndef PALPA_TESTS_HEADSET_MONADO_H
#define PALPA_TESTS_HEADSET_MONADO_H

#include "app/process.h"
#include "io/media/picture.h"

// These are the packets of Monado 25.0's remote driver.
typedef struct remote_hand {
    quat rotation;
    vec3 position, velocity, angular_velocity;
    float curls[PALPA_FINGER_COUNT]; // from the little finger to the thumb
    float trigger, squeeze, squeeze_force, stick_x, stick_y, trackpad[3];
    bool is_tracked, is_active;
    bool buttons[14];
} remote_hand;

typedef struct remote_state {
    char header[8];
    char eyes[96];
    quat head_rotation;
    vec3 head_position;
    bool flags[4];
    remote_hand hands[PALPA_SIDE_COUNT];
} remote_state;

typedef struct monado {
    process displays[2]; // the compositor's, and the program's
    char display_names[2][16];
    process service;
    int socket;
    remote_state remote;
} monado;

void monado_start(monado *monado);
void monado_stop(monado *monado);
// Starts a shell command beside Monado, on the program's display.
process monado_run(const char *command, const char *log_name);
// Sends `remote`.
void monado_send(const monado *monado);
// Writes the compositor's display to a PNG file. The caller frees the pixels.
picture monado_look(const monado *monado, const char *file_name);

#endif
