// Traces: a line of JSON for each step. See docs/formats.md.
#ifndef PALPA_IO_RECORDING_TRACE_H
#define PALPA_IO_RECORDING_TRACE_H

#include "io/file/output_file.h"
#include "workshop/model/snapshot.h"

void trace_write_step(output_file *file, const snapshot *step);

#endif
