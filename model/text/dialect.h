#pragma once

#include <glib.h>

/* All that differs between the line syntax of a stage DEF and that of a calibration INI. */
typedef struct
{
  const char *comment_marks;      /* anywhere in a line */
  const char *line_comment_marks; /* only at its start */
  const char *separators;
  const char *usual_separator; /* for a file with no entry to copy the style of */
  gboolean quotes_hide_comments;
  gboolean key_ends_at_blank;
  gboolean header_ends_line; /* nothing may follow the last `]` */
  gboolean titles_match_case;
  gboolean last_duplicate_wins; /* and repeated sections merge */
} SwDialect;

extern const SwDialect sw_dialect_def;
extern const SwDialect sw_dialect_ini;

/* DOS editors end a file with Ctrl-Z, and M.U.G.E.N reads no further. */
#define SW_END_OF_FILE_MARK "\x1a"
