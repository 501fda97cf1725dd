#include "model/text/slice.h"

SwSlice
sw_slice (const char *string)
{
  return (SwSlice){ string, strlen (string) };
}

SwSlice
sw_slice_between (const char *start, const char *end)
{
  return (SwSlice){ start, end - start };
}

const char *
sw_slice_end (SwSlice slice)
{
  return slice.start + slice.length;
}

SwSlice
sw_slice_skip (SwSlice slice, gsize count)
{
  return sw_slice_between (slice.start + MIN (count, slice.length), sw_slice_end (slice));
}

SwSlice
sw_slice_trim (SwSlice slice)
{
  while (slice.length > 0 && sw_is_blank (slice.start[slice.length - 1]))
    slice.length--;
  while (slice.length > 0 && sw_is_blank (slice.start[0]))
    slice = sw_slice_skip (slice, 1);
  return slice;
}

SwSlice
sw_slice_unquote (SwSlice slice)
{
  if (slice.length >= 2 && slice.start[0] == '"' && slice.start[slice.length - 1] == '"')
    return (SwSlice){ slice.start + 1, slice.length - 2 };
  return slice;
}

char *
sw_slice_dup (SwSlice slice)
{
  return g_strndup (slice.length > 0 ? slice.start : "", slice.length);
}

SwSlice
sw_slice_until (SwSlice slice, const char *marks)
{
  for (; *marks && slice.length > 0; marks++)
    {
      const char *found = memchr (slice.start, *marks, slice.length);
      if (found)
        slice.length = found - slice.start;
    }
  return slice;
}

gboolean
sw_slice_split (SwSlice *rest, char separator, SwSlice *field)
{
  if (!rest->start)
    return FALSE;

  *field = sw_slice_until (*rest, (char[]){ separator, '\0' });
  *rest = field->length < rest->length ? sw_slice_skip (*rest, field->length + 1) : (SwSlice){ 0 };
  return TRUE;
}

gboolean
sw_slice_equal (SwSlice a, SwSlice b)
{
  return a.length == b.length && (a.length == 0 || memcmp (a.start, b.start, a.length) == 0);
}

gboolean
sw_slice_is (SwSlice slice, const char *word)
{
  return slice.length == strlen (word) && sw_slice_starts_with (slice, word);
}

gboolean
sw_slice_starts_with (SwSlice slice, const char *prefix)
{
  gsize length = strlen (prefix);

  return slice.length >= length
         && (length == 0 || g_ascii_strncasecmp (slice.start, prefix, length) == 0);
}
