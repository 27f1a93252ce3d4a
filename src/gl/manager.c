/*
 * The picker as a manager's. A pointer gets its latest answer at once, and has at most one question with the GPU.
 * Whenever a new question could get another answer, the manager is told to ask again.
 */
#include "picker.h"

#include <octopick/picker.h>
#include <octopick/pointer.h>

#include <math.h>

/* A pointer's hover pick, or its pick behind something. */
typedef struct question {
    octo_pointer_kind kind;
    uint64_t pointer;
    uint32_t view;
    octo_object exclude;
    octo_hit answer;
    octo_ticket ticket; /* 0: none is with the GPU. */
    bool is_outdated;   /* It was asked again meanwhile. */
    bool is_recent;     /* It was asked in this frame. */
    bool has_no_answer; /* Or none that could pass for now, so the next is waited for. */
} question;

static question *find_question(octo_gl_picker *picker, const octo_pick_request *request)
{
    question *questions = picker->questions.items;
    for (size_t i = 0; i < picker->questions.count; i++) {
        if (questions[i].kind == request->kind && questions[i].pointer == request->pointer &&
            questions[i].view == request->view && questions[i].exclude == request->options->exclude) {
            return &questions[i];
        }
    }
    question *added = octo_gl_array_add(&picker->questions, 1);
    if (added) {
        *added = (question){.kind = request->kind,
                            .pointer = request->pointer,
                            .view = request->view,
                            .exclude = request->options->exclude,
                            .answer = octo_miss(),
                            .has_no_answer = request->options->exclude != OCTO_NONE};
    }
    return added;
}

static octo_pointer_info pointer_of(const octo_gl_picker *picker, const question *asked)
{
    octo_pointer_info info = {0};
    (void)octo_manager_get_pointer(picker->manager, asked->kind, asked->pointer, &info);
    return info;
}

static void withdraw(octo_gl_picker *picker, question *asked)
{
    if (asked->ticket != 0) {
        (void)octo_gl_picker_cancel(picker, asked->ticket);
    }
    asked->ticket = 0;
    asked->is_outdated = false;
}

static octo_status collect(octo_gl_picker *picker, question *asked)
{
    bool is_ready = false;
    const octo_status status = octo_gl_picker_poll(picker, asked->ticket, &asked->answer, 1, NULL, &is_ready);
    asked->ticket = 0;
    asked->is_outdated = false;
    return status;
}

static octo_status ask_gpu(octo_gl_picker *picker, const octo_pick_request *request, const float pixel[2],
                           octo_hit *hit)
{
    question *asked = find_question(picker, request);
    if (!asked) {
        return OCTO_ERROR_OUT_OF_MEMORY;
    }
    const bool must_wait = request->is_decisive || asked->has_no_answer;
    if (must_wait) {
        withdraw(picker, asked);
    }
    asked->is_recent = true;
    asked->is_outdated = asked->ticket != 0;
    if (asked->ticket == 0) {
        octo_pick_options options = *request->options;
        options.radius = fminf(options.radius, OCTO_GL_MAX_RADIUS);
        const octo_gl_batch_desc desc = {.camera = request->camera, .pixels = pixel, .count = 1, .options = &options};
        OCTO_GL_TRY(octo_gl_picker_submit(picker, &desc, &asked->ticket));
    }
    if (must_wait) {
        OCTO_GL_TRY(octo_gl_picker_wait(picker, asked->ticket));
        OCTO_GL_TRY(collect(picker, asked));
    }
    /* What is dragged has yet to follow this input, so the answer will not do for the hover after its release. */
    asked->has_no_answer = request->is_decisive && pointer_of(picker, asked).dragged != OCTO_NONE;
    *hit = asked->answer;
    return OCTO_OK;
}

static octo_status answer(octo_gl_picker *picker, const octo_pick_request *request, octo_hit *hit)
{
    if (!request->camera) {
        return octo_default_picker(request, hit, NULL); /* A ray pointer has no pixel. */
    }
    float pixel[2] = {request->x, request->y};
    const octo_display *display = request->display;
    if (display && octo_distortion_undistort(display->distortion, request->x - display->area.x,
                                             request->y - display->area.y, pixel) != OCTO_OK) {
        return OCTO_OK;
    }
    return ask_gpu(picker, request, pixel, hit);
}

static octo_status pick(const octo_pick_request *request, octo_hit *hit, void *user)
{
    octo_gl_picker *picker = user;
    OCTO_GL_TRY(octo_gl_check_picker(picker));
    octo_gl_begin_call(picker);
    const octo_status status = answer(picker, request, hit);
    octo_gl_end_call(picker);
    return status;
}

/* An answer must not outlive its pointer's stay in the view, or it would greet the pointer's return. */
static void forget_past_questions(octo_gl_picker *picker)
{
    question *questions = picker->questions.items;
    for (size_t i = picker->questions.count; i > 0; i--) {
        question *asked = &questions[i - 1];
        const octo_pointer_info info = pointer_of(picker, asked);
        const bool is_wanted = asked->exclude == OCTO_NONE || info.buttons != 0 || asked->is_recent;
        asked->is_recent = false;
        if (!info.is_active || info.view != asked->view || !is_wanted) {
            withdraw(picker, asked);
            octo_gl_array_remove(&picker->questions, asked);
        }
    }
}

static bool is_same_answer(const octo_hit *a, const octo_hit *b)
{
    return a->object == b->object && a->triangle == b->triangle && a->point[0] == b->point[0] &&
           a->point[1] == b->point[1] && a->point[2] == b->point[2];
}

/* The answers are collected together, so that two pointers cannot keep outdating each other's questions. */
octo_status octo_gl_serve_manager(octo_gl_picker *picker)
{
    forget_past_questions(picker);
    question *questions = picker->questions.items;
    for (size_t i = 0; i < picker->questions.count; i++) {
        if (!octo_gl_is_ready(picker, questions[i].ticket)) {
            return OCTO_OK;
        }
    }
    /* A shader can move what a drawer draws with no change to the scene. */
    bool may_differ = picker->drawers.count > 0 && picker->questions.count > 0;
    octo_status status = OCTO_OK;
    for (size_t i = 0; i < picker->questions.count; i++) {
        const question before = questions[i];
        const octo_status collected = before.ticket != 0 ? collect(picker, &questions[i]) : OCTO_OK;
        status = status == OCTO_OK ? collected : status;
        may_differ |= before.is_outdated || !is_same_answer(&before.answer, &questions[i].answer);
    }
    if (may_differ) {
        (void)octo_manager_pick_again(picker->manager);
    }
    return status;
}

void octo_gl_leave_manager(octo_gl_picker *picker)
{
    if (picker->manager) {
        (void)octo_manager_set_picker(picker->manager, NULL, NULL);
    }
    picker->manager = NULL;
}

octo_status octo_gl_picker_set_manager(octo_gl_picker *picker, octo_manager *manager)
{
    OCTO_GL_TRY(octo_gl_check_picker(picker));
    if (manager && octo_manager_scene(manager) != picker->scene) {
        return OCTO_ERROR_CONFLICTING_FIELDS;
    }
    octo_gl_leave_manager(picker);
    for (size_t i = 0; i < picker->questions.count; i++) {
        withdraw(picker, (question *)picker->questions.items + i);
    }
    octo_gl_array_free(&picker->questions);
    picker->questions = OCTO_GL_ARRAY(&picker->allocator, question);
    picker->manager = manager;
    return manager ? octo_manager_set_picker(manager, pick, picker) : OCTO_OK;
}
