// The native baseline of web/bench: prints the mean processor milliseconds of a clay trial step.
#include "measuring.h"
#include "workshop/studio/clay_trial.h"

#include <stdio.h>
#include <stdlib.h>

int main(int count, char **arguments)
{
    if (count != 4) {
        (void)fprintf(stderr, "usage: time_clay_trial SIDE SPACING STEPS\n");
        return 2;
    }
    clay_trial *trial = clay_trial_create(strtof(arguments[1], NULL), strtof(arguments[2], NULL));
    long steps = strtol(arguments[3], NULL, 10);
    bool done = trial && steps > 0;
    double start = processor_seconds();
    for (long step = 0; done && step < steps; step++)
        done = clay_trial_step(trial) > 0;
    if (done)
        printf("%.4f\n", 1000 * (processor_seconds() - start) / (double)steps);
    else
        (void)fprintf(stderr, "time_clay_trial: no clay can be made and stepped with those\n");
    clay_trial_destroy(trial);
    return done ? 0 : 1;
}
