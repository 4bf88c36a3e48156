// The times that `palpa predict --times` answers at: seconds, one a line, rising.
#ifndef PALPA_IO_RECORDING_TIMES_FILE_H
#define PALPA_IO_RECORDING_TIMES_FILE_H

#include <palpa/base.h>

// Starts zeroed. The caller frees `seconds`, even after a failure.
typedef struct time_list {
    double *seconds;
    size_t count, capacity;
} time_list;

bool time_list_add(time_list *times, double seconds, palpa_error *error);
bool times_file_read(const char *path, time_list *times, palpa_error *error);

#endif
