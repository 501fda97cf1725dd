#pragma once

#include "model/render/compare.h"
#include "model/stage-editor/stage-editor.h"

/* An editor's screen as each engine draws it. While it is on, it works out off the main thread
 * which layers differ, and emits "examined" when it has. It emits "changed" when its settings do.
 */
#define SW_TYPE_COMPARISON (sw_comparison_get_type ())
G_DECLARE_FINAL_TYPE (SwComparison, sw_comparison, SW, COMPARISON, GObject)

typedef struct
{
  gboolean is_on;
  gboolean is_wipe; /* rather than side by side */
  gboolean marks_pixels;
  double wipe; /* the share of the screen that shows the first engine */
} SwCompareSettings;

SwComparison *sw_comparison_new (SwStageEditor *editor);

SwCompareSettings sw_comparison_get_settings (SwComparison *self);
void sw_comparison_set_settings (SwComparison *self, SwCompareSettings settings);

/* The shown layers at the playhead. */
SwDrawList *sw_comparison_place (SwComparison *self, SwEngine engine);

/* The scene that the last such list came from. */
SwScene *sw_comparison_get_scene (SwComparison *self, SwEngine engine);

/* The latest result, with M.U.G.E.N's picture first. */
typedef struct
{
  SwStage *stage; /* whose layers are meant; NULL before the first result */
  GArray *layers; /* of SwLayerDifference */
  double share;   /* of the screen's pixels that differ */
} SwExamination;

const SwExamination *sw_comparison_get_examination (SwComparison *self);
