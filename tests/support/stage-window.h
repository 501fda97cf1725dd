#pragma once

#include "app/stage/stage-page.h"
#include "tests/support/window.h"

static inline const SwStagePanes *
get_panes (SwWindow *window)
{
  return sw_stage_page_get_panes (SW_STAGE_PAGE (sw_window_get_page (window)));
}

/* From pixels of the game's screen to those of the canvas. */
static inline SwPoint
on_canvas (SwWindow *window, double x, double y)
{
  return sw_canvas_to_widget (get_panes (window)->canvas, (SwPoint){ x, y });
}

static inline void
assert_saved_has (SwWindow *window, const char *part)
{
  g_autofree char *saved = test_window_save (window);

  if (!strstr (saved, part))
    g_error ("“%s” is not in:\n%s", part, saved);
}
