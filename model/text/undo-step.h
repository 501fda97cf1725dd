#pragma once

#include <glib-object.h>

#include "model/text/text.h"

/* All that undo can bring back. */
typedef struct
{
  SwText *text;
  GObject *sprites;
} SwSnapshot;

void sw_snapshot_set (SwSnapshot *snapshot, const SwSnapshot *from);
void sw_snapshot_clear (SwSnapshot *snapshot);
gboolean sw_snapshot_equal (const SwSnapshot *a, const SwSnapshot *b);

/* The difference between two snapshots, which can be applied either way. */
typedef struct SwUndoStep SwUndoStep;

typedef enum
{
  SW_UNDO_BACK,
  SW_UNDO_FORWARD,
} SwUndoDirection;

SwUndoStep *sw_undo_step_new (const char *label, const SwSnapshot *before, const SwSnapshot *after);
void sw_undo_step_free (SwUndoStep *step);
const char *sw_undo_step_get_label (const SwUndoStep *step);
gboolean sw_undo_step_changes_sprites (const SwUndoStep *step);
void sw_undo_step_apply (const SwUndoStep *step, SwSnapshot *snapshot, SwUndoDirection direction);
