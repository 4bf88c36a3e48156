#define _POSIX_C_SOURCE 200809L
#include "base/crew.h"

#include <stdatomic.h>

#if defined(__wasm__)
#define HAS_THREADS 0
#else
#define HAS_THREADS 1
#include <pthread.h>
#include <sched.h>
#endif

enum {
    cache_line_bytes = 64,
    spins_before_yielding = 2000
};

// Each thread starts on its own share of a job, so that it meets the same data job after job.
typedef struct share {
    _Atomic uint64_t items; // the end in the upper half, and the next in the lower
    char padding[cache_line_bytes - sizeof(uint64_t)];
} share;

struct crew {
    const palpa_hooks *hooks;
    uint32_t size;
    void (*lead)(void *context);
    void *lead_context;
    atomic_bool is_led;
    atomic_uint arrivals;
#if HAS_THREADS
    pthread_mutex_t lock;
    pthread_cond_t called;
    pthread_t *threads;
    uint32_t thread_count;
    bool is_dismissed;
#endif
    char padding[cache_line_bytes];
    crew_job *job;
    void *job_context;
    atomic_uint finished;
    char more_padding[cache_line_bytes];
    share shares[];
};

static void pause_briefly(uint32_t *spins)
{
#if HAS_THREADS
    if (++*spins > spins_before_yielding)
        sched_yield();
#else
    (void)spins;
#endif
#if defined(__x86_64__)
    __builtin_ia32_pause();
#endif
}

static bool claim(share *share, uint32_t *item)
{
    uint64_t items = atomic_load_explicit(&share->items, memory_order_relaxed);
    while ((uint32_t)items < items >> 32)
        if (atomic_compare_exchange_weak(&share->items, &items, items + 1)) {
            *item = (uint32_t)items;
            return true;
        }
    return false;
}

// The job is read only once an item is claimed, and the leader keeps it until that is finished.
static bool take_items(crew *crew, uint32_t place)
{
    uint32_t done = 0;
    for (uint32_t i = 0; i < crew->size; i++)
        for (uint32_t item; claim(&crew->shares[(place + i) % crew->size], &item); done++)
            crew->job(crew->job_context, item);
    if (done)
        atomic_fetch_add(&crew->finished, done);
    return done > 0;
}

static void help(crew *crew, uint32_t place)
{
    for (uint32_t spins = 0; atomic_load(&crew->is_led); pause_briefly(&spins))
        if (take_items(crew, place))
            spins = 0;
}

void crew_run(crew *crew, crew_job *job, void *context, uint32_t count)
{
    if (count < 2 || !atomic_load_explicit(&crew->is_led, memory_order_relaxed)) {
        for (uint32_t item = 0; item < count; item++)
            job(context, item);
        return;
    }
    crew->job = job;
    crew->job_context = context;
    atomic_store_explicit(&crew->finished, 0, memory_order_relaxed);
    for (uint64_t place = crew->size; place-- > 0;)
        atomic_store_explicit(&crew->shares[place].items,
                              (place + 1) * count / crew->size << 32 | place * count / crew->size,
                              memory_order_release);
    take_items(crew, 0);
    for (uint32_t spins = 0; atomic_load(&crew->finished) < count;)
        pause_briefly(&spins);
}

// Whichever of the host's tasks starts first leads.
static void host_task(void *context)
{
    crew *crew = context;
    uint32_t place = atomic_fetch_add(&crew->arrivals, 1);
    if (place > 0) {
        help(crew, place);
        return;
    }
    crew->lead(crew->lead_context);
    atomic_store(&crew->is_led, false);
}

#if HAS_THREADS
static void *stand_by(void *context)
{
    crew *crew = context;
    uint32_t place = 1 + atomic_fetch_add(&crew->arrivals, 1);
    for (bool is_dismissed = false; !is_dismissed;) {
        pthread_mutex_lock(&crew->lock);
        while (!crew->is_dismissed && !atomic_load(&crew->is_led))
            pthread_cond_wait(&crew->called, &crew->lock);
        is_dismissed = crew->is_dismissed;
        pthread_mutex_unlock(&crew->lock);
        help(crew, place);
    }
    return NULL;
}

static palpa_result start_threads(crew *crew, warnings *warnings, palpa_error *error)
{
    crew->threads = memory_allocate(crew->hooks, crew->size, sizeof(pthread_t), error);
    if (!crew->threads)
        return PALPA_ERROR_MEMORY;
    pthread_mutex_init(&crew->lock, NULL);
    pthread_cond_init(&crew->called, NULL);
    while (crew->thread_count + 1 < crew->size &&
           pthread_create(&crew->threads[crew->thread_count], NULL, stand_by, crew) == 0)
        crew->thread_count++;
    if (crew->thread_count + 1 < crew->size)
        warnings_add(warnings, PALPA_WARNING_FEW_THREADS,
                     "the system gave fewer threads than were asked for");
    return PALPA_OK;
}

static void call_threads(crew *crew, bool is_dismissed)
{
    pthread_mutex_lock(&crew->lock);
    crew->is_dismissed = is_dismissed;
    pthread_cond_broadcast(&crew->called);
    pthread_mutex_unlock(&crew->lock);
}
#endif

void crew_lead(crew *crew, void (*lead)(void *context), void *context)
{
    if (crew->size == 1) {
        lead(context);
        return;
    }
    atomic_store(&crew->is_led, true);
    if (crew->hooks->run_tasks) {
        crew->lead = lead;
        crew->lead_context = context;
        atomic_store(&crew->arrivals, 0);
        crew->hooks->run_tasks(crew->hooks->user, host_task, crew, crew->size);
        return;
    }
#if HAS_THREADS
    call_threads(crew, false);
#endif
    lead(context);
    atomic_store(&crew->is_led, false);
}

palpa_result crew_create(warnings *warnings, uint32_t size, crew **made, palpa_error *error)
{
    const palpa_hooks *hooks = warnings->hooks;
    crew *crew = *made = memory_allocate(hooks, 1, sizeof *crew + size * sizeof(share), error);
    if (!crew)
        return PALPA_ERROR_MEMORY;
    crew->hooks = hooks;
    crew->size = size;
#if HAS_THREADS
    if (size > 1 && !hooks->run_tasks)
        return start_threads(crew, warnings, error);
#endif
    return PALPA_OK;
}

void crew_destroy(crew *crew)
{
    if (!crew)
        return;
#if HAS_THREADS
    if (crew->threads) {
        call_threads(crew, true);
        for (uint32_t i = 0; i < crew->thread_count; i++)
            pthread_join(crew->threads[i], NULL);
        pthread_cond_destroy(&crew->called);
        pthread_mutex_destroy(&crew->lock);
        memory_free(crew->hooks, crew->threads);
    }
#endif
    memory_free(crew->hooks, crew);
}
