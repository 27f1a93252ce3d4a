/* The real OpenGL, but for the faults that a test asks for. Mesa's software renderer has none of its own. */
#ifndef TESTS_GPU_FAULTS_H
#define TESTS_GPU_FAULTS_H

#include <stdbool.h>
#include <stddef.h>

typedef struct gl_faults {
    const char *missing_function;
    const char *version; /* Empty: no context is current. */
    bool is_slow;        /* No fence is ready. */
    bool fences_break;
    bool refuses_fences;
    bool refuses_maps;
    bool refuses_targets;
    unsigned refused_storage; /* The target of the buffers that get none. */
} gl_faults;

gl_faults *faults(void);
void *faulty_loader(const char *name);

size_t fences_alive(void);
size_t buffers_mapped(void); /* Ever. */

#endif
