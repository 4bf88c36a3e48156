// For WASI, which has no threads. Even without them, V-HACD declares futures that it never uses.
#ifndef PALPA_VHACD_WITHOUT_THREADS_HPP
#define PALPA_VHACD_WITHOUT_THREADS_HPP

namespace std
{

template <typename Value> struct future {
    void get()
    {
    }
};

} // namespace std

#endif
