// What a command of the `palpa` program is, and the one parser of their options.
//
// To add a command, define it in app/command_NAME.c and list it in main.c.
#ifndef PALPA_APP_COMMANDS_COMMAND_H
#define PALPA_APP_COMMANDS_COMMAND_H

#include <palpa/base.h>

typedef enum exit_status {
    status_done = 0,
    status_failed = 1, // bad input, or a failure
    status_misused = 2,
} exit_status;

typedef enum option_role {
    option_setting,
    option_input,  // names a file to read
    option_output, // names a file to write, which no other option or operand may name
} option_role;

// Every option takes a value, as "--name VALUE" or "--name=VALUE".
typedef struct command_option {
    const char *name; // with its dashes
    const char *value_name;
    const char *help;
    option_role role;
    int extra_uses; // how many times it may be repeated
} option;

typedef struct arguments arguments;

typedef struct command {
    const char *name;
    const char *operands; // as in the usage line, such as "[SCENE]"
    int fewest_operands, most_operands;
    const char *summary;
    const char *details;   // printed last in its help; may be null
    const option *options; // ends with a null name; may be null
    exit_status (*run)(const arguments *arguments);
} command;

// Parses the words and runs the command, or answers --help or --version. As with a program's
// arguments, the first word is only a name.
exit_status command_invoke(const command *command, int count, char *const *words);

// Each is null if it was not given.
const char *argument_operand(const arguments *arguments, int index);
const char *argument_text(const arguments *arguments, const char *option_name);
const char *argument_repeat(const arguments *arguments, const char *option_name, int index);
// These leave the value alone if the option was not given, and report misuse if they fail.
bool argument_number(const arguments *arguments, const char *option_name, double lowest,
                     double highest, double *value);
bool argument_integer(const arguments *arguments, const char *option_name, int lowest, int highest,
                      int *value);
bool argument_size(const arguments *arguments, const char *option_name, int *width, int *height);

bool are_one_file(const char *a, const char *b);
// Fails if a file is one that the command has read, such as a mesh that its scene names, or one
// that an option other than `option_name` names.
bool check_output_is_free(const arguments *arguments, const char *option_name, const char *path,
                          palpa_error *error);
// The same for every option that names an output.
bool check_outputs_are_unread(const arguments *arguments, palpa_error *error);

// These print to standard error. `arguments` may be null.
__attribute__((format(printf, 2, 3))) exit_status report_misuse(const arguments *arguments,
                                                                const char *format, ...);
exit_status report_failure(const palpa_error *error);
__attribute__((format(printf, 1, 2))) void report_warning(const char *format, ...);
__attribute__((format(printf, 1, 2))) void report_news(const char *format, ...);
// Hooks that report warnings.
palpa_hooks warning_hooks(void);

// Whether Ctrl+C has been pressed. After the first call, neither that nor a closed pipe ends the
// program at once, so that a command can tidy up its files.
bool interrupted(void);
// From now on, a terminal that is closed counts as Ctrl+C.
void interrupt_on_hangup(void);

#endif
