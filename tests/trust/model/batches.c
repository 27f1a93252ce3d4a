/* Steps that cast batches, at once or through a queue whose callbacks take further steps. */
#include "support/oracle.h"
#include "trust/model/steps.h"

enum { MOST_RAYS = 70 };

/* Returns the number of rays, or a number past the limit. */
static size_t draw_rays(call *step, octo_ray *rays, size_t most)
{
    const size_t count = 1 + draw(step, most);
    rays[0] = draw_ray(step);
    for (size_t i = 1; i < count; i++) {
        rays[i] = rays[0];
        rays[i].origin[i % 3] += random_between(step->source, -1, 1);
    }
    const bool is_too_many = should_corrupt(step);
    note_fault(step, is_too_many, OCTO_ERROR_TOO_MANY_RAYS);
    return is_too_many ? SIZE_MAX / sizeof *rays + 2 : count;
}

static void run_backwards(size_t count, octo_task task, void *context, void *user)
{
    (void)user;
    while (count > 0) {
        task(--count, context);
    }
}

void step_pick_batch(call *step)
{
    octo_ray rays[MOST_RAYS];
    octo_hit hits[MOST_RAYS];
    octo_pick_options storage;
    const size_t count = draw_rays(step, rays, MOST_RAYS);
    const octo_batch_options options = {.pick = draw_options(step, &storage), .parallel_for = run_backwards};
    if (succeeds(step, octo_pick_batch(SCENE(step), GIVEN(step, 2, rays), count, &options, GIVEN(step, 3, hits)))) {
        for (size_t i = 0; i < count; i += 1 + count / 4) {
            octo_hit expected;
            require(octo_pick(step->scene, &rays[i], options.pick, &expected) == OCTO_OK);
            require(same_hit(&hits[i], &expected));
        }
    }
}

static model_batch *batch_with(model *state, octo_ticket ticket)
{
    for (size_t i = 0; i < MODEL_BATCHES; i++) {
        if (state->batches[i].ticket == ticket) {
            return &state->batches[i];
        }
    }
    return NULL;
}

static void accept_hits(model *state, octo_ticket ticket, const octo_hit *hits, size_t count)
{
    model_batch *batch = batch_with(state, ticket);
    require(ticket != 0 && batch && batch->count == count);
    for (size_t i = 0; i < count; i++) {
        require(hits[i].outcome == OCTO_MISS || model_find(state, hits[i].object));
    }
    batch->ticket = 0;
}

static void deliver(octo_ticket ticket, const octo_hit *hits, size_t count, void *state)
{
    accept_hits(state, ticket, hits, count);
    step_from_callback(state);
}

void step_submit(call *step)
{
    model *state = step->state;
    model_batch *batch = batch_with(state, 0);
    if (!batch) {
        return;
    }
    octo_ray rays[MODEL_BATCH_RAYS];
    octo_pick_options storage;
    octo_batch_desc desc = {.rays = GIVEN(step, 3, rays), .count = draw_rays(step, rays, MODEL_BATCH_RAYS)};
    desc.options.pick = draw_options(step, &storage);
    desc.callback = draw(step, 2) ? deliver : NULL;
    desc.user = state;
    octo_ticket ticket = 0;
    if (succeeds(step, octo_batch_queue_submit(GIVEN(step, 1, state->queue), GIVEN(step, 2, &desc), &ticket))) {
        require(ticket > state->last_ticket);
        state->last_ticket = ticket;
        *batch = (model_batch){ticket, desc.count, desc.callback != NULL};
    }
}

void step_process(call *step)
{
    model *state = step->state;
    const size_t budget = draw(step, 8);
    const octo_ticket newest = state->last_ticket;
    const bool was_processing = state->is_processing;
    note_fault(step, was_processing, OCTO_ERROR_IN_CALLBACK);
    state->is_processing = true;
    const bool is_done = succeeds(step, octo_batch_queue_process(GIVEN(step, 1, state->queue), budget)) && budget == 0;
    state->is_processing = was_processing;
    for (const model_batch *batch = state->batches; is_done && batch < state->batches + MODEL_BATCHES; batch++) {
        require(batch->ticket == 0 || batch->ticket > newest || !batch->has_callback);
    }
}

void step_collect(call *step)
{
    model *state = step->state;
    const octo_ticket ticket = state->batches[draw(step, MODEL_BATCHES)].ticket - should_corrupt(step);
    model_batch *batch = ticket == 0 ? NULL : batch_with(state, ticket);
    note_fault(step, !batch, OCTO_ERROR_UNKNOWN_TICKET);
    if (draw(step, 4) == 0) {
        if (succeeds(step, octo_batch_queue_cancel(GIVEN(step, 1, state->queue), ticket)) && batch) {
            batch->ticket = 0;
        }
        return;
    }
    octo_hit hits[MODEL_BATCH_RAYS] = {0};
    const size_t capacity = should_corrupt(step) ? 1 : MODEL_BATCH_RAYS;
    note_fault(step, batch && capacity < batch->count, OCTO_ERROR_BUFFER_TOO_SMALL);
    bool is_ready = false;
    if (succeeds(step, octo_batch_queue_poll(GIVEN(step, 1, state->queue), ticket, GIVEN(step, 2, hits), capacity,
                                             GIVEN(step, 3, &is_ready))) &&
        is_ready && batch) {
        accept_hits(state, ticket, hits, batch->count);
    }
}
