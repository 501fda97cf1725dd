#pragma once

#include <glib.h>

/* The options of `render`, as typed; NULL where absent. */
typedef struct
{
  char *output, *engine;
  char *tick, *ticks, *camera, *zoom, *size;
  char *animation, *base;
} SwRenderOptions;

gboolean sw_render_calibration (const char *path, const SwRenderOptions *options, GError **error);
gboolean sw_render_stage (const char *path, const SwRenderOptions *options, GError **error);
