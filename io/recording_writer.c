#include "io/array.h"
#include "io/number_text.h"
#include "io/recording.h"

void recording_write_header(output_file *file)
{
    output_file_print(file, "time,hand,joint,px,py,pz,qx,qy,qz,qw,radius,valid\n");
}

void recording_write_sample(output_file *file, palpa_side side, const palpa_hand_sample *sample)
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
        output_file_print(file, ",%u\n", sample->tracked_joints >> joint & 1U);
    }
}
