#pragma once

#include <cairo.h>

#include "model/common/progress.h"

/* A picture of this size that stands for a file: a stage's first frame, which fills it, or the
 * first few cells of a calibration's sheet. */
cairo_surface_t *sw_preview_load (const char *path, int width, int height,
                                  const SwProgress *progress, GError **error);
