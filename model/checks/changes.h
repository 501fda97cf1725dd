#pragma once

#include "model/text/text.h"

typedef struct
{
  gboolean is_added; /* else removed */
  guint number;      /* from 0, in the text that has it */
  const SwLine *line;
} SwChangedLine;

/* Of SwChangedLine, in file order: what edits have done to `before`. The lines are lent. */
GArray *sw_text_list_changes (const SwText *before, const SwText *after);
