#include "model/common/file-name.h"

char *
sw_file_name_make_plain (const char *name, const char *suffix)
{
  char *plain = g_strstrip (g_strconcat (name, suffix, NULL));

  for (char *at = plain; *at; at++)
    if (g_ascii_iscntrl (*at) || strchr ("/\\:*?\"<>|;,", *at))
      *at = '_';
  return plain;
}

int
sw_names_compare (const char *a, const char *b)
{
  g_autofree char *first = g_utf8_collate_key_for_filename (a, -1);
  g_autofree char *second = g_utf8_collate_key_for_filename (b, -1);

  return strcmp (first, second);
}
