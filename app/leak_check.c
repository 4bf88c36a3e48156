// Lets LeakSanitizer tell the program's leaks from the state that system libraries keep for good.
#include <palpa/base.h>

#if defined(__has_feature)
#if __has_feature(address_sanitizer)
#define CHECKS_LEAKS
#endif
#elif defined(__SANITIZE_ADDRESS__)
#define CHECKS_LEAKS
#endif

#ifdef CHECKS_LEAKS

// Once a graphics driver is unloaded, whatever its globals pointed to looks leaked.
__attribute__((visibility("default"))) int dlclose(void *library)
{
    (void)library;
    return 0;
}

// SDL starts D-Bus and never stops it.
__attribute__((visibility("default"))) const char *__lsan_default_suppressions(void)
{
    return "leak:libdbus-1.so\n";
}

#endif
