/* Splitting is most of a build's work, and needs no memory, so it can run on a job's threads. */
#include "broadphase/splitter.h"

#include "base/result.h"

typedef struct split_task {
    octo_range range;
    unsigned depth;
    bool is_left;
} split_task;

/* A round of tasks. Each splits a large range once, and leaves its sides to the next round, or finishes a small one. */
typedef struct split_round {
    const octo_splitter *splitter;
    uint32_t *splits;
    uint32_t small_size;
    size_t count;
    split_task tasks[2 * OCTO_MAX_CHUNKS];
} split_round;

static void sides_to_split(const split_round *round, split_task task, split_task sides[2])
{
    const uint32_t left = round->splits[octo_split_place(task.range, task.is_left)];
    sides[0] = (split_task){{task.range.start, left}, task.depth + 1, true};
    sides[1] = (split_task){{task.range.start + left, task.range.count - left}, task.depth + 1, false};
}

static void run_split_task(size_t index, void *context)
{
    const split_round *round = context;
    split_task stack[OCTO_MAX_BVH_HEIGHT + 1] = {round->tasks[index]};
    for (size_t pending = 1; pending > 0;) {
        const split_task task = stack[--pending];
        if (!octo_range_is_leaf(round->splitter, task.range) && !octo_range_is_cluster(round->splitter, task.range)) {
            round->splits[octo_split_place(task.range, task.is_left)] =
                octo_split_range(round->splitter, task.range, task.depth);
            if (task.range.count <= round->small_size) {
                sides_to_split(round, task, &stack[pending]);
                pending += 2;
            }
        }
    }
}

octo_status octo_split_in_job(const octo_splitter *splitter, uint32_t count, octo_job *job, uint32_t *splits)
{
    split_round round = {.splitter = splitter, .small_size = count / OCTO_MAX_CHUNKS + OCTO_NODE_WIDTH};
    round.splits = splits;
    round.tasks[round.count++] = (split_task){.range = {0, count}, .depth = 1};
    while (round.count > 0) {
        float share = 0;
        for (const split_task *task = round.tasks; task < round.tasks + round.count; task++) {
            share += (task->range.count <= round.small_size ? 0.9f : 0.025f) * (float)task->range.count / (float)count;
        }
        OCTO_TRY(octo_job_run(job, share, round.count, run_split_task, &round));
        const split_round done = round;
        round.count = 0;
        for (const split_task *task = done.tasks; task < done.tasks + done.count; task++) {
            if (task->range.count > round.small_size) {
                sides_to_split(&round, *task, &round.tasks[round.count]);
                round.count += 2;
            }
        }
    }
    return OCTO_OK;
}
