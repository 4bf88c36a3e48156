#include "io/recording/recording.h"
#include "kit/support/array.h"
#include "kit/support/number_text.h"

#include <string.h>

void recording_write_header(output_file *file, bool has_player_column)
{
    output_file_print(file, "time,hand,joint,px,py,pz,qx,qy,qz,qw,radius,valid%s\n",
                      has_player_column ? ",player" : "");
}

static void write_name_field(output_file *file, const char *name)
{
    if (!strpbrk(name, ",\"\r\n")) {
        output_file_print(file, ",%s", name);
        return;
    }
    output_file_print(file, ",\"");
    for (; *name; name++) {
        output_file_write(file, name, 1);
        if (*name == '"')
            output_file_write(file, name, 1);
    }
    output_file_print(file, "\"");
}

void recording_write_sample(output_file *file, const char *player, palpa_side side,
                            const palpa_hand_sample *sample)
{
    number_text time = text_of_double(sample->time);
    for (palpa_joint joint = 0; joint < PALPA_JOINT_COUNT; joint++) {
        palpa_vec3 at = sample->pose.joints[joint].position;
        palpa_quat turn = sample->pose.joints[joint].rotation;
        const float values[] = {at.x,   at.y,   at.z,   turn.x,
                                turn.y, turn.z, turn.w, sample->pose.radii[joint]};
        output_file_print(file, "%s,%s,%s", time.digits, palpa_side_name(side),
                          palpa_joint_name(joint));
        for (size_t index = 0; index < LENGTH_OF(values); index++)
            output_file_print(file, ",%s", text_of_float(values[index]).digits);
        output_file_print(file, ",%u", sample->tracked_joints >> joint & 1U);
        if (player)
            write_name_field(file, player);
        output_file_write(file, "\n", 1);
    }
}
