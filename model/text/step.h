#pragma once

#include <glib-object.h>

#include "model/text/text.h"

/* All that undo can bring back. */
typedef struct
{
  SwText *text;
  GObject *attachment;
} SwSnapshot;

void sw_snapshot_set (SwSnapshot *snapshot, const SwSnapshot *from);
void sw_snapshot_clear (SwSnapshot *snapshot);
gboolean sw_snapshot_equal (const SwSnapshot *a, const SwSnapshot *b);

/* The difference between two snapshots, which can be applied either way. */
typedef struct SwStep SwStep;

typedef enum
{
  SW_STEP_BACK,
  SW_STEP_FORWARD,
} SwStepDirection;

SwStep *sw_step_new (const char *label, const SwSnapshot *before, const SwSnapshot *after);
void sw_step_free (SwStep *step);
const char *sw_step_get_label (const SwStep *step);
gboolean sw_step_changes_attachment (const SwStep *step);
void sw_step_apply (const SwStep *step, SwSnapshot *snapshot, SwStepDirection direction);
