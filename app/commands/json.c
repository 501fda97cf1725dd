#include "app/commands/json.h"

#include "app/commands/command.h"

void
sw_json_add_number (JsonBuilder *builder, double number)
{
  if (!isfinite (number))
    json_builder_add_null_value (builder);
  else if (number == trunc (number) && fabs (number) <= G_MAXUINT32)
    json_builder_add_int_value (builder, (gint64)number);
  else
    json_builder_add_double_value (builder, number);
}

void
sw_json_add_numbers (JsonBuilder *builder, const double *numbers, guint count)
{
  json_builder_begin_array (builder);
  for (guint i = 0; i < count; i++)
    sw_json_add_number (builder, numbers[i]);
  json_builder_end_array (builder);
}

void
sw_json_set_number (JsonBuilder *builder, const char *name, double number)
{
  json_builder_set_member_name (builder, name);
  sw_json_add_number (builder, number);
}

void
sw_json_set_string (JsonBuilder *builder, const char *name, const char *utf8)
{
  g_autofree char *valid = g_utf8_make_valid (utf8, -1);

  json_builder_set_member_name (builder, name);
  json_builder_add_string_value (builder, valid);
}

void
sw_json_set_slice (JsonBuilder *builder, const char *name, const SwText *text, SwSlice bytes)
{
  g_autofree char *utf8 = sw_text_decode (text, bytes);

  sw_json_set_string (builder, name, utf8);
}

void
sw_json_set_value (JsonBuilder *builder, const SwText *text, const SwKey *key,
                   const SwReading *reading, const SwValue *value)
{
  const SwShape *shape = sw_key_get_shape (key, reading);
  gboolean is_choice = shape->kind == SW_KIND_CHOICE;

  if (is_choice && value->items[0] >= 0)
    {
      sw_json_set_string (builder, key->name, key->choices[(int)value->items[0]].word);
      return;
    }
  if (!sw_key_is_numeric (key) && value->given)
    {
      sw_json_set_slice (builder, key->name, text, sw_slice_unquote (value->typed));
      return;
    }

  json_builder_set_member_name (builder, key->name);
  if (!sw_key_is_numeric (key) || (!value->given && !sw_is_given (value->items[0])))
    json_builder_add_null_value (builder);
  else if (shape->kind == SW_KIND_FLAG)
    json_builder_add_boolean_value (builder, value->items[0] != 0);
  else if (shape->n_items == 1)
    sw_json_add_number (builder, value->items[0]);
  else
    sw_json_add_numbers (builder, value->items, shape->n_items);
}

static gboolean
shorten_number (const GMatchInfo *match, GString *json, gpointer unused)
{
  g_autofree char *written = g_match_info_fetch (match, 0);
  g_autofree char *shortest = sw_number_format (g_ascii_strtod (written, NULL));

  g_string_append (json, shortest);
  return FALSE;
}

/* json-glib writes 0.1 with 17 digits. It ends a line after each value, and never within a string.
 */
void
sw_json_print (JsonBuilder *builder)
{
  g_autoptr (JsonNode) root = json_builder_get_root (builder);
  g_autoptr (GRegex) real
      = g_regex_new ("(?<= )-?[0-9]+[.e][0-9e+-]+(?=,?\n)", G_REGEX_RAW, 0, NULL);
  g_autofree char *json = json_to_string (root, TRUE);
  g_autofree char *tidy = g_regex_replace_eval (real, json, -1, 0, 0, shorten_number, NULL, NULL);

  sw_print_result ("%s", tidy);
}
