#pragma once

#include <json-glib/json-glib.h>

/* Adds what the calibration at `path` itself says. `engine_id` and `base` may be NULL. */
gboolean sw_dump_calibration_file (JsonBuilder *builder, const char *path, const char *engine_id,
                                   const char *base, GError **error);
