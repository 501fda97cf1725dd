#include "model/sprites/file-name.h"

char *
sw_file_name_make_plain (const char *name, const char *suffix)
{
  char *plain = g_strstrip (g_strconcat (name, suffix, NULL));

  for (char *at = plain; *at; at++)
    if (g_ascii_iscntrl (*at) || strchr ("/\\:*?\"<>|;,", *at))
      *at = '_';
  return plain;
}
