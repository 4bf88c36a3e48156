#include "base/warnings.h"

#include "base/sized.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

void warnings_add(warnings *warnings, palpa_warning_code code, const char *format, ...)
{
    palpa_warning *kept = warnings->waiting;
    while (kept < warnings->waiting + warnings->count && kept->code != code)
        kept++;
    if (kept == warnings->waiting + warnings->count) {
        warnings->count++;
        *kept = (palpa_warning){.code = code};
    }
    kept->count += kept->count < UINT32_MAX;
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(kept->message, sizeof kept->message, format, arguments);
    va_end(arguments);
    if (warnings->hooks->warn)
        warnings->hooks->warn(warnings->hooks->user, kept->message);
}

bool warnings_next(warnings *warnings, palpa_warning *warning, size_t size, palpa_error *error)
{
    const palpa_warning none = {0};
    const palpa_warning *oldest = warnings->count ? warnings->waiting : &none;
    if (sized_output(warning, size, oldest, sizeof *oldest, error) != PALPA_OK || !warnings->count)
        return false;
    warnings->count--;
    memmove(warnings->waiting, warnings->waiting + 1, warnings->count * sizeof *oldest);
    return true;
}
