// Runs a program's tests: all of them, or those whose names contain PALPA_TEST_ONLY.
#include "cmocka.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

// NOLINTNEXTLINE(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): cmocka's own name
void _fail(const char *file, int line)
{
    print_error("failed at %s:%d\n", file, line);
    exit(EXIT_FAILURE);
}

void print_message(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    (void)vprintf(format, arguments);
    va_end(arguments);
    (void)fflush(stdout);
}

bool is_test_chosen(const char *name)
{
    const char *only = getenv("PALPA_TEST_ONLY");
    if (only && !strstr(name, only))
        return false;
    print_message("%s\n", name);
    return true;
}
