#include "model/text/changes.h"

#define NEVER G_MAXUINT

/* How many sections on from `index` this very section comes in `text`. */
static guint
find_distance (const SwText *text, guint index, const SwSection *section)
{
  int found = sw_text_get_section_index (text, section->id);

  return found >= (int)index && sw_text_get_section (text, found) == section ? found - index
                                                                             : NEVER;
}

static const SwSection *
peek_section (const SwText *text, guint index)
{
  return index < sw_text_count_sections (text) ? sw_text_get_section (text, index) : NULL;
}

GArray *
sw_text_list_changes (const SwText *before, const SwText *after)
{
  GArray *changes = g_array_new (FALSE, FALSE, sizeof (SwLineChange));
  gboolean shares = sw_encoding_equal (sw_text_get_encoding (before), sw_text_get_encoding (after));
  SwLineChange change = { 0 };

  for (guint i = 0, j = 0;;)
    {
      const SwSection *old = peek_section (before, i);
      const SwSection *new = peek_section (after, j);

      if (old == new && (shares || !old))
        {
          if (change.n_removed > 0 || change.n_added > 0)
            g_array_append_val (changes, change);
          if (!old)
            return changes;
          change = (SwLineChange){ change.first + change.n_added + new->n_lines };
          i++;
          j++;
        }
      /* Of two sections that have changed places, the one that went further is shown anew. */
      else if (old && (!new || find_distance (after, j, old) >= find_distance (before, i, new)))
        {
          change.n_removed += old->n_lines;
          i++;
        }
      else
        {
          change.n_added += new->n_lines;
          j++;
        }
    }
}
