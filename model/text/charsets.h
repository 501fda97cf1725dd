#pragma once

#include "model/text/text.h"

/* What it takes to ask the user which encoding a file has. */

/* The charset that `name` stands for, spelt as everywhere else; or NULL if there is none, or the
 * games could not read a file in it. */
const char *sw_charset_lookup (const char *name);

/* The numbers of the first lines, up to `most`, that are not plain ASCII. */
GArray *sw_text_list_non_ascii_lines (const SwText *text, guint most);

typedef struct
{
  const char *charset;
  const char *label; /* translated */
  char *sample;      /* a few of the file's lines as this charset reads them */
  gboolean fits;     /* it reads every line */
} SwCharsetCandidate;

/* Of SwCharsetCandidate: the text's own charset or a usual one that reads it alike, then the usual
 * ones that fit, then the rest. */
GArray *sw_text_list_charset_candidates (const SwText *text);

/* A field showed `shown`, as `before` reads the file, and the user made `typed` of it. Returns what
 * the same keys would have made of it as `after` reads the file. */
char *sw_charset_retype (SwEncoding before, SwEncoding after, const char *shown, const char *typed);
