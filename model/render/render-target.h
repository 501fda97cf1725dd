#pragma once

#include "model/render/sampler.h"

/* What is to be drawn, and where. */
typedef struct
{
  cairo_rectangle_int_t region;
  guint8 *pixels;
  int stride;
  gboolean clears;
  SwPixel backdrop;
  const SwSampler *samplers; /* back to front */
  guint n_samplers;
} SwRenderTarget;

/* Shares the work with other threads where there is enough of it. */
void sw_render_target_draw (const SwRenderTarget *target);
