#include "demos/drop.h"

#include "demos/process.h"

#include <X11/Xlib.h>
#include <poll.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

enum { XDND_VERSION = 5 };

typedef struct transfer {
    Display *display;
    Window source, target;
} transfer;

static Atom atom(const transfer *self, const char *name)
{
    return XInternAtom(self->display, name, False);
}

static Window window_in_the_middle(Display *display)
{
    const Window root = DefaultRootWindow(display);
    int x = DisplayWidth(display, DefaultScreen(display)) / 2;
    int y = DisplayHeight(display, DefaultScreen(display)) / 2;
    Window found = None;
    (void)XTranslateCoordinates(display, root, root, x, y, &x, &y, &found);
    assert_int_not_equal(found, None);
    return found;
}

/* Every message starts with the source's window, which `words` leaves out. */
static void tell_target(const transfer *self, const char *type, const long words[4])
{
    XEvent event = {.xclient = {.type = ClientMessage,
                                .window = self->target,
                                .message_type = atom(self, type),
                                .format = 32,
                                .data.l = {(long)self->source, words[0], words[1], words[2], words[3]}}};
    assert_true(XSendEvent(self->display, self->target, False, NoEventMask, &event));
}

static XEvent await_event(const transfer *self, int type)
{
    struct pollfd connection = {.fd = ConnectionNumber(self->display), .events = POLLIN};
    XEvent event = {0};
    while (event.type != type) {
        if (XPending(self->display) > 0) {
            (void)XNextEvent(self->display, &event);
        } else {
            assert_int_equal(poll(&connection, 1, PATIENCE_MILLISECONDS), 1);
        }
    }
    return event;
}

static void await_message(const transfer *self, const char *type)
{
    assert_int_equal(await_event(self, ClientMessage).xclient.message_type, atom(self, type));
}

static void hand_over(const transfer *self, const char *text)
{
    const XSelectionRequestEvent asked = await_event(self, SelectionRequest).xselectionrequest;
    (void)XChangeProperty(self->display, asked.requestor, asked.property, asked.target, 8, PropModeReplace,
                          (const unsigned char *)text, (int)strlen(text));
    XEvent reply = {.xselection = {.type = SelectionNotify,
                                   .requestor = asked.requestor,
                                   .selection = asked.selection,
                                   .target = asked.target,
                                   .property = asked.property,
                                   .time = asked.time}};
    assert_true(XSendEvent(self->display, asked.requestor, False, NoEventMask, &reply));
}

void drop_file(const char *name)
{
    char folder[4096];
    char list[2 * sizeof folder];
    assert_non_null(getcwd(folder, sizeof folder));
    (void)snprintf(list, sizeof list, "file://%s/%s\r\n", folder, name);

    Display *display = XOpenDisplay(NULL);
    assert_non_null(display);
    const transfer self = {
        .display = display,
        .source = XCreateSimpleWindow(display, DefaultRootWindow(display), 0, 0, 1, 1, 0, 0, 0),
        .target = window_in_the_middle(display),
    };
    (void)XSetSelectionOwner(display, atom(&self, "XdndSelection"), self.source, CurrentTime);
    tell_target(&self, "XdndEnter", (const long[4]){XDND_VERSION << 24, (long)atom(&self, "text/uri-list")});
    tell_target(&self, "XdndPosition", (const long[4]){[3] = (long)atom(&self, "XdndActionCopy")});
    await_message(&self, "XdndStatus");
    tell_target(&self, "XdndDrop", (const long[4]){0});
    hand_over(&self, list);
    await_message(&self, "XdndFinished");
    (void)XCloseDisplay(display);
}
