#pragma once

#include "model/text/text.h"

#define SW_MAX_TEXT_FILE_SIZE (16 << 20)

/* The dialect goes by the name: INI for a calibration, else DEF. */
const SwDialect *sw_path_get_dialect (const char *path);

SwText *sw_text_file_parse (const SwDialect *dialect, GBytes *bytes, GError **error);
SwText *sw_text_file_load (const char *path, GError **error);
gboolean sw_text_file_save (const char *path, const SwText *text, GError **error);
