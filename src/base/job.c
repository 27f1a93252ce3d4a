#include "base/job.h"

#include "base/result.h"

/* Progress is reported on the calling thread, so the hook gets this many tasks between two reports. */
enum { TASKS_PER_REPORT = 32, LEAST_CHUNK = 8192 };

octo_status octo_job_advance(octo_job *job, float share)
{
    job->done = share < 1 ? job->done + share * (1 - job->done) : 1;
    return !job->progress || job->progress(job->done, job->user) ? OCTO_OK : OCTO_ERROR_CANCELLED;
}

typedef struct task_group {
    octo_task task;
    void *context;
    size_t first;
} task_group;

static void run_in_group(size_t index, void *context)
{
    const task_group *group = context;
    group->task(group->first + index, group->context);
}

octo_status octo_job_run(octo_job *job, float share, size_t count, octo_task task, void *context)
{
    const size_t parallel_size = job->progress ? TASKS_PER_REPORT : count;
    const size_t group_size = job->parallel_for ? parallel_size : 1;
    for (task_group group = {task, context, 0}; group.first < count; group.first += group_size) {
        const size_t size = count - group.first < group_size ? count - group.first : group_size;
        if (size > 1) {
            job->parallel_for(size, run_in_group, &group, job->parallel_user);
        } else {
            task(group.first, context);
        }
        OCTO_TRY(octo_job_advance(job, share * (float)size / ((float)count - share * (float)group.first)));
    }
    return OCTO_OK;
}

size_t octo_chunk_count(size_t item_count)
{
    return item_count / LEAST_CHUNK < OCTO_MAX_CHUNKS ? item_count / LEAST_CHUNK + 1 : OCTO_MAX_CHUNKS;
}

octo_range octo_chunk(size_t item_count, size_t index)
{
    const size_t chunk_count = octo_chunk_count(item_count);
    const uint32_t start = (uint32_t)((uint64_t)item_count * index / chunk_count);
    return (octo_range){start, (uint32_t)((uint64_t)item_count * (index + 1) / chunk_count) - start};
}
