#pragma once

#include <gtk/gtk.h>

#include "model/stage-editor/timeline/timeline.h"

/* A ruler, and below it a row of keys and bars for each of a timeline's rows. The corner above the
 * rows' labels is left free for buttons. */
#define SW_TYPE_DOPE_SHEET (sw_dope_sheet_get_type ())
G_DECLARE_FINAL_TYPE (SwDopeSheet, sw_dope_sheet, SW, DOPE_SHEET, GtkDrawingArea)

SwDopeSheet *sw_dope_sheet_new (SwTimeline *timeline);

/* For a scrollbar, in pixels. */
GtkAdjustment *sw_dope_sheet_get_scroll (SwDopeSheet *self);

/* About the playhead. */
void sw_dope_sheet_zoom (SwDopeSheet *self, double factor);
void sw_dope_sheet_fit (SwDopeSheet *self);

/* Where a tick is on a section's row, or on the ruler for SW_NO_SECTION. */
SwPoint sw_dope_sheet_locate (SwDopeSheet *self, SwSectionId id, int tick);
