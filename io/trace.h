// Traces: a line of JSON for each step. See docs/formats.md.
#ifndef PALPA_IO_TRACE_H
#define PALPA_IO_TRACE_H

#include "io/output_file.h"
#include "io/snapshot.h"

void trace_write_step(output_file *file, const snapshot *step);

#endif
