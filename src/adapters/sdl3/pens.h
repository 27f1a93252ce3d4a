#ifndef OCTO_ADAPTERS_SDL3_PENS_H
#define OCTO_ADAPTERS_SDL3_PENS_H

#include "adapters/sdl/adapter.h"

/* Takes any pen event but those of proximity. */
octo_status octo_sdl3_pen_event(octo_sdl *sdl, const SDL_Event *event, bool *handled);

#endif
