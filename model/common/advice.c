#include "model/common/advice.h"

#include <glib/gi18n.h>

#include "model/text/glyphs.h"

/* A section, as the engine reads it. */
typedef struct
{
  const SwSection *section;
  const SwSchema *schema;
  const SwReading *reading;
  int type;
} Context;

static Context
read_context (SwAdviser adviser, const SwText *text, guint line)
{
  const SwSection *section = sw_text_get_section (text, sw_text_get_section_index_at (text, line));
  Context context = { section, adviser.format->find_schema (adviser.data, section),
                      adviser.format->get_reading (adviser.data) };

  if (context.schema)
    context.type = sw_schema_read_type (context.schema, context.reading, section);
  return context;
}

const SwKey *
sw_advice_find_key (SwAdviser adviser, const SwText *text, guint line)
{
  Context context = read_context (adviser, text, line);
  const SwLine *entry = sw_text_get_line (text, line);

  if (!context.schema || entry->kind != SW_LINE_ENTRY)
    return NULL;
  return sw_schema_find_slice (context.schema, entry->name, context.type);
}

static gboolean
is_offered (const SwChoice *choice, const SwReading *reading)
{
  return choice->engines == 0 || (choice->engines & reading->engine_bit);
}

static void
add_to_list (GString *list, const char *item)
{
  g_string_append_printf (list, "%s%s", list->len > 0 ? ", " : "", item);
}

static void
add_fact (GString *description, const char *heading, const char *fact)
{
  if (*fact)
    g_string_append_printf (description, "\n%s %s", heading, fact);
}

char *
sw_advice_describe_key (SwAdviser adviser, const SwKey *key)
{
  const SwReading *reading = adviser.format->get_reading (adviser.data);
  const SwShape *shape = sw_key_get_shape (key, reading);
  GString *description = g_string_new (_(key->help));
  g_autoptr (GString) values = g_string_new (NULL);
  g_autoptr (GString) fallback = g_string_new (NULL);

  for (guint i = 0; i < shape->n_items; i++)
    {
      if (key->item_labels)
        add_to_list (values, _(key->item_labels[i]));
      if (!sw_is_given (shape->fallback[i]))
        continue;

      g_autofree char *number = sw_number_format (shape->fallback[i]);
      if (!key->choices)
        add_to_list (fallback, number);
      else if (shape->fallback[i] >= 0)
        add_to_list (fallback, key->choices[(int)shape->fallback[i]].word);
    }
  for (const SwChoice *choice = key->choices; choice && choice->word; choice++)
    if (is_offered (choice, reading))
      add_to_list (values, choice->word);

  if (key->caveat)
    g_string_append_printf (description, "\n%s", _(key->caveat));

  /* Translators: this and the next two head a line of the help on a key. */
  add_fact (description, _("Values:"), values->str);
  add_fact (description, _("Unit:"), key->unit ? _(key->unit) : "");
  add_fact (description, _("Default:"), fallback->str);
  return g_string_free (description, FALSE);
}

static void
clear_completion (gpointer data)
{
  SwCompletion *completion = data;

  g_free (completion->word);
  g_free (completion->insertion);
}

static void
offer (GArray *completions, SwSlice typed, const char *word, const char *suffix, const char *label)
{
  if (typed.length > strlen (word) || g_ascii_strncasecmp (word, typed.start, typed.length) != 0)
    return;

  SwCompletion completion
      = { g_strdup (word), g_strconcat (word, suffix, NULL), label ? _(label) : NULL };
  g_array_append_val (completions, completion);
}

static void
offer_titles (GArray *completions, SwSlice typed, SwAdviser adviser, gboolean is_closed)
{
  g_autoptr (GPtrArray) titles = g_ptr_array_new_with_free_func (g_free);

  adviser.format->list_titles (adviser.data, titles);
  for (guint i = 0; i < titles->len; i++)
    offer (completions, typed, titles->pdata[i],
           is_closed || g_str_has_suffix (titles->pdata[i], " ") ? "" : "]", NULL);
}

static void
offer_keys (GArray *completions, SwSlice typed, const Context *context, const SwLine *line)
{
  for (guint i = 0; context->schema && i < context->schema->n_keys; i++)
    {
      const SwKey *key = &context->schema->keys[i];

      if (sw_key_is_obeyed (key, context->reading) && sw_key_suits_type (key, context->type)
          && !sw_section_get_entry (context->section, key->name))
        offer (completions, typed, key->name,
               line->has_separator ? "" : context->section->dialect->usual_separator, key->label);
    }
}

static void
offer_choices (GArray *completions, SwSlice typed, const SwKey *key, const SwReading *reading)
{
  for (const SwChoice *choice = key ? key->choices : NULL; choice && choice->word; choice++)
    {
      /* The word is whole, and Enter must make a new line. */
      if (sw_slice_is (typed, choice->word))
        {
          g_array_set_size (completions, 0);
          return;
        }
      if (is_offered (choice, reading))
        offer (completions, typed, choice->word, "", choice->label);
    }
}

static SwSlice
skip_blanks (SwSlice slice)
{
  while (slice.length > 0 && sw_is_blank (*slice.start))
    slice = sw_slice_skip (slice, 1);
  return slice;
}

GArray *
sw_advice_complete (SwAdviser adviser, const SwText *text, SwCaret caret, guint *n_typed)
{
  GArray *completions = g_array_new (FALSE, FALSE, sizeof (SwCompletion));
  Context context = read_context (adviser, text, caret.line);
  const SwLine *line = sw_text_get_line (text, caret.line);
  SwSlice typed = skip_blanks (sw_glyphs_take (text, line->bytes, caret.column));
  gsize key_length = sw_slice_until (typed, context.section->dialect->separators).length;

  g_array_set_clear_func (completions, clear_completion);
  *n_typed = 0;
  /* Completing in the middle of a word would leave its end standing. */
  if (g_ascii_isalnum (*sw_slice_end (typed)))
    return completions;

  if (sw_slice_starts_with (typed, "["))
    {
      typed = sw_slice_skip (typed, 1);
      offer_titles (completions, typed, adviser, line->kind == SW_LINE_HEADER);
    }
  else if (key_length == typed.length)
    offer_keys (completions, typed, &context, line);
  else
    {
      typed = skip_blanks (sw_slice_skip (typed, key_length + 1));
      offer_choices (completions, typed, sw_advice_find_key (adviser, text, caret.line),
                     context.reading);
    }
  /* Whatever was offered is ASCII. */
  *n_typed = completions->len > 0 ? typed.length : 0;
  return completions;
}
