/*
 * cglm, with its vector code turned off. That code adds in another order on each architecture, and fuses multiply-adds
 * under -march=native, so a rotation would give a matrix whose last bits depend on the build.
 */
#ifndef OCTO_BASE_SCALAR_CGLM_H
#define OCTO_BASE_SCALAR_CGLM_H

#include "base/strict_math.h"

/* cglm includes these, and they must see the true macros. */
#include <math.h>
#include <stdlib.h>

/* cglm has no switch for it, so the macros that it tests are hidden, and its header of intrinsics is marked as read. */
#pragma push_macro("__SSE__")
#pragma push_macro("__SSE2__")
#pragma push_macro("__AVX__")
#pragma push_macro("__wasm_simd128__")
#undef __SSE__
#undef __SSE2__
#undef __AVX__
#undef __wasm_simd128__
#define cglm_intrin_h

#include <cglm/struct/mat3.h>
#include <cglm/struct/quat.h>
#include <cglm/struct/vec2.h>
#include <cglm/struct/vec3.h>

#pragma pop_macro("__SSE__")
#pragma pop_macro("__SSE2__")
#pragma pop_macro("__AVX__")
#pragma pop_macro("__wasm_simd128__")

#endif
