#include "model/checks/changes.h"

static GHashTable *
collect_lines (const SwText *text)
{
  GHashTable *lines = g_hash_table_new (NULL, NULL);

  for (guint i = 0; i < sw_text_count_lines (text); i++)
    g_hash_table_add (lines, (gpointer)sw_text_get_line (text, i));
  return lines;
}

/* An edit shares every line that it leaves alone, so their addresses tell them apart. */
GArray *
sw_text_list_changes (const SwText *before, const SwText *after)
{
  const SwText *texts[] = { before, after };
  g_autoptr (GHashTable) old_lines = collect_lines (before);
  g_autoptr (GHashTable) new_lines = collect_lines (after);
  GArray *changes = g_array_new (FALSE, FALSE, sizeof (SwChangedLine));

  for (guint at[] = { 0, 0 };
       at[0] < sw_text_count_lines (before) || at[1] < sw_text_count_lines (after);
       at[0]++, at[1]++)
    for (int is_added = FALSE; is_added <= TRUE; is_added++)
      for (; at[is_added] < sw_text_count_lines (texts[is_added]); at[is_added]++)
        {
          SwChangedLine change
              = { is_added, at[is_added], sw_text_get_line (texts[is_added], at[is_added]) };

          if (g_hash_table_contains (is_added ? old_lines : new_lines, change.line))
            break;
          g_array_append_val (changes, change);
        }
  return changes;
}
