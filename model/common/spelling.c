#include "model/common/spelling.h"

#define MAX_WORD 32
#define TOO_FAR G_MAXUINT

/* The fewest insertions, removals, changes and swaps of neighbours from one to the other. */
static guint
count_slips (SwSlice typed, const char *word)
{
  gsize length = strlen (word);
  guint allowed = length < 3 ? 0 : length < 6 ? 1 : 2;
  guint cost[MAX_WORD + 1][MAX_WORD + 1];

  if (typed.length > MAX_WORD || length > MAX_WORD || typed.length > length + allowed
      || typed.length + allowed < length)
    return TOO_FAR;

  for (gsize i = 0; i <= typed.length; i++)
    for (gsize j = 0; j <= length; j++)
      {
        if (i == 0 || j == 0)
          {
            cost[i][j] = i + j;
            continue;
          }

        char have = g_ascii_tolower (typed.start[i - 1]), want = g_ascii_tolower (word[j - 1]);
        guint least = MIN (cost[i - 1][j], cost[i][j - 1]) + 1;

        least = MIN (least, cost[i - 1][j - 1] + (have != want));
        if (i > 1 && j > 1 && have == g_ascii_tolower (word[j - 2])
            && want == g_ascii_tolower (typed.start[i - 2]))
          least = MIN (least, cost[i - 2][j - 2] + 1);
        cost[i][j] = least;
      }
  return cost[typed.length][length] <= allowed ? cost[typed.length][length] : TOO_FAR;
}

gboolean
sw_spelling_is_near (SwSlice typed, const char *word)
{
  return count_slips (typed, word) != TOO_FAR;
}

static gboolean
is_nearer (SwSlice typed, const char *word, guint *fewest)
{
  guint slips = count_slips (typed, word);

  if (slips >= *fewest)
    return FALSE;
  *fewest = slips;
  return TRUE;
}

const SwKey *
sw_spelling_find_key (const SwSchema *schema, SwSlice typed)
{
  const SwKey *nearest = NULL;
  guint fewest = TOO_FAR;

  for (guint i = 0; i < schema->n_keys; i++)
    if (is_nearer (typed, schema->keys[i].name, &fewest))
      nearest = &schema->keys[i];
  return nearest;
}

const SwChoice *
sw_spelling_find_choice (const SwKey *key, const SwReading *reading, SwSlice typed)
{
  const SwChoice *nearest = NULL;
  guint fewest = TOO_FAR;

  for (const SwChoice *choice = key->choices; choice->word; choice++)
    if ((choice->engines == 0 || (choice->engines & reading->engine_bit))
        && is_nearer (typed, choice->word, &fewest))
      nearest = choice;
  return nearest;
}

gboolean
sw_slice_is_key_like (SwSlice word)
{
  for (gsize i = 0; i < word.length; i++)
    if (!g_ascii_isalnum (word.start[i]) && word.start[i] != '.' && word.start[i] != '_')
      return FALSE;
  return word.length > 0;
}
