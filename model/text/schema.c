#include "model/text/schema.h"

const SwShape *
sw_key_get_shape (const SwKey *key, const SwReading *reading)
{
  return key->variant_engines & reading->engine_bit ? &key->variant : &key->shape;
}

gboolean
sw_key_is_numeric (const SwKey *key)
{
  return key->shape.kind < SW_KIND_CHOICE;
}

gboolean
sw_key_is_obeyed (const SwKey *key, const SwReading *reading)
{
  return key->engines == 0 || (key->engines & reading->engine_bit);
}

gboolean
sw_key_suits_type (const SwKey *key, int type)
{
  return key->types == 0 || (type >= 0 && (key->types & SW_BIT (type)));
}

static int
find_choice (const SwKey *key, const SwReading *reading, SwSlice typed)
{
  for (int i = 0; key->choices[i].word; i++)
    {
      const SwChoice *choice = &key->choices[i];
      gboolean matches = key->by_initial ? g_ascii_tolower (typed.start[0]) == choice->word[0]
                                         : sw_slice_is (typed, choice->word);

      if (matches && (choice->engines == 0 || (choice->engines & reading->engine_bit)))
        return i;
    }
  return SW_UNKNOWN_CHOICE;
}

SwValue
sw_key_parse (const SwKey *key, const SwReading *reading, const SwLine *entry)
{
  const SwShape *shape = sw_key_get_shape (key, reading);
  SwValue value = { .typed = entry ? entry->value : sw_slice ("") };

  memcpy (value.items, shape->fallback, sizeof value.items);
  if (entry && sw_key_is_numeric (key))
    reading->parse (key, shape, entry->value, &value);
  else if (value.typed.length > 0)
    {
      value.given = TRUE;
      value.count = 1;
      if (shape->kind == SW_KIND_CHOICE)
        value.items[0] = find_choice (key, reading, value.typed);
    }
  return value;
}

const SwLine *
sw_reading_get_entry (const SwReading *reading, const SwSection *section, const char *key)
{
  const SwLine *entry = sw_section_get_entry (section, key);

  if (section && entry && reading->prefers_last && sw_section_is_disputed (section))
    for (guint i = section->n_lines; i-- > 0;)
      if (section->lines[i]->has_separator && sw_line_has_key (section->lines[i], key))
        return section->lines[i];
  return entry;
}

SwValue
sw_key_read (const SwKey *key, const SwReading *reading, const SwSection *section)
{
  return sw_key_parse (key, reading, sw_reading_get_entry (reading, section, key->name));
}

const SwKey *
sw_schema_find_slice (const SwSchema *schema, SwSlice name, int type)
{
  const SwKey *found = NULL;

  for (guint i = 0; i < schema->n_keys; i++)
    {
      const SwKey *key = &schema->keys[i];

      if (!sw_slice_is (name, key->name))
        continue;
      if (sw_key_suits_type (key, type))
        return key;
      if (!found)
        found = key;
    }
  return found;
}

const SwKey *
sw_schema_find (const SwSchema *schema, const char *name, int type)
{
  return sw_schema_find_slice (schema, sw_slice (name), type);
}

int
sw_schema_read_type (const SwSchema *schema, const SwReading *reading, const SwSection *section)
{
  if (!schema->has_types)
    return 0;

  int type = (int)sw_key_read (&schema->keys[0], reading, section).items[0];
  return type == SW_UNKNOWN_CHOICE ? (int)schema->keys[0].shape.fallback[0] : type;
}

static void
store (const SwField *field, const SwValue *value, gpointer record)
{
  gpointer member = G_STRUCT_MEMBER_P (record, field->offset);

  if (!field->is_int)
    memcpy (member, value->items, field->size);
  for (gsize i = 0; field->is_int && i < field->size / sizeof (int); i++)
    ((int *)member)[i] = (int)value->items[i];
}

void
sw_schema_read (const SwSchema *schema, const SwReading *reading, const SwSection *section,
                gpointer record)
{
  int type = sw_schema_read_type (schema, reading, section);

  for (guint i = 0; i < schema->n_keys; i++)
    {
      const SwKey *key = &schema->keys[i];

      if (key->field.size == 0)
        continue;

      gboolean has_effect = sw_key_is_obeyed (key, reading) && sw_key_suits_type (key, type);
      SwValue value = sw_key_read (key, reading, has_effect ? section : NULL);

      store (&key->field, &value, record);
    }
}
