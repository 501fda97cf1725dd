#include "model/stage/equality.h"

#include "model/common/spelling.h"

/* Letter case and the slant of slashes make no difference to the engines. */
static char *
fold_path (const SwStage *stage, SwSlice typed)
{
  g_autofree char *path = sw_text_decode (stage->text, sw_slice_unquote (typed));

  return g_utf8_casefold (g_strdelimit (path, "\\", '/'), -1);
}

static gboolean
same_numbers (const double *a, const double *b, guint count)
{
  for (guint i = 0; i < count; i++)
    if (a[i] != b[i] && (sw_is_given (a[i]) || sw_is_given (b[i])))
      return FALSE;
  return TRUE;
}

static gboolean
same_value (const SwStage *a, const SwStage *b, guint index, const SwKey *key)
{
  const SwReading *reading = sw_engine_get_reading (a->engine);
  SwValue first = sw_key_read (key, reading, sw_stage_get_section (a, index));
  SwValue second = sw_key_read (key, reading, sw_stage_get_section (b, index));

  if (first.given != second.given || first.count != second.count)
    return FALSE;
  if (key->shape.kind == SW_KIND_PATH)
    {
      g_autofree char *one = fold_path (a, first.typed), *other = fold_path (b, second.typed);

      return g_str_equal (one, other);
    }
  if (sw_key_is_numeric (key) || key->shape.kind == SW_KIND_CHOICE)
    return same_numbers (first.items, second.items, SW_MAX_ITEMS);
  return sw_slice_equal (first.typed, second.typed);
}

/* The next line after `*index` that sets a key which the schema lacks, or NULL. */
static const SwLine *
next_unknown_key (const SwSchema *schema, const SwSection *section, guint *index)
{
  while (++*index < section->n_lines)
    {
      const SwLine *line = section->lines[*index];

      if (line->has_separator && sw_slice_is_key_like (line->name)
          && !sw_schema_find_slice (schema, line->name, 0))
        return line;
    }
  return NULL;
}

static gboolean
same_unknown_keys (const SwSchema *schema, const SwSection *a, const SwSection *b)
{
  for (guint i = 0, j = 0;;)
    {
      const SwLine *first = next_unknown_key (schema, a, &i);
      const SwLine *second = next_unknown_key (schema, b, &j);

      if (!first || !second)
        return first == second;
      if (!sw_slice_equal (first->content, second->content))
        return FALSE;
    }
}

static gboolean
same_frames (const SwAnim *a, const SwAnim *b)
{
  if (a->frames->len != b->frames->len || a->loop_frame != b->loop_frame
      || !same_numbers (&a->copy_of, &b->copy_of, 1))
    return FALSE;
  for (guint i = 0; i < a->frames->len; i++)
    {
      const SwFrame *first = sw_anim_get_frame (a, i), *second = sw_anim_get_frame (b, i);

      if (first->interpolate != second->interpolate
          || !sw_slice_equal (a->section->lines[first->line]->content,
                              b->section->lines[second->line]->content))
        return FALSE;
    }
  return TRUE;
}

static gboolean
same_section (const SwStage *a, const SwStage *b, guint index)
{
  const SwSection *first = sw_stage_get_section (a, index),
                  *second = sw_stage_get_section (b, index);
  SwSectionKind kind = sw_stage_get_kind (a, first->id);
  const SwSchema *schema = sw_stage_schema (kind);

  if (kind != sw_stage_get_kind (b, second->id))
    return FALSE;
  if (first == second)
    return TRUE;
  if (!sw_slice_equal (first->title, second->title))
    return FALSE;
  if (kind == SW_SECTION_ANIM)
    return same_frames (sw_stage_lookup_anim (a, first->id), sw_stage_lookup_anim (b, second->id));

  for (guint i = 0; i < schema->n_keys; i++)
    if (sw_key_is_obeyed (&schema->keys[i], sw_engine_get_reading (a->engine))
        && !same_value (a, b, index, &schema->keys[i]))
      return FALSE;
  return same_unknown_keys (schema, first, second);
}

gboolean
sw_stage_plays_same (const SwStage *a, const SwStage *b)
{
  if (sw_text_count_sections (a->text) != sw_text_count_sections (b->text))
    return FALSE;
  for (guint i = 0; i < sw_text_count_sections (a->text); i++)
    if (!same_section (a, b, i))
      return FALSE;
  return TRUE;
}
