// Every mechanism of a world, through a step. One that rests costs no call to the engine.
#ifndef PALPA_SRC_MECHANISM_STEPS_H
#define PALPA_SRC_MECHANISM_STEPS_H

#include "mechanism/steering.h"

// Before the hands decide: follows what the application has moved or removed since the last step.
palpa_result mechanisms_prepare_step(mechanisms *mechanisms);
// Last before the engine steps: sets the joints.
palpa_result mechanisms_begin_step(mechanisms *mechanisms);
// First after it: reads the values, and puts the bodies back on their coordinates.
void mechanisms_read_engine(mechanisms *mechanisms);
// Once nothing else will move a body: does the same again, and sends the events.
void mechanisms_end_step(mechanisms *mechanisms);

#endif
