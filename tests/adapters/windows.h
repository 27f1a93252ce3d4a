/* Two real windows with an adapter each, from one window library. Window n has the title "window n" and view_window n.
 */
#ifndef TESTS_ADAPTERS_WINDOWS_H
#define TESTS_ADAPTERS_WINDOWS_H

#include "support/check.h"

void windows_open(size_t number, int width, int height, octo_manager *manager);
void windows_fit_camera(size_t number, octo_camera *camera);
void windows_set_relative(size_t number);

/* Waits a moment for events, feeds them, and updates the adapters. */
void windows_pump(void);

void windows_close(void);

#endif
