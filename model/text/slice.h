#pragma once

#include <glib.h>

/* Borrowed bytes in the file's own encoding. They need not end in a NUL, and may hold one. */
typedef struct
{
  const char *start;
  gsize length;
} SwSlice;

SwSlice sw_slice (const char *string);
SwSlice sw_slice_between (const char *start, const char *end);
const char *sw_slice_end (SwSlice slice);
SwSlice sw_slice_skip (SwSlice slice, gsize count);
SwSlice sw_slice_trim (SwSlice slice);
SwSlice sw_slice_unquote (SwSlice slice);
char *sw_slice_dup (SwSlice slice);

/* The part before the first of `marks`, or the whole slice. */
SwSlice sw_slice_until (SwSlice slice, const char *marks);

/* Takes the next field off `rest`, untrimmed. A slice with n separators has n + 1 fields. */
gboolean sw_slice_split (SwSlice *rest, char separator, SwSlice *field);

gboolean sw_slice_equal (SwSlice a, SwSlice b);

/* These two ignore ASCII case. */
gboolean sw_slice_is (SwSlice slice, const char *word);
gboolean sw_slice_starts_with (SwSlice slice, const char *prefix);

static inline gboolean
sw_is_blank (char byte)
{
  return byte == ' ' || byte == '\t' || byte == '\r';
}
