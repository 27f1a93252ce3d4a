/* Long work that runs on the app's threads, reports its progress and can be cancelled. */
#ifndef OCTO_BASE_JOB_H
#define OCTO_BASE_JOB_H

#include <octopick/parallel.h>
#include <octopick/status.h>

/* A zeroed job runs everything on the calling thread, and cannot fail. */
typedef struct octo_job {
    octo_parallel_for parallel_for;
    void *parallel_user;
    bool (*progress)(float fraction, void *user);
    void *user;
    float done;
} octo_job;

typedef struct octo_range {
    uint32_t start, count;
} octo_range;

/* Reports that `share` of the work that was left is done. Fails with OCTO_ERROR_CANCELLED. */
octo_status octo_job_advance(octo_job *job, float share);

/* Runs tasks that are `share` of the work that is left. If the job is cancelled, some of them do not run. */
octo_status octo_job_run(octo_job *job, float share, size_t count, octo_task task, void *context);

/* An array is cut into chunks by its length alone, so that no result depends on the number of threads. */
enum { OCTO_MAX_CHUNKS = 64 };
size_t octo_chunk_count(size_t item_count);
octo_range octo_chunk(size_t item_count, size_t index);

#endif
