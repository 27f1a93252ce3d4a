/* This folder is compiled once for SDL2 and once, with OCTO_SDL3 defined, for SDL3. It uses SDL3's names. */
#ifndef OCTO_ADAPTERS_SDL_VERSION_H
#define OCTO_ADAPTERS_SDL_VERSION_H

#ifdef OCTO_SDL3
#include <SDL3/SDL.h>
#else
#include <SDL.h>

#if !SDL_VERSION_ATLEAST(2, 0, 18)
#error "octopick-sdl2 needs SDL 2.0.18 or later"
#endif

#define SDL_DestroyCursor SDL_FreeCursor
#define SDL_EVENT_MOUSE_BUTTON_DOWN SDL_MOUSEBUTTONDOWN
#define SDL_KMOD_ALT KMOD_ALT
#define SDL_KMOD_CTRL KMOD_CTRL
#define SDL_KMOD_GUI KMOD_GUI
#define SDL_KMOD_SHIFT KMOD_SHIFT
#define SDL_SYSTEM_CURSOR_MOVE SDL_SYSTEM_CURSOR_SIZEALL
#define SDL_SYSTEM_CURSOR_POINTER SDL_SYSTEM_CURSOR_HAND
#endif

#endif
