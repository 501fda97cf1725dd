#pragma once

#include "model/text/text.h"

#define SW_MAX_TEXT_FILE_SIZE (16 << 20)

/* The dialect goes by the name: INI for a calibration, else DEF. */
const SwDialect *sw_path_get_dialect (const char *path);

/* Valid UTF-8 is UTF-8, and a byte order mark is believed. Any other encoding is a guess. */
SwText *sw_text_file_parse (const SwDialect *dialect, GBytes *bytes, GError **error);

/* Puts the user's answer for the file at `path`, if it still holds, in place of a guess. It takes
 * the reference to `text`, and returns one. */
SwText *sw_text_file_recall_encoding (const char *path, SwText *text);

/* Keeps the user's answer, or forgets an old one. `text` is what the file at `path` now holds. */
void sw_text_file_remember_encoding (const char *path, const SwText *text);

/* The answer for every file that this program reads from now on, unless the file says itself what
 * it is: for --encoding. `charset` is from sw_charset_lookup(). */
void sw_text_file_give_charset (const char *charset);

/* A draft names its charset, but not whether that was a guess. `path` may be NULL. */
SwText *sw_text_file_parse_draft (const SwDialect *dialect, GBytes *bytes, const char *charset,
                                  const char *path);

/* These recall and remember the encoding. */
SwText *sw_text_file_load (const char *path, GError **error);
gboolean sw_text_file_save (const char *path, const SwText *text, GError **error);
