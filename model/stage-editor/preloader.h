#pragma once

#include "model/stage-editor/stage-editor.h"

/* Decodes sprites off the main thread, so that opening or scrubbing a heavy stage never freezes the
 * window. It emits "progressed" when more of them can be drawn. */
#define SW_TYPE_PRELOADER (sw_preloader_get_type ())
G_DECLARE_FINAL_TYPE (SwPreloader, sw_preloader, SW, PRELOADER, GObject)

SwPreloader *sw_preloader_new (SwStageEditor *editor);

/* Drops the items of the editor's stage that are not decoded yet, and decodes them; after that, the
 * other frames of the animations in the list. */
void sw_preloader_filter (SwPreloader *self, SwDrawList *list);
