/*
 * This folder is compiled once for SDL2 and once, with OCTO_WITH_SDL3 defined, for SDL3. It is written with SDL3's
 * names for SDL's things, and with the SDL2 adapter's names for the public calls.
 */
#ifndef OCTO_ADAPTERS_SDL_VERSION_H
#define OCTO_ADAPTERS_SDL_VERSION_H

#ifdef OCTO_WITH_SDL3
#include <SDL3/SDL.h>
#include <octopick/sdl3.h>

#define octo_sdl octo_sdl3
#define octo_sdl_create octo_sdl3_create
#define octo_sdl_desc octo_sdl3_desc
#define octo_sdl_destroy octo_sdl3_destroy
#define octo_sdl_feed octo_sdl3_feed
#define octo_sdl_fit_camera octo_sdl3_fit_camera
#define octo_sdl_set_window octo_sdl3_set_window
#define octo_sdl_update octo_sdl3_update
#define octo_sdl_window octo_sdl3_window
#else
#include <SDL.h>
#include <octopick/sdl.h>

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
