#pragma once

#include "app/page.h"

/* One document, or the welcome page until it has one. */
#define SW_TYPE_WINDOW (sw_window_get_type ())
G_DECLARE_FINAL_TYPE (SwWindow, sw_window, SW, WINDOW, GtkApplicationWindow)

SwWindow *sw_window_new (GtkApplication *application);

/* A window takes one page, for good. */
void sw_window_set_page (SwWindow *self, SwPage *page);
SwPage *sw_window_get_page (SwWindow *self);
SwActionSet *sw_window_get_actions (SwWindow *self);
