/*
 * Preloaded into a test program on x86-64 Linux, this runs it with traps on for division by zero, invalid operations
 * and overflow. A trap inside Octopick ends the program, unless that call goes on to refuse its input with an error
 * status. A trap in the test's own arithmetic is stepped over.
 */
#include <dlfcn.h>
#include <execinfo.h>
#include <signal.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <ucontext.h>
#include <unistd.h>
#include <xmmintrin.h>

enum {
    MASKS = _MM_MASK_INVALID | _MM_MASK_DIV_ZERO | _MM_MASK_OVERFLOW,
    SINGLE_STEP = 0x100, /* The processor's trap flag. */
    HANDLER_FRAMES = 2,  /* The signal handler and its trampoline. */
    MAX_FRAMES = 64,
    MAX_STEPS = 100000, /* A call that refuses its input returns well within this many instructions. */
    MAX_STATUS = 255
};

static _Thread_local struct {
    void *frames[MAX_FRAMES];
    int frame_count;
    const void *return_address; /* Of the library call that trapped, or NULL if the test itself did. */
    int steps;
} trap;

static bool is_in(const void *address, const char *library)
{
    Dl_info info;
    return dladdr(address, &info) && strstr(info.dli_fname, library);
}

static void on_exception(int number, siginfo_t *info, void *context)
{
    (void)number;
    (void)info;
    trap.frame_count = backtrace(trap.frames, MAX_FRAMES);
    trap.return_address = NULL;
    trap.steps = 0;
    int frame = HANDLER_FRAMES;
    while (frame + 1 < trap.frame_count && is_in(trap.frames[frame], "/libm.")) {
        frame++;
    }
    while (frame + 1 < trap.frame_count && is_in(trap.frames[frame], "/liboctopick")) {
        trap.return_address = trap.frames[++frame];
    }
    mcontext_t *machine = &((ucontext_t *)context)->uc_mcontext;
    machine->fpregs->mxcsr |= MASKS;
    machine->gregs[REG_EFL] |= SINGLE_STEP;
}

static void on_step(int number, siginfo_t *info, void *context)
{
    (void)number;
    (void)info;
    mcontext_t *machine = &((ucontext_t *)context)->uc_mcontext;
    const bool has_returned = (uintptr_t)machine->gregs[REG_RIP] == (uintptr_t)trap.return_address;
    if (trap.return_address && !has_returned && trap.steps++ < MAX_STEPS) {
        return;
    }
    const uint32_t status = (uint32_t)machine->gregs[REG_RAX];
    if (trap.return_address && !(has_returned && status != 0 && status <= MAX_STATUS)) {
        (void)fputs("Octopick raised a floating-point exception for input that it accepted:\n", stderr);
        backtrace_symbols_fd(trap.frames + HANDLER_FRAMES, trap.frame_count - HANDLER_FRAMES, STDERR_FILENO);
        _Exit(EXIT_FAILURE);
    }
    machine->fpregs->mxcsr &= ~(unsigned)MASKS;
    machine->gregs[REG_EFL] &= ~SINGLE_STEP;
}

/* This replaces the C library's function, so that cmocka cannot take SIGFPE for itself. */
sighandler_t signal(int sig, sighandler_t handler)
{
    struct sigaction old = {0};
    (void)sigaction(sig, sig == SIGFPE ? NULL : &(struct sigaction){.sa_handler = handler}, &old);
    return old.sa_handler;
}

__attribute__((constructor)) static void turn_traps_on(void)
{
    (void)backtrace(trap.frames, 1); /* The first call loads the unwinder, which a signal handler must not do. */
    (void)sigaction(SIGFPE, &(struct sigaction){.sa_sigaction = on_exception, .sa_flags = SA_SIGINFO}, NULL);
    (void)sigaction(SIGTRAP, &(struct sigaction){.sa_sigaction = on_step, .sa_flags = SA_SIGINFO}, NULL);
    _mm_setcsr(_mm_getcsr() & ~(unsigned)MASKS);
}
