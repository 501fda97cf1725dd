#pragma once

#include "model/sprites/bank.h"

/* Reads only the header; the pixels are decoded on first use. */
SwBitmap *sw_pcx_parse_bitmap (GBytes *bytes, GError **error);

/* The colours at the file's end, with colour 0 transparent. NULL if it is too short for them. */
SwPalette *sw_pcx_parse_palette (GBytes *bytes);

/* Whether the mark that leads those colours is there. A file that was cut short lacks it. */
gboolean sw_pcx_marks_palette (GBytes *bytes);

/* Appends an indexed picture. Without a `palette` it ends at the mark that would lead one. */
void sw_pcx_append (GByteArray *out, int width, int height, const guint8 *pixels,
                    const SwPalette *palette);
