#include "model/text/step.h"

typedef struct
{
  GPtrArray *sections;
  SwEncoding encoding;
  GObject *attachment;
} Side;

struct SwStep
{
  char *label;
  guint first;
  Side sides[2]; /* where each direction leads */
};

void
sw_snapshot_set (SwSnapshot *snapshot, const SwSnapshot *from)
{
  SwText *text = sw_text_ref (from->text);

  g_clear_pointer (&snapshot->text, sw_text_unref);
  snapshot->text = text;
  g_set_object (&snapshot->attachment, from->attachment);
}

void
sw_snapshot_clear (SwSnapshot *snapshot)
{
  g_clear_pointer (&snapshot->text, sw_text_unref);
  g_clear_object (&snapshot->attachment);
}

gboolean
sw_snapshot_equal (const SwSnapshot *a, const SwSnapshot *b)
{
  return a->attachment == b->attachment && sw_text_equal (a->text, b->text);
}

static Side
make_side (const SwSnapshot *snapshot, guint first, guint n_after, gboolean with_attachment)
{
  Side side = {
    .sections = g_ptr_array_new_with_free_func ((GDestroyNotify)sw_section_unref),
    .encoding = sw_text_get_encoding (snapshot->text),
  };

  for (guint i = first; i + n_after < sw_text_count_sections (snapshot->text); i++)
    g_ptr_array_add (side.sections, sw_section_ref (sw_text_get_section (snapshot->text, i)));
  if (with_attachment)
    g_set_object (&side.attachment, snapshot->attachment);
  return side;
}

SwStep *
sw_step_new (const char *label, const SwSnapshot *before, const SwSnapshot *after)
{
  guint n_before = sw_text_count_sections (before->text);
  guint n_after = sw_text_count_sections (after->text);
  guint head = 0;
  guint tail = 0;

  while (head < MIN (n_before, n_after)
         && sw_text_get_section (before->text, head) == sw_text_get_section (after->text, head))
    head++;
  while (head + tail < MIN (n_before, n_after)
         && sw_text_get_section (before->text, n_before - 1 - tail)
                == sw_text_get_section (after->text, n_after - 1 - tail))
    tail++;

  SwStep *step = g_new0 (SwStep, 1);
  gboolean with_attachment = before->attachment != after->attachment;

  step->label = g_strdup (label);
  step->first = head;
  step->sides[SW_STEP_BACK] = make_side (before, head, tail, with_attachment);
  step->sides[SW_STEP_FORWARD] = make_side (after, head, tail, with_attachment);
  return step;
}

void
sw_step_free (SwStep *step)
{
  for (guint i = 0; i < G_N_ELEMENTS (step->sides); i++)
    {
      g_ptr_array_unref (step->sides[i].sections);
      g_clear_object (&step->sides[i].attachment);
    }
  g_free (step->label);
  g_free (step);
}

const char *
sw_step_get_label (const SwStep *step)
{
  return step->label;
}

gboolean
sw_step_changes_attachment (const SwStep *step)
{
  return step->sides[SW_STEP_BACK].attachment != step->sides[SW_STEP_FORWARD].attachment;
}

void
sw_step_apply (const SwStep *step, SwSnapshot *snapshot, SwStepDirection direction)
{
  const Side *to = &step->sides[direction];
  const Side *from = &step->sides[!direction];

  snapshot->text
      = sw_text_splice_sections (snapshot->text, step->first, from->sections->len, to->sections);
  /* These two can also change outside the history, so only a step that changed them sets them. */
  if (!sw_encoding_equal (from->encoding, to->encoding))
    snapshot->text = sw_text_with_encoding (snapshot->text, to->encoding);
  if (sw_step_changes_attachment (step))
    g_set_object (&snapshot->attachment, to->attachment);
}
