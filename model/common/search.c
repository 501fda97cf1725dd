#include "model/common/search.h"

#include <glib/gi18n.h>

/* What one word of a query earns. A word in the place earns half. */
enum
{
  SCORE_INSIDE = 2,
  SCORE_WORD_START = 6,
  SCORE_WORD = 8,
  SCORE_FIRST_WORD = 1, /* on top of those two */
  SCORE_WHOLE_NAME = 100,
};

#define N_NAMES 3

typedef struct
{
  SwSearchItem item;
  const char *names[N_NAMES], *place; /* folded */
  int score;
} Entry;

struct SwSearch
{
  GPtrArray *entries;
  GStringChunk *texts;
};

SwSearch *
sw_search_new (void)
{
  SwSearch *self = g_rc_box_new (SwSearch);

  *self = (SwSearch){ g_ptr_array_new_with_free_func (g_free), g_string_chunk_new (4096) };
  return self;
}

SwSearch *
sw_search_ref (SwSearch *self)
{
  return g_rc_box_acquire (self);
}

static void
clear (gpointer data)
{
  SwSearch *self = data;

  g_ptr_array_unref (self->entries);
  g_string_chunk_free (self->texts);
}

void
sw_search_unref (SwSearch *self)
{
  g_rc_box_release_full (self, clear);
}

/* Its words in lower case and without accents, each between spaces: " save as ". */
static char *
fold (const char *text)
{
  g_autofree char *valid = g_utf8_make_valid (text ? text : "", -1);
  g_autofree char *lower = g_utf8_casefold (valid, -1);
  g_autofree char *parts = g_utf8_normalize (lower, -1, G_NORMALIZE_ALL);
  GString *folded = g_string_new (" ");

  for (const char *at = parts; *at; at = g_utf8_next_char (at))
    {
      gunichar c = g_utf8_get_char (at);

      if (g_unichar_isalnum (c))
        g_string_append_unichar (folded, c);
      else if (!g_unichar_ismark (c) && !g_str_has_suffix (folded->str, " "))
        g_string_append_c (folded, ' ');
    }
  if (!g_str_has_suffix (folded->str, " "))
    g_string_append_c (folded, ' ');
  return g_string_free (folded, FALSE);
}

/* Replaces `*text` by a copy, and returns its folded form. */
static const char *
keep (SwSearch *self, const char **text)
{
  g_autofree char *folded = fold (*text);

  *text = g_string_chunk_insert_const (self->texts, *text ? *text : "");
  return g_string_chunk_insert_const (self->texts, folded);
}

void
sw_search_add (SwSearch *self, SwSearchItem item)
{
  Entry *entry = g_new0 (Entry, 1);

  entry->names[0] = keep (self, &item.title);
  entry->names[1] = keep (self, &item.alias);
  entry->names[2] = keep (self, &item.english);
  entry->place = keep (self, &item.place);
  entry->item = item;
  g_ptr_array_add (self->entries, entry);
}

void
sw_search_add_keys (SwSearch *self, SwForm *form, SwSearchItem model)
{
  const SwSchema *schema = sw_form_get_schema (form);

  model.place = sw_form_get_title (form);
  for (const SwKey *key = schema->keys; key < schema->keys + schema->n_keys; key++)
    if (sw_form_shows (form, key))
      {
        model.title = _(key->label);
        model.english = key->label;
        model.alias = model.name = key->name;
        sw_search_add (self, model);
      }
}

static int
score_word (const char *text, const char *word)
{
  int best = 0;

  for (const char *at = strstr (text, word); at; at = strstr (at + 1, word))
    {
      int score = at[strlen (word)] == ' ' ? SCORE_WORD : SCORE_WORD_START;

      if (at == text + 1)
        score += SCORE_FIRST_WORD;
      best = MAX (best, at[-1] == ' ' ? score : SCORE_INSIDE);
    }
  return best;
}

/* 0 if a word is missing. */
static int
score_entry (const Entry *entry, const char *query, char **words)
{
  int total = 1;

  for (char **word = words; *word; word++)
    {
      int best = score_word (entry->place, *word) / 2;

      for (guint i = 0; i < N_NAMES; i++)
        best = MAX (best, score_word (entry->names[i], *word));
      if (best == 0)
        return 0;
      total += best;
    }
  for (guint i = 0; *words && i < N_NAMES; i++)
    if (g_str_equal (entry->names[i], query))
      return total + SCORE_WHOLE_NAME;
  return total;
}

static int
compare (gconstpointer first, gconstpointer second)
{
  const Entry *a = *(Entry *const *)first, *b = *(Entry *const *)second;

  return a->item.is_disabled != b->item.is_disabled ? a->item.is_disabled - b->item.is_disabled
                                                    : b->score - a->score;
}

GPtrArray *
sw_search_find (SwSearch *self, const char *query)
{
  g_autofree char *folded = fold (query);
  g_autofree char *bare = g_strstrip (g_strdup (folded));
  g_auto (GStrv) words = g_strsplit (bare, " ", -1);
  GPtrArray *found = g_ptr_array_new ();

  for (guint i = 0; i < self->entries->len; i++)
    {
      Entry *entry = self->entries->pdata[i];

      entry->score = score_entry (entry, folded, words);
      if (entry->score > 0)
        g_ptr_array_add (found, entry);
    }
  /* The sort is stable, and an entry starts with its item. */
  g_ptr_array_sort (found, compare);
  return found;
}
