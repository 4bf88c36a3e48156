// A looping GIF, written a frame at a time.
#ifndef PALPA_IO_MEDIA_VIDEO_H
#define PALPA_IO_MEDIA_VIDEO_H

#include "io/media/picture.h"

typedef struct video video;

bool video_open(const char *path, int width, int height, video **opened, palpa_error *error);
// Shows a frame of the video's size for `seconds`.
bool video_add_frame(video *video, picture frame, double seconds, palpa_error *error);
// As output_file_finish and output_file_abandon.
bool video_finish(video *video, palpa_error *error);
void video_abandon(video *video);

#endif
