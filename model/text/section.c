#include "model/text/section.h"

SwSection *
sw_section_new (const SwDialect *dialect, SwLine *const *lines, guint n_lines)
{
  SwSection *section = g_atomic_rc_box_alloc0 (sizeof (SwSection) + n_lines * sizeof (gpointer));
  gboolean has_header = n_lines > 0 && sw_line_starts_section (lines[0]);

  section->id = has_header ? lines[0]->section_id : SW_PREAMBLE;
  section->dialect = dialect;
  section->title = has_header ? lines[0]->name : sw_slice ("");
  section->end_mark = -1;
  section->n_lines = n_lines;
  for (guint i = 0; i < n_lines; i++)
    {
      section->lines[i] = sw_line_ref (lines[i]);
      if (section->end_mark < 0 && sw_line_ends_file (lines[i]))
        section->end_mark = (int)i;
    }
  return section;
}

SwSection *
sw_section_ref (const SwSection *section)
{
  return g_atomic_rc_box_acquire ((SwSection *)section);
}

static void
section_clear (gpointer data)
{
  SwSection *section = data;

  for (guint i = 0; i < section->n_lines; i++)
    sw_line_unref (section->lines[i]);
}

void
sw_section_unref (SwSection *section)
{
  g_atomic_rc_box_release_full (section, section_clear);
}

gboolean
sw_section_equal (const SwSection *a, const SwSection *b)
{
  if (a == b)
    return TRUE;
  if (a->n_lines != b->n_lines)
    return FALSE;
  for (guint i = 0; i < a->n_lines; i++)
    if (!sw_line_equal (a->lines[i], b->lines[i]))
      return FALSE;
  return TRUE;
}

gboolean
sw_section_has_title (const SwSection *section, SwSlice title)
{
  if (title.length == 0 || section->title.length != title.length)
    return FALSE;
  if (section->dialect->titles_match_case)
    return sw_slice_equal (section->title, title);
  return g_ascii_strncasecmp (section->title.start, title.start, title.length) == 0;
}

gboolean
sw_section_is_disputed (const SwSection *section)
{
  const char *title = section->dialect->disputed_title;
  SwSlice rest = sw_slice_skip (section->title, sw_slice_until (section->title, ". ").length);

  return title
         && sw_slice_is (
             sw_slice_starts_with (rest, ".") ? sw_slice_skip (rest, 1) : section->title, title);
}

int
sw_section_find_key (const SwSection *section, const char *key)
{
  int found = -1;

  for (guint i = 0; section && i < section->n_lines; i++)
    {
      if (sw_line_has_key (section->lines[i], key))
        {
          found = (int)i;
          if (!section->dialect->last_duplicate_wins)
            break;
        }
    }
  return found;
}

const SwLine *
sw_section_get_entry (const SwSection *section, const char *key)
{
  int index = sw_section_find_key (section, key);

  return index < 0 ? NULL : section->lines[index];
}

guint
sw_section_get_content_end (const SwSection *section)
{
  guint end = section->n_lines;

  while (end > 0 && section->lines[end - 1]->content.length == 0)
    end--;
  return end;
}
