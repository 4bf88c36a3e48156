// The WebAssembly build's allocator and clock. The C++ library's own bring its strings, exceptions
// and demangler with them, which would add 250 KB to the module.
#ifdef __wasi__

#include <chrono>
#include <cstdlib>
#include <new>

void *operator new(size_t bytes)
{
    void *memory = malloc(bytes > 0 ? bytes : 1);
    if (memory == nullptr)
        abort();
    return memory;
}

void operator delete(void *memory) noexcept
{
    free(memory);
}

// V-HACD times only its reports of progress, which nothing here asks for.
std::chrono::steady_clock::time_point std::chrono::steady_clock::now() noexcept
{
    return {};
}

#endif
