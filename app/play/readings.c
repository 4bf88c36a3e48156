#include "app/play/readings.h"

#include <stdio.h>

static const char *const names[reading_count] = {"Hands", "Mechanisms", "Engine",  "Ropes", "Clay",
                                                 "Sound", "Meshes",     "Drawing", "Frame"};
static const double gathering_seconds = 0.5;
static const float sign_text_metres = 0.02F;

void readings_add(readings *readings, reading which, double seconds)
{
    readings->frame[which] += seconds;
}

void readings_add_step(readings *readings, const palpa_step_times *times)
{
    readings_add(readings, reading_hands, times->hands);
    readings_add(readings, reading_mechanisms, times->mechanisms);
    readings_add(readings, reading_engine, times->engine);
    readings_add(readings, reading_ropes, times->ropes);
    readings_add(readings, reading_clay, times->material);
}

void readings_end_frame(readings *readings, double frame_seconds)
{
    readings_add(readings, reading_frame, frame_seconds);
    readings->frame_count++;
    for (int index = 0; index < reading_count; index++) {
        readings->sum[index] += readings->frame[index];
        readings->worst[index] = fmax(readings->worst[index], readings->frame[index]);
        readings->frame[index] = 0;
    }
    if (readings->sum[reading_frame] < gathering_seconds)
        return;
    readings->rows[0] = (drawing_hint){"ms a frame", "mean / worst"};
    for (int index = 0; index < reading_count; index++) {
        (void)snprintf(readings->texts[index], sizeof readings->texts[index], "%.2f / %.2f",
                       1000 * readings->sum[index] / readings->frame_count,
                       1000 * readings->worst[index]);
        readings->rows[1 + index] = (drawing_hint){names[index], readings->texts[index]};
        readings->sum[index] = readings->worst[index] = 0;
    }
    readings->row_count = 1 + reading_count;
    readings->frame_count = 0;
}

bool readings_draw_signs(const readings *readings, palpa_pose top, float scale, drawing *drawing)
{
    float em = sign_text_metres * scale;
    bool done = true;
    for (size_t index = 0; done && index < 2 * readings->row_count; index++) {
        size_t row = index / 2;
        vec3 offset = vec3_make(index % 2 ? 4.1F : -4.1F, -2.1F * (float)row, 0);
        const drawing_sign sign = {
            .pose = pose_make(pose_apply(top, vec3_scale(offset, em)), top.rotation),
            .text_height = em,
            .width = 8 * em,
            .fill = row == 0};
        done = drawing_add_sign(drawing, sign,
                                index % 2 ? readings->rows[row].meaning : readings->rows[row].keys);
    }
    return done;
}
