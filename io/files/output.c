#include "io/files/output.h"

#include <glib/gi18n.h>

#include "io/disk/file.h"
#include "io/disk/path.h"
#include "io/files/calibration-file.h"
#include "io/files/text-file.h"
#include "model/stage/recognise.h"
#include "model/stage/stage.h"

#define HEAD_SIZE 16

static const struct
{
  const char *suffix, *magic;
} kinds[] = {
  [SW_OUTPUT_SFF] = { ".sff", "ElecbyteSpr" },
  [SW_OUTPUT_PNG] = { ".png", "\x89PNG" },
  [SW_OUTPUT_GIF] = { ".gif", "GIF8" },
  [SW_OUTPUT_ZIP] = { ".zip", "PK\x03\x04" },
  [SW_OUTPUT_TABLE] = { ".tsv" },
};

/* Those of the files that a stage or a calibration lies among. */
static const char *const suffixes[] = {
  ".def", ".ini", ".sff", ".tsv", ".zip", ".png",  ".gif", ".pcx",  ".bmp",  ".jpg", ".jpeg",
  ".act", ".snd", ".mp3", ".ogg", ".wav", ".flac", ".mid", ".webm", ".gltf", ".glb",
};

static const char *
find_suffix (const char *path)
{
  for (guint i = 0; i < G_N_ELEMENTS (suffixes); i++)
    if (sw_path_has_suffix (path, suffixes[i]))
      return suffixes[i];
  return NULL;
}

static gboolean
check_name (const char *path, const char *suffix, GError **error)
{
  if (!find_suffix (path) || g_str_equal (find_suffix (path), suffix))
    return TRUE;

  /* Translators: %s is the end of a file's name, such as “.def”. */
  g_autofree char *cause = g_strdup_printf (
      _("This name is for another kind of file; choose one that ends in %s"), suffix);
  return sw_file_fail (error, path, G_IO_ERROR_INVALID_FILENAME, cause);
}

static gboolean
refuse (const char *path, GError **error)
{
  return sw_file_fail (error, path, G_IO_ERROR_EXISTS,
                       _("This is another kind of file, and writing here would destroy it"));
}

/* What is no file, or is empty, has nothing to lose; writing says what is wrong with it. */
static gboolean
has_contents (const char *path)
{
  return g_file_test (path, G_FILE_TEST_IS_REGULAR) && sw_file_get_stamp (path).size > 0;
}

/* Whatever has no known magic may be a table, or any other text. */
static SwOutputKind
read_kind (const char *path)
{
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autoptr (GFileInputStream) stream = g_file_read (file, NULL, NULL);
  char head[HEAD_SIZE + 1] = "";
  SwOutputKind kind = 0;

  if (stream)
    g_input_stream_read_all (G_INPUT_STREAM (stream), head, HEAD_SIZE, NULL, NULL, NULL);
  while (kinds[kind].magic && !g_str_has_prefix (head, kinds[kind].magic))
    kind++;
  return kind;
}

gboolean
sw_output_check (const char *path, SwOutputKind kind, GError **error)
{
  g_autofree char *target = sw_path_follow_links (path);

  if (has_contents (path) && read_kind (path) != kind)
    return refuse (path, error);
  return check_name (path, kinds[kind].suffix, error)
         && check_name (target, kinds[kind].suffix, error);
}

static gboolean
is_ours (const SwText *text)
{
  if (sw_text_get_dialect (text) == &sw_dialect_def)
    return sw_text_check_stage (text, NULL);
  return sw_text_count_sections (text) > 1 && sw_text_is_calibration (text);
}

/* A character's DEF is no stage, and a game's settings are no calibration. */
static gboolean
holds_the_like (const char *path, const SwText *text, const char *suffix)
{
  g_autoptr (GBytes) bytes = sw_file_read (path, SW_MAX_TEXT_FILE_SIZE, NULL);
  g_autoptr (SwText) there
      = bytes ? sw_text_file_parse (sw_text_get_dialect (text), bytes, NULL) : NULL;

  if (!there || sw_text_count_sections (there) == 1)
    return there && sw_path_has_suffix (path, suffix);
  return is_ours (there) == is_ours (text);
}

static gboolean
inherits_from (const char *source, const char *base, const char *path)
{
  gboolean inherits = sw_path_is_same (base, path);

  for (SwCalibrationEngine engine = 0; engine < SW_N_CALIBRATION_ENGINES; engine++)
    {
      g_auto (GStrv) below = sw_calibration_file_find_sources (source, engine);

      for (char **each = below; *each; each++)
        inherits |= sw_path_is_same (*each, path);
    }
  return inherits;
}

gboolean
sw_output_check_text (const char *path, const SwText *text, const char *source, const char *base,
                      GError **error)
{
  gboolean is_ini = sw_text_get_dialect (text) == &sw_dialect_ini;
  const char *suffix = is_ini ? ".ini" : ".def";
  g_autofree char *target = sw_path_follow_links (path);

  if (has_contents (path) && read_kind (path) != SW_OUTPUT_TABLE)
    return refuse (path, error);
  /* Any file of sections can be edited in place, such as a character's AIR. */
  if (sw_path_is_same (source, path))
    return check_name (path, suffix, error);
  if (has_contents (path) && !holds_the_like (path, text, suffix))
    return refuse (path, error);
  if (is_ini && source && inherits_from (source, base, path))
    return sw_file_fail (error, path, G_IO_ERROR_EXISTS,
                         _("The calibration inherits from this file, so it cannot replace it"));
  return check_name (path, suffix, error) && check_name (target, suffix, error);
}
