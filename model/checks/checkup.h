#pragma once

#include "model/checks/holes/fit.h"
#include "model/editor/stage-editor.h"

/* Keeps an edited stage's problem list up to date, holes included, working on other threads once
 * the edits pause. It emits "changed" when the hole search starts, gets on or ends, and "fitted"
 * with a sentence for the user when a fit has ended. */
#define SW_TYPE_CHECKUP (sw_checkup_get_type ())
G_DECLARE_FINAL_TYPE (SwCheckup, sw_checkup, SW, CHECKUP, GObject)

/* Looks for the stage's files, on any thread; see files.h. */
typedef GHashTable *(*SwSurveyFunc) (const char *path, const SwStage *stage, SwSpriteBank *sprites);

SwCheckup *sw_checkup_new (SwStageEditor *editor, SwSurveyFunc survey);

/* Stops all work for good. */
void sw_checkup_end (SwCheckup *self);

/* Where the stage is saved, or NULL. Its files are looked for again. */
void sw_checkup_set_path (SwCheckup *self, const char *path);

/* Whether the search is on a 4:3 screen for a wide stage, and on a 16:9 one for any other. */
gboolean sw_checkup_get_other_aspect (SwCheckup *self);
void sw_checkup_set_other_aspect (SwCheckup *self, gboolean other);

void sw_checkup_search (SwCheckup *self);

/* Changes the bounds as one undo step, unless the stage is edited first. */
void sw_checkup_fit (SwCheckup *self, SwFitMode mode);

/* Stops searching or fitting. The next edit starts a search again. */
void sw_checkup_stop (SwCheckup *self);

/* FALSE while neither is running. `fraction` may be NULL. */
gboolean sw_checkup_get_progress (SwCheckup *self, double *fraction);
char *sw_checkup_describe (SwCheckup *self);

/* What the holes in the problem list refer to, or NULL. It may be older than the stage. */
const SwHoleReport *sw_checkup_get_report (SwCheckup *self);

/* Puts the editor's view and playhead on one of those holes. */
void sw_checkup_visit (SwCheckup *self, const SwHole *hole);

/* The hole that the editor's picture now shows, or NULL. */
const SwHole *sw_checkup_get_shown_hole (SwCheckup *self);
