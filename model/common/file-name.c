#include "model/common/file-name.h"

char *
sw_file_name_make_plain (const char *name, const char *suffix)
{
  g_autofree char *plain = g_strstrip (g_strconcat (name, suffix, NULL));

  for (char *at = plain; *at; at++)
    if (g_ascii_iscntrl (*at) || strchr ("/\\:*?\"<>|;,", *at))
      *at = '_';

  /* Windows drops a final dot, and takes these names for devices, whatever suffix follows. */
  if (g_str_has_suffix (plain, "."))
    plain[strlen (plain) - 1] = '_';

  gboolean is_device = g_regex_match_simple ("^(CON|PRN|AUX|NUL|(COM|LPT)([0-9]|¹|²|³)) *(\\.|$)",
                                             plain, G_REGEX_CASELESS | G_REGEX_RAW, 0);
  return g_strconcat (is_device ? "_" : "", plain, NULL);
}

char *
sw_file_name_make_ascii (const char *name, const char *suffix)
{
  g_autofree char *valid = g_utf8_make_valid (name, -1);
  g_autofree char *composed = g_utf8_normalize (valid, -1, G_NORMALIZE_DEFAULT_COMPOSE);
  g_autofree char *ascii = g_str_to_ascii (composed, "C");
  g_autoptr (GString) stem = g_string_new (g_strdelimit (ascii, "#", '_'));

  if (g_string_replace (stem, "?", "", 0) > 0)
    {
      g_autofree char *checksum = g_compute_checksum_for_string (G_CHECKSUM_SHA256, name, -1);
      g_autofree char *rest = g_strstrip (g_strdup (stem->str));

      g_string_printf (stem, "%s-%.8s", *rest ? rest : "stage", checksum);
    }
  return sw_file_name_make_plain (stem->str, suffix);
}

int
sw_names_compare (const char *a, const char *b)
{
  g_autofree char *first = g_utf8_collate_key_for_filename (a, -1);
  g_autofree char *second = g_utf8_collate_key_for_filename (b, -1);

  return strcmp (first, second);
}
