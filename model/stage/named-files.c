#include "model/stage/named-files.h"

/* In a pattern, # is any run of digits and * any run of characters without a point. */
static const struct
{
  const char *pattern;
  SwSectionKind kind;
  SwFileRole role;
} keys[] = {
  { "spr", SW_SECTION_BG_DEF, SW_FILE_SPRITES },
  { "model", SW_SECTION_BG_DEF, SW_FILE_MODEL },
  { "environment", SW_SECTION_MODEL, SW_FILE_MODEL },
  { "path", SW_SECTION_LAYER, SW_FILE_VIDEO },
  { "round#def", SW_SECTION_INFO, SW_FILE_ROUND },
  { "attachedchar", SW_SECTION_INFO, SW_FILE_CHARACTER },
  { "attachedchar#", SW_SECTION_INFO, SW_FILE_CHARACTER },
  { "bgmusic", SW_SECTION_MUSIC, SW_FILE_MUSIC },
  { "bgmusic.*", SW_SECTION_MUSIC, SW_FILE_MUSIC },
  { "*.bgmusic", SW_SECTION_MUSIC, SW_FILE_MUSIC },
  { "bgm", SW_SECTION_MUSIC, SW_FILE_MUSIC },
  { "*.bgm", SW_SECTION_MUSIC, SW_FILE_MUSIC },
};

static gsize
count_matching (SwSlice key, char mark)
{
  gsize count = 0;

  if (mark == '*')
    return sw_slice_until (key, ".").length;
  if (mark != '#')
    return key.length > 0 && g_ascii_tolower (*key.start) == mark;
  while (count < key.length && g_ascii_isdigit (key.start[count]))
    count++;
  return count;
}

static gboolean
matches (SwSlice key, const char *pattern)
{
  for (gsize count; *pattern && (count = count_matching (key, *pattern)) > 0; pattern++)
    key = sw_slice_skip (key, count);
  return !*pattern && key.length == 0;
}

gboolean
sw_key_names_file (SwSectionKind kind, SwSlice key, SwFileRole *role)
{
  for (guint i = 0; i < G_N_ELEMENTS (keys); i++)
    if (keys[i].kind == kind && matches (key, keys[i].pattern))
      {
        *role = keys[i].role;
        return TRUE;
      }
  return FALSE;
}

static gboolean
is_read (const SwStage *stage, const SwSection *section, const SwLine *line)
{
  g_autofree char *key = g_ascii_strdown (line->name.start, (gssize)line->name.length);

  return sw_reading_get_entry (sw_engine_get_reading (stage->engine), section, key) == line
         && (stage->engine == SW_ENGINE_IKEMEN || g_str_equal (key, "spr")
             || g_str_equal (key, "bgmusic"));
}

static void
list_section (GArray *files, const SwStage *stage, const SwSection *section)
{
  const SwLayer *layer = sw_stage_lookup_layer (stage, section->id);
  SwSectionKind kind = sw_stage_get_kind (stage, section->id);
  SwNamedFile file = { 0 };

  if (layer && layer->type != SW_LAYER_VIDEO)
    return;
  if (kind == SW_SECTION_UNKNOWN && sw_section_get_kind (section) == SW_SECTION_UNKNOWN)
    {
      kind = sw_section_get_kind_in (section, stage->engine);
      file.is_translation = TRUE;
    }
  for (guint i = 1; (layer || kind < SW_N_SETTINGS_SECTIONS) && i < section->n_lines; i++)
    {
      file.line = section->lines[i];
      if (file.line->kind != SW_LINE_ENTRY || sw_slice_unquote (file.line->value).length == 0
          || !sw_key_names_file (kind, file.line->name, &file.role)
          || !is_read (stage, section, file.line))
        continue;
      file.number = sw_text_get_first_line (stage->text, section->id) + i;
      g_array_append_val (files, file);
    }
}

GArray *
sw_stage_list_named_files (const SwStage *stage)
{
  GArray *files = g_array_new (FALSE, FALSE, sizeof (SwNamedFile));

  for (guint i = 1; i < sw_text_count_sections (stage->text); i++)
    list_section (files, stage, sw_stage_get_section (stage, i));
  return files;
}

GArray *
sw_named_file_split (const SwNamedFile *file, SwEngine engine)
{
  GArray *paths = g_array_new (FALSE, FALSE, sizeof (SwSlice));
  SwSlice rest = file->line->value, path;

  if (file->role != SW_FILE_MUSIC || engine != SW_ENGINE_IKEMEN)
    return g_array_append_val (paths, rest);

  rest = sw_slice_trim (sw_slice_until (rest, "#"));
  if (sw_slice_until (sw_slice_unquote (rest), "\"").length == sw_slice_unquote (rest).length
      && sw_slice_until (rest, ",").length < rest.length)
    rest = sw_slice_unquote (rest);
  while (sw_slice_split (&rest, ',', &path))
    {
      path = sw_slice_trim (path);
      if (sw_slice_unquote (path).length > 0)
        g_array_append_val (paths, path);
    }
  return paths;
}

SwSlice
sw_stage_get_sprites_path (const SwStage *stage)
{
  const SwLine *entry = sw_section_get_entry (stage->sections[SW_SECTION_BG_DEF], "spr");

  return entry ? sw_slice_unquote (entry->value) : sw_slice ("");
}
