#include "model/text/undo-step.h"

typedef struct
{
  GPtrArray *sections;
  SwEncoding encoding;
  GObject *sprites;
} Side;

struct SwUndoStep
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
  g_set_object (&snapshot->sprites, from->sprites);
}

void
sw_snapshot_clear (SwSnapshot *snapshot)
{
  g_clear_pointer (&snapshot->text, sw_text_unref);
  g_clear_object (&snapshot->sprites);
}

gboolean
sw_snapshot_equal (const SwSnapshot *a, const SwSnapshot *b)
{
  return a->sprites == b->sprites && sw_text_equal (a->text, b->text);
}

static Side
make_side (const SwSnapshot *snapshot, guint first, guint n_after, gboolean with_sprites)
{
  Side side = {
    .sections = g_ptr_array_new_with_free_func ((GDestroyNotify)sw_section_unref),
    .encoding = sw_text_get_encoding (snapshot->text),
  };

  for (guint i = first; i + n_after < sw_text_count_sections (snapshot->text); i++)
    g_ptr_array_add (side.sections, sw_section_ref (sw_text_get_section (snapshot->text, i)));
  if (with_sprites)
    g_set_object (&side.sprites, snapshot->sprites);
  return side;
}

SwUndoStep *
sw_undo_step_new (const char *label, const SwSnapshot *before, const SwSnapshot *after)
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

  SwUndoStep *step = g_new0 (SwUndoStep, 1);
  gboolean with_sprites = before->sprites != after->sprites;

  step->label = g_strdup (label);
  step->first = head;
  step->sides[SW_UNDO_BACK] = make_side (before, head, tail, with_sprites);
  step->sides[SW_UNDO_FORWARD] = make_side (after, head, tail, with_sprites);
  return step;
}

void
sw_undo_step_free (SwUndoStep *step)
{
  for (guint i = 0; i < G_N_ELEMENTS (step->sides); i++)
    {
      g_ptr_array_unref (step->sides[i].sections);
      g_clear_object (&step->sides[i].sprites);
    }
  g_free (step->label);
  g_free (step);
}

const char *
sw_undo_step_get_label (const SwUndoStep *step)
{
  return step->label;
}

gboolean
sw_undo_step_changes_sprites (const SwUndoStep *step)
{
  return step->sides[SW_UNDO_BACK].sprites != step->sides[SW_UNDO_FORWARD].sprites;
}

void
sw_undo_step_apply (const SwUndoStep *step, SwSnapshot *snapshot, SwUndoDirection direction)
{
  const Side *to = &step->sides[direction];
  const Side *from = &step->sides[!direction];

  snapshot->text
      = sw_text_splice_sections (snapshot->text, step->first, from->sections->len, to->sections);
  /* These two can also change outside the history, so only a step that changed them sets them. */
  if (!sw_encoding_equal (from->encoding, to->encoding))
    snapshot->text = sw_text_with_encoding (snapshot->text, to->encoding);
  if (sw_undo_step_changes_sprites (step))
    g_set_object (&snapshot->sprites, to->sprites);
}
