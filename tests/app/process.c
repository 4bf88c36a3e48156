#include "app/process.h"

#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ;

process process_start(const char *const *words, bool with_errors)
{
    int ends[2];
    assert_int_equal(pipe(ends), 0);
    for (int end = 0; end < 2; end++)
        fcntl(ends[end], F_SETFD, FD_CLOEXEC);
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO);
    if (with_errors)
        posix_spawn_file_actions_adddup2(&actions, ends[1], STDERR_FILENO);
    process started = {0};
    if (posix_spawnp(&started.id, words[0], &actions, NULL, (char *const *)words, environ) == 0)
        started.output = fdopen(ends[0], "r");
    else
        close(ends[0]);
    posix_spawn_file_actions_destroy(&actions);
    close(ends[1]);
    return started;
}

int process_wait(process *process)
{
    if (!process->id)
        return -1;
    while (fgetc(process->output) != EOF)
        continue;
    (void)fclose(process->output);
    int status = 0;
    waitpid(process->id, &status, 0);
    process->id = 0;
    return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

int process_stop(process *process, int signal_number)
{
    if (process->id)
        kill(process->id, signal_number);
    return process_wait(process);
}

void expect_run(const char *const *words, int status, const char *message)
{
    process running = process_start(words, true);
    assert_int_not_equal(running.id, 0);
    char said[8192] = "";
    said[fread(said, 1, sizeof said - 1, running.output)] = 0;
    int ended = process_wait(&running);
    // A sanitizer's report ends a program with status 1 too.
    if (ended != status || strstr(said, "Sanitizer") || strstr(said, "runtime error"))
        fail_msg("expected status %d and \"%s\", got status %d and:\n%s", status, message, ended,
                 said);
    assert_contains(said, message);
}

void use_cache_folder(const char *name)
{
    char here[256], path[512];
    assert_non_null(getcwd(here, sizeof here));
    (void)snprintf(path, sizeof path, "%s/%s", here, name);
    setenv("XDG_CACHE_HOME", path, true);
}
