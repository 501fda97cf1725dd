#pragma once

#include "model/text/slice.h"

/* How a file's bytes stand for text. Lines hold the file's own bytes, except that UTF-16 is held as
 * UTF-8, so that the syntax is always ASCII. */
typedef struct
{
  const char *charset; /* static or interned */
  gboolean has_bom;
} SwEncoding;

#define SW_ENCODING_UTF8 ((SwEncoding){ "UTF-8", FALSE })

gboolean sw_encoding_equal (SwEncoding a, SwEncoding b);
gboolean sw_encoding_is_utf16 (SwEncoding encoding);

/* NULL if the bytes are damaged. `length` may be NULL. */
char *sw_encoding_to_utf8 (SwEncoding encoding, SwSlice bytes, gsize *length);

/* Always valid UTF-8, for display: damaged bytes cost a glyph. */
char *sw_encoding_decode (SwEncoding encoding, SwSlice bytes);

/* Fails with SW_TEXT_ERROR_CHARSET rather than write a stand-in character. */
char *sw_encoding_encode (SwEncoding encoding, const char *utf8, GError **error);
