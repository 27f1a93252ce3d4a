/* Ends a reading that hangs or eats memory. Resource limits would do, but cannot say why, and sanitizers break them. */
#include "reader/reader.h"

#include <math.h>
#include <pthread.h>
#include <stdatomic.h>
#include <sys/resource.h>
#include <time.h>
#include <unistd.h>

enum {
    MEBIBYTE = 1 << 20,
    TICK_MILLISECONDS = 20,
    STACK_SIZE = 256 * MEBIBYTE /* Assimp recurses over a file's hierarchy. */
};

static atomic_size_t input_bytes;

void watchdog_count_input(size_t bytes)
{
    input_bytes += bytes;
}

static double peak_mebibytes(void)
{
    struct rusage usage;
    (void)getrusage(RUSAGE_SELF, &usage);
#ifdef __APPLE__
    return (double)usage.ru_maxrss / MEBIBYTE;
#else
    return (double)usage.ru_maxrss / 1024;
#endif
}

void watchdog_run(void *(*work)(void *user), void *user, double seconds, double mebibytes)
{
    const double machine = (double)sysconf(_SC_PHYS_PAGES) * (double)sysconf(_SC_PAGESIZE) / MEBIBYTE;
    const double inherited = peak_mebibytes(); /* On Linux a process starts with its parent's peak. */
    pthread_attr_t attributes;
    pthread_t thread;
    if (pthread_attr_init(&attributes) != 0 || pthread_attr_setstacksize(&attributes, STACK_SIZE) != 0 ||
        pthread_create(&thread, &attributes, work, user) != 0) {
        die("there is no thread to read it with");
    }
    for (size_t ticks = 1;; ticks++) {
        (void)nanosleep(&(struct timespec){.tv_nsec = TICK_MILLISECONDS * 1000000L}, NULL);
        const double input = (double)input_bytes / MEBIBYTE;
        const double most_seconds = seconds > 0 ? seconds : 10 + 4 * input;
        const double most_memory = mebibytes > 0 ? mebibytes : fmin(2048 + 200 * input, 0.75 * machine);
        /* CPU time is fair on a busy machine. A deadlock uses none, so waiting counts too, at a twentieth. */
        const double waited = (double)ticks * TICK_MILLISECONDS / 1000;
        if (fmax((double)clock() / CLOCKS_PER_SEC, waited / 20) > most_seconds) {
            die("the reader seems to hang on it, and was stopped after %.3g seconds", most_seconds);
        }
        if (peak_mebibytes() - inherited > most_memory) {
            die("the reader was stopped when it needed more than %.0f MiB of memory", most_memory);
        }
        parent_send_progress();
    }
}
