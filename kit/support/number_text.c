#include "kit/support/number_text.h"

#include <float.h>
#include <stdio.h>
#include <stdlib.h>

number_text text_of_float(float value)
{
    number_text text;
    (void)snprintf(text.digits, sizeof text.digits, "%.*g", FLT_DIG + 1, value);
    if (strtof(text.digits, NULL) != value)
        (void)snprintf(text.digits, sizeof text.digits, "%.*g", FLT_DECIMAL_DIG, value);
    return text;
}

number_text text_of_double(double value)
{
    number_text text;
    (void)snprintf(text.digits, sizeof text.digits, "%.*g", DBL_DIG, value);
    if (strtod(text.digits, NULL) != value)
        (void)snprintf(text.digits, sizeof text.digits, "%.*g", DBL_DECIMAL_DIG, value);
    return text;
}
