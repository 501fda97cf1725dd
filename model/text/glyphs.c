#include "model/text/glyphs.h"

#define STAND_IN 0xfffd
#define PARAGRAPH_SEPARATOR 0x2029

typedef struct
{
  gunichar character;
  gsize length;
} Glyph;

static GIConv
open_decoder (const SwText *text)
{
  SwEncoding encoding = sw_text_get_encoding (text);

  return g_iconv_open ("UTF-8", sw_encoding_is_utf16 (encoding) ? "UTF-8" : encoding.charset);
}

static gboolean
is_open (GIConv decoder)
{
  return GPOINTER_TO_SIZE (decoder) != G_MAXSIZE;
}

static void
close_decoder (GIConv decoder)
{
  if (is_open (decoder))
    g_iconv_close (decoder);
}

static Glyph
read_glyph (GIConv decoder, SwSlice rest)
{
  guchar byte = rest.start[0];

  if (byte < 0x80)
    return (Glyph){ byte == '\0' || byte == '\r' || byte == '\n' ? STAND_IN : byte, 1 };

  for (gsize length = 1; is_open (decoder) && length <= MIN (rest.length, SW_MAX_GLYPH_BYTES);
       length++)
    {
      g_autofree char *utf8
          = g_convert_with_iconv (rest.start, (gssize)length, decoder, NULL, NULL, NULL);

      if (utf8 && *utf8 && g_utf8_validate (utf8, -1, NULL))
        {
          gunichar character = g_utf8_get_char (utf8);

          return (Glyph){ character == PARAGRAPH_SEPARATOR ? STAND_IN : character, length };
        }
    }
  return (Glyph){ STAND_IN, 1 };
}

char *
sw_glyphs_show (const SwText *text, guint first, guint count)
{
  GIConv decoder = open_decoder (text);
  GString *shown = g_string_new (NULL);

  for (guint number = first; number < first + count; number++)
    {
      const SwLine *line = sw_text_get_line (text, number);

      for (SwSlice rest = line->bytes; rest.length > 0;)
        {
          Glyph glyph = read_glyph (decoder, rest);

          if (glyph.character < 0x80)
            g_string_append_c (shown, (char)glyph.character);
          else
            g_string_append_unichar (shown, glyph.character);
          rest = sw_slice_skip (rest, glyph.length);
        }
      if (*line->end)
        g_string_append_c (shown, '\n');
    }
  close_decoder (decoder);
  return g_string_free (shown, FALSE);
}

SwSlice
sw_glyphs_take (const SwText *text, SwSlice bytes, guint count)
{
  GIConv decoder = open_decoder (text);
  gsize length = 0;

  for (guint i = 0; i < count && length < bytes.length; i++)
    length += read_glyph (decoder, sw_slice_skip (bytes, length)).length;
  close_decoder (decoder);
  return (SwSlice){ bytes.start, length };
}

guint
sw_glyphs_count (const SwText *text, SwSlice bytes)
{
  GIConv decoder = open_decoder (text);
  guint count = 0;

  for (; bytes.length > 0; count++)
    bytes = sw_slice_skip (bytes, read_glyph (decoder, bytes).length);
  close_decoder (decoder);
  return count;
}

void
sw_glyphs_spell (const SwText *text, SwSlice bytes, GArray *spellings)
{
  GIConv decoder = open_decoder (text);

  while (bytes.length > 0)
    {
      Glyph glyph = read_glyph (decoder, bytes);
      SwSpelling spelling = { glyph.character, glyph.length };

      memcpy (spelling.bytes, bytes.start, glyph.length);
      if (glyph.character >= 0x80)
        g_array_append_val (spellings, spelling);
      bytes = sw_slice_skip (bytes, glyph.length);
    }
  close_decoder (decoder);
}

char *
sw_glyphs_unify_breaks (const char *utf8)
{
  static const char *const breaks[] = { "\r\n", "\r", "\u2029" };
  GString *unified = g_string_sized_new (strlen (utf8));

  while (*utf8)
    {
      gsize length = 0;

      for (guint i = 0; !length && i < G_N_ELEMENTS (breaks); i++)
        if (strncmp (utf8, breaks[i], strlen (breaks[i])) == 0)
          length = strlen (breaks[i]);
      g_string_append_c (unified, length ? '\n' : *utf8);
      utf8 += MAX (length, 1);
    }
  return g_string_free (unified, FALSE);
}
