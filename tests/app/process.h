// Runs other programs from a test, in the current folder.
#ifndef PALPA_TESTS_APP_PROCESS_H
#define PALPA_TESTS_APP_PROCESS_H

#include "io/scratch.h"

#include <stdio.h>
#include <sys/types.h>

#define WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})
#define PALPA(...) WORDS(PALPA_PROGRAM, __VA_ARGS__)

typedef struct process {
    pid_t id;     // 0 if the program was not found, or has been waited for
    FILE *output; // its standard output, and its standard error if that was asked for
} process;

process process_start(const char *const *words, bool with_errors);
// Its exit status, or 128 plus the signal that ended it.
int process_wait(process *process);
// Sends the signal first, if it is still running.
int process_stop(process *process, int signal_number);
// Runs a program to its end, and checks its status and that it said `message`.
void expect_run(const char *const *words, int status, const char *message);
// Gives this program, and those that it starts, a cache of this name in the current folder.
void use_cache_folder(const char *name);

#endif
