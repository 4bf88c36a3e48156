#include <palpa/base.h>

const char *palpa_version(void)
{
    return PALPA_VERSION;
}
