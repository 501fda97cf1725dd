#include "model/render/lens-ikemen.h"

#include "model/stage/camera-ikemen.h"

#define NO_WINDOW_START (-32768)
#define NO_WINDOW_END 65535

/* In single precision, as it is often rounded down. */
static float
to_scroll (const SwShot *shot, double camera, SwAxis axis)
{
  return (float)camera / (axis == SW_Y ? (float)shot->view.camera.zoom : 1)
         / (float)shot->framing.scale[axis];
}

SwLens
sw_ikemen_get_lens (const SwShot *shot, const SwLayer *layer, const SwLayerState *state)
{
  const SwStage *stage = shot->stage;
  gboolean rounds = sw_given_or (layer->round_pos,
                                 sw_given_or (stage->background.round_pos, stage->version.is_old))
                    != 0;
  double zoom = (float)shot->view.camera.zoom;
  SwLens lens = { .has_auto_zoom_delta
                  = stage->camera.auto_zoom && !sw_is_given (layer->zoom_delta[SW_X]) };

  for (SwAxis axis = 0; axis < SW_N_AXES; axis++)
    {
      double scroll = to_scroll (shot, shot->camera[axis], axis);

      lens.scroll[axis] = rounds ? floor (scroll) : scroll;
      lens.camera[axis] = rounds ? floor (shot->camera[axis]) : shot->camera[axis];
      lens.zoom_delta[axis] = lens.has_auto_zoom_delta
                                  ? fmax (0, shot->framing.half * state->delta[axis])
                                  : sw_given_or (layer->zoom_delta[axis], 1);
      lens.zoom[axis] = 1 + (zoom - 1) * lens.zoom_delta[axis];
      lens.size_zoom[axis]
          = 1 + (zoom - 1) * sw_given_or (layer->zoom_scale_delta[axis], lens.zoom_delta[axis]);
    }
  return lens;
}

/* Edges often fall on whole pixels, so this keeps the engine's precision and order of work. */
gboolean
sw_ikemen_get_window (const SwShot *shot, const SwLayer *layer, const SwLayerState *state,
                      SwBox *window)
{
  gboolean is_mask = FALSE, is_given = FALSE;

  for (guint i = 0; i < G_N_ELEMENTS (layer->window); i++)
    {
      is_mask |= sw_is_given (layer->mask_window[i]);
      is_given |= sw_is_given (layer->window[i]);
    }
  if (!is_mask && !is_given)
    return FALSE;

  const SwFraming *framing = &shot->framing;
  const double *given = is_mask ? layer->mask_window : layer->window;
  SwLens lens = sw_ikemen_get_lens (shot, layer, state);
  float zoom = (float)shot->view.camera.zoom, half = (float)framing->half;
  float per_unit = sw_ikemen_get_rows_per_unit (&shot->framing),
        half_width = SW_IKEMEN_ROWS / 2 * framing->aspect;
  float starts[SW_N_AXES], ends[SW_N_AXES];

  for (SwAxis axis = 0; axis < SW_N_AXES; axis++)
    {
      float delta = (float)layer->window_delta[axis], scale = (float)framing->scale[axis];
      float size_delta = !lens.has_auto_zoom_delta ? (float)lens.zoom_delta[axis]
                         : axis == SW_X            ? half * delta
                                                   : 1;
      float size_zoom = fmaxf (0, zoom + (1 - zoom) * (1 - fmaxf (0, size_delta)));
      float per_texel = per_unit * scale;
      float zoomed = (zoom + (1 - zoom) * (1 - (float)lens.zoom_delta[axis])) * per_texel;
      float first = (float)sw_given_or (given[axis], NO_WINDOW_START);
      float length = (float)sw_given_or (given[2 + axis], NO_WINDOW_END) - first + (float)!is_mask;
      float start = first - to_scroll (shot, lens.camera[axis], axis) * delta;
      float pivot = (float)framing->pivot * per_unit, pixels;

      if (axis == SW_X)
        {
          pixels = (float)shot->view.width / (2 * half_width);
          start += half_width / zoomed - (float)!is_mask * half_width * (1 / per_texel);
        }
      else
        {
          pixels = (float)shot->view.height / SW_IKEMEN_ROWS;
          start = start + (pivot / zoomed - pivot / per_unit / scale)
                  + (float)(framing->drop * per_unit) / zoomed;
        }
      pixels *= size_zoom * half * per_texel;
      starts[axis] = start * pixels;
      ends[axis] = starts[axis] + length * pixels;
    }
  *window = (SwBox){ floorf (starts[SW_X]), floorf (starts[SW_Y]), floorf (ends[SW_X]),
                     floorf (ends[SW_Y]) };
  return TRUE;
}
