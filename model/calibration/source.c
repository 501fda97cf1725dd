#include "model/calibration/source.h"

#include "model/calibration/engine.h"
#include "model/calibration/schema.h"
#include "model/calibration/titles.h"

gboolean
sw_line_voids_calibration (const SwLine *line)
{
  return line->kind == SW_LINE_OTHER || line->kind == SW_LINE_BROKEN_HEADER;
}

static int
read_integer (const SwSection *section, const char *key)
{
  const SwLine *entry = sw_section_get_entry (section, key);

  return entry ? sw_ini_parse_integer (entry->value) : 0;
}

static void
read_steps (const SwSection *section, GArray *steps)
{
  int count = read_integer (section, SW_STEP_COUNT_KEY);

  for (int i = 0; i < MIN (count, SW_MAX_STEPS); i++)
    {
      g_autofree char *x = sw_step_key (i, 'x');
      g_autofree char *y = sw_step_key (i, 'y');
      SwGridPosition position = { read_integer (section, x), read_integer (section, y) };

      g_array_append_val (steps, position);
    }
}

gboolean
sw_animation_is_cut_short (const SwAnimation *animation, SwSide side)
{
  return read_integer (animation->sections[side], SW_STEP_COUNT_KEY) > SW_MAX_STEPS;
}

static void
animation_free (gpointer data)
{
  SwAnimation *animation = data;

  for (SwSide side = 0; side < SW_N_SIDES; side++)
    {
      g_clear_pointer (&animation->sections[side], sw_section_unref);
      g_array_unref (animation->steps[side]);
    }
  g_free (animation->name);
  g_free (animation);
}

static SwAnimation *
ensure_animation (SwCalibrationSource *source, const char *name)
{
  SwAnimation *animation = g_hash_table_lookup (source->animations_by_name, name);

  if (animation)
    return animation;

  animation = g_new0 (SwAnimation, 1);
  animation->name = g_strdup (name);
  for (SwSide side = 0; side < SW_N_SIDES; side++)
    animation->steps[side] = g_array_new (FALSE, FALSE, sizeof (SwGridPosition));
  g_ptr_array_add (source->animations, animation);
  g_hash_table_insert (source->animations_by_name, animation->name, animation);
  return animation;
}

static void
add_section (SwCalibrationSource *source, const SwSection *section)
{
  SwFrameSection frame;
  SwSide side;
  g_autofree char *name = sw_animation_title_parse (section->title, &side);

  if (name)
    {
      SwAnimation *animation = ensure_animation (source, name);

      animation->sections[side] = sw_section_ref (section);
      read_steps (section, animation->steps[side]);
    }
  else if (sw_frame_title_parse (section->title, &frame.position))
    {
      frame.section = sw_section_ref (section);
      g_array_append_val (source->frames, frame);
      if (sw_cell_at (frame.position) != SW_CELL_NONE)
        source->cells[sw_cell_at (frame.position)] = section;
    }
  else if (sw_section_has_title (section, sw_slice (sw_common_schema.title)))
    source->common = sw_section_ref (section);
}

/* For each title in order of first use, the lines of all the sections that have it. */
static GPtrArray *
gather_lines (const SwText *text)
{
  GPtrArray *groups = g_ptr_array_new_with_free_func ((GDestroyNotify)g_ptr_array_unref);
  g_autoptr (GHashTable) by_title
      = g_hash_table_new_full (g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, NULL);

  for (guint i = 0; i < sw_text_count_sections (text); i++)
    {
      const SwSection *section = sw_text_get_section (text, i);
      g_autoptr (GBytes) title = g_bytes_new_static (section->title.start, section->title.length);
      GPtrArray *lines = g_hash_table_lookup (by_title, title);

      if (!lines)
        {
          lines = g_ptr_array_new ();
          g_ptr_array_add (groups, lines);
          g_hash_table_insert (by_title, g_steal_pointer (&title), lines);
        }
      for (guint j = 0; j < section->n_lines; j++)
        g_ptr_array_add (lines, section->lines[j]);
    }
  return groups;
}

static void
frame_section_clear (gpointer data)
{
  sw_section_unref (((SwFrameSection *)data)->section);
}

SwCalibrationSource *
sw_calibration_source_new (const SwText *text)
{
  SwCalibrationSource *source = g_new0 (SwCalibrationSource, 1);
  g_autoptr (GPtrArray) groups = gather_lines (text);

  source->text = sw_text_ref (text);
  source->frames = g_array_new (FALSE, FALSE, sizeof (SwFrameSection));
  g_array_set_clear_func (source->frames, frame_section_clear);
  source->animations = g_ptr_array_new_with_free_func (animation_free);
  source->animations_by_name = g_hash_table_new (g_str_hash, g_str_equal);

  for (guint i = 0; i < groups->len; i++)
    {
      GPtrArray *lines = groups->pdata[i];
      g_autoptr (SwSection) merged
          = sw_section_new (sw_text_get_dialect (text), (SwLine **)lines->pdata, lines->len);

      add_section (source, merged);
    }
  return source;
}

void
sw_calibration_source_free (SwCalibrationSource *source)
{
  g_hash_table_unref (source->animations_by_name);
  g_ptr_array_unref (source->animations);
  g_array_unref (source->frames);
  g_clear_pointer (&source->common, sw_section_unref);
  sw_text_unref (source->text);
  g_free (source);
}

GPtrArray *
sw_calibration_sources_new (void)
{
  return g_ptr_array_new_with_free_func ((GDestroyNotify)sw_calibration_source_free);
}

/* Episodes hold INI files of many other kinds, some with a [common] of their own. */
static gboolean
belongs_in_calibration (const SwSection *section)
{
  SwSlice title
      = sw_slice_trim (sw_slice_until (sw_slice_skip (section->lines[0]->content, 1), "]"));
  g_autofree char *corrected = sw_title_correct (title);
  gboolean has_keys = FALSE;

  if (!sw_slice_is (title, sw_common_schema.title))
    return corrected || sw_title_is_known (title);
  for (guint i = 0; i < section->n_lines; i++)
    {
      if (sw_schema_find_slice (&sw_common_schema, section->lines[i]->name, 0))
        return TRUE;
      has_keys |= section->lines[i]->kind == SW_LINE_ENTRY;
    }
  return !has_keys;
}

gboolean
sw_text_is_calibration (const SwText *text)
{
  for (guint i = 1; i < sw_text_count_sections (text); i++)
    if (belongs_in_calibration (sw_text_get_section (text, i)))
      return TRUE;
  return sw_text_count_sections (text) == 1
         && sw_section_get_content_end (sw_text_get_section (text, 0)) == 0;
}
