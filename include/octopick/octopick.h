/** @file
 * All of the core library. The other libraries have their own headers: sdl.h, sdl3.h, glfw.h and gl.h.
 */
#ifndef OCTOPICK_OCTOPICK_H
#define OCTOPICK_OCTOPICK_H

#include <octopick/allocator.h>
#include <octopick/alpha_mask.h>
#include <octopick/api.h>
#include <octopick/appearance.h>
#include <octopick/batch.h>
#include <octopick/behavior.h>
#include <octopick/builders.h>
#include <octopick/camera.h>
#include <octopick/collider.h>
#include <octopick/custom_shape.h>
#include <octopick/distortion.h>
#include <octopick/draggable.h>
#include <octopick/driver.h>
#include <octopick/element.h>
#include <octopick/event.h>
#include <octopick/event_log.h>
#include <octopick/geometry.h>
#include <octopick/gizmo.h>
#include <octopick/height_field.h>
#include <octopick/hit.h>
#include <octopick/hover.h>
#include <octopick/id_buffer.h>
#include <octopick/input.h>
#include <octopick/manager.h>
#include <octopick/mesh.h>
#include <octopick/object.h>
#include <octopick/parallel.h>
#include <octopick/pick.h>
#include <octopick/picker.h>
#include <octopick/pointer.h>
#include <octopick/polling.h>
#include <octopick/proximity.h>
#include <octopick/region.h>
#include <octopick/scene.h>
#include <octopick/skin.h>
#include <octopick/snap.h>
#include <octopick/status.h>
#include <octopick/texel.h>
#include <octopick/tile_map.h>
#include <octopick/transform.h>
#include <octopick/undo.h>
#include <octopick/view.h>

#endif
