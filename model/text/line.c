#include "model/text/line.h"

const SwDialect sw_dialect_def = {
  .comment_marks = ";" SW_END_OF_FILE_MARK,
  .line_comment_marks = "",
  .separators = "=",
  .usual_separator = " = ",
  .key_ends_at_blank = TRUE,
  .header_ends_line = TRUE,
  .disputed_title = "Music",
};

const SwDialect sw_dialect_ini = {
  .comment_marks = ";",
  .line_comment_marks = "#",
  .separators = "=:",
  .usual_separator = "=",
  .quotes_hide_comments = TRUE,
  .titles_match_case = TRUE,
  .last_duplicate_wins = TRUE,
};

static SwSlice
cut_comment (const SwDialect *dialect, SwSlice bytes)
{
  gboolean quoted = FALSE;

  if (bytes.length > 0 && bytes.start[0] && strchr (dialect->line_comment_marks, bytes.start[0]))
    return (SwSlice){ bytes.start, 0 };
  if (!dialect->quotes_hide_comments)
    return sw_slice_until (bytes, dialect->comment_marks);

  for (gsize i = 0; i < bytes.length; i++)
    {
      quoted ^= bytes.start[i] == '"';
      if (!quoted && bytes.start[i] && strchr (dialect->comment_marks, bytes.start[i]))
        return (SwSlice){ bytes.start, i };
    }
  return bytes;
}

static void
parse_header (SwLine *line, const SwDialect *dialect)
{
  SwSlice inside = sw_slice_skip (line->content, 1);
  SwSlice title = sw_slice_until (inside, "]");
  gboolean closed = dialect->header_ends_line ? sw_slice_end (line->content)[-1] == ']'
                                              : title.length < inside.length;

  line->kind = closed ? SW_LINE_HEADER : SW_LINE_BROKEN_HEADER;
  if (closed)
    line->name = title;
}

static void
parse_entry (SwLine *line, const SwDialect *dialect)
{
  SwSlice head = sw_slice_until (line->content, dialect->separators);
  SwSlice key = dialect->key_ends_at_blank ? sw_slice_until (head, " \t") : sw_slice_trim (head);

  if (key.length == line->content.length)
    {
      line->kind = SW_LINE_OTHER;
      return;
    }

  line->kind = SW_LINE_ENTRY;
  line->name = key;
  line->has_separator = head.length < line->content.length;
  line->value = sw_slice_trim (sw_slice_skip (line->content, head.length + 1));
  /* A value typed into `key = ` belongs after the blank. */
  if (line->value.length == 0 && line->value.start[0] == ' ')
    line->value.start++;
}

static SwSectionId
next_section_id (void)
{
  static int last;

  return g_atomic_int_add (&last, 1) + 1;
}

SwLine *
sw_line_new (const SwDialect *dialect, SwSlice bytes, const char *end, SwSectionId section_id)
{
  SwLine *line = g_atomic_rc_box_alloc0 (sizeof (SwLine) + bytes.length + 1);

  if (bytes.length > 0)
    memcpy (line->storage, bytes.start, bytes.length);
  line->bytes = (SwSlice){ line->storage, bytes.length };
  line->end = end;

  SwSlice trimmed = sw_slice_trim (line->bytes);
  line->content = sw_slice_trim (cut_comment (dialect, trimmed));
  line->name = line->value = (SwSlice){ line->storage, 0 };

  if (line->content.length > 0 && line->content.start[0] == '[')
    parse_header (line, dialect);
  else if (line->content.length > 0)
    parse_entry (line, dialect);
  else
    line->kind = trimmed.length > 0 ? SW_LINE_COMMENT : SW_LINE_BLANK;

  if (sw_line_starts_section (line))
    line->section_id = section_id != SW_NO_SECTION ? section_id : next_section_id ();
  return line;
}

SwLine *
sw_line_ref (const SwLine *line)
{
  return g_atomic_rc_box_acquire ((SwLine *)line);
}

void
sw_line_unref (SwLine *line)
{
  g_atomic_rc_box_release (line);
}

gboolean
sw_line_equal (const SwLine *a, const SwLine *b)
{
  return a == b || (sw_slice_equal (a->bytes, b->bytes) && g_str_equal (a->end, b->end));
}

gboolean
sw_line_starts_section (const SwLine *line)
{
  return line->kind == SW_LINE_HEADER || line->kind == SW_LINE_BROKEN_HEADER;
}

gboolean
sw_line_has_key (const SwLine *line, const char *key)
{
  return line->kind == SW_LINE_ENTRY
         && g_ascii_tolower (*key) == g_ascii_tolower (*line->name.start)
         && sw_slice_is (line->name, key);
}

gboolean
sw_line_ends_file (const SwLine *line)
{
  return sw_slice_until (line->bytes, SW_END_OF_FILE_MARK).length < line->bytes.length;
}

GPtrArray *
sw_lines_new (void)
{
  return g_ptr_array_new_with_free_func ((GDestroyNotify)sw_line_unref);
}

GPtrArray *
sw_lines_parse (const SwDialect *dialect, SwSlice bytes)
{
  GPtrArray *lines = sw_lines_new ();
  gboolean has_lf = sw_slice_until (bytes, "\n").length < bytes.length;
  SwSlice rest = bytes.start ? bytes : sw_slice ("");
  SwSlice field;

  while (sw_slice_split (&rest, has_lf ? '\n' : '\r', &field))
    {
      const char *end = !rest.start ? "" : has_lf ? "\n" : "\r";

      if (*end == '\n' && field.length > 0 && field.start[field.length - 1] == '\r')
        {
          field.length--;
          end = "\r\n";
        }
      g_ptr_array_add (lines, sw_line_new (dialect, field, end, SW_NO_SECTION));
    }
  return lines;
}

gsize
sw_lines_count (SwSlice bytes)
{
  gsize n_lf = 0, n_cr = 0;

  for (gsize i = 0; i < bytes.length; i++)
    {
      n_lf += bytes.start[i] == '\n';
      n_cr += bytes.start[i] == '\r';
    }
  return 1 + (n_lf > 0 ? n_lf : n_cr);
}
