#ifndef OCTO_ADAPTERS_SDL2_FINGERS_H
#define OCTO_ADAPTERS_SDL2_FINGERS_H

#include "adapters/sdl/adapter.h"

octo_status octo_sdl2_finger_event(octo_sdl *sdl, const SDL_TouchFingerEvent *event, bool *handled);

#endif
