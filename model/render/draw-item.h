#pragma once

#include <cairo.h>

#include "model/common/geometry.h"
#include "model/render/texture.h"
#include "model/stage/playback.h"

/* Stands for "without end" in a range of copies. */
#define SW_ENDLESS 1e17

/* How an engine's graphics code decides which pixels a shape has, and their texels. */
typedef struct
{
  double nudge;         /* added to a pixel's centre, so that rounding decides no tie */
  double grid;          /* corners snap to this fraction of a pixel; 0 for none */
  gboolean owns_bottom; /* a centre on the bottom edge is inside, not one on the top */
  double pull;          /* texels are sought this share of the way towards the top right corner */
  gboolean takes_raw_as_multiplied; /* by alpha, in sprites stored as raw 32-bit pixels */
  gboolean hides_colour_zero;       /* whatever alpha the palette gives it */
} SwRaster;

/* One pass over the picture: the pixel behind is dimmed, then the sample added or subtracted. */
typedef struct
{
  float strength;     /* of the sample */
  float dimming;      /* how much of what lies behind a solid sample removes: 1 hides it */
  gboolean dims_flat; /* a faint sample dims as much as a solid one */
  gboolean subtracts;
  gboolean is_grey; /* the mean of the sample's channels stands for each */
  float alpha_gain; /* if not 0, multiplies a palette's alpha where that weighs its colour */
} SwBlendPass;

#define SW_PLAIN_PASS ((SwBlendPass){ .strength = 1, .dimming = 1 })

/* One of the two level edges of a shape. `width` is negative where the sprite is mirrored. */
typedef struct
{
  double x, y, width;
  double step; /* from one copy to the next */
} SwEdge;

/* A sprite turned in space. Its point u, v lies at `origin` + u·`across` + v·`down`, and is drawn
 * at `eye` + (that point - `eye`) / w. */
typedef struct
{
  struct
  {
    double x, y, w;
  } origin, across, down;
  SwPoint eye;
  gboolean eye_follows; /* each copy has its own */
} SwTurn;

typedef struct
{
  double first, last;
} SwCopies;

/* One layer's sprite, shape, tiling, clip and blend, in screen pixels. */
typedef struct
{
  guint layer; /* its index in the stage */
  const SwSprite *sprite;
  const SwPalette *palette;
  const SwRaster *raster;
  SwTexture *texture; /* a reference that its list owns; NULL until the pixels are needed */

  SwEdge top, bottom; /* where the sprite's first and last rows go, before any turn */
  gboolean is_turned;
  SwTurn turn;
  double bottom_speed; /* how far the bottom edge moves when the top one moves by 1 */

  double row_step;
  SwCopies copies[SW_N_AXES];
  SwCopies on_screen[SW_N_AXES]; /* the engine leaves out the others, so they stay off the screen */
  gboolean wraps;                /* at its sides, filtering reads from the other side */
  int screen[SW_N_AXES];

  cairo_rectangle_int_t bounds; /* it draws nothing outside: its extent, window and the region */

  gboolean is_masked;
  SwColourEffect effect;
  SwBlendPass passes[2];
  guint n_passes;
  guint n_draws;

  /*< private >*/
  SwBox extent;             /* of copy 0 */
  gint64 stride[SW_N_AXES]; /* above 1 where copies lie too deep to draw them all */
} SwDrawItem;

/* Completes an item whose shape and copies are set, within `clip`. FALSE if it can draw nothing. */
gboolean sw_draw_item_finish (SwDrawItem *item, SwBox clip);

/* Decodes the sprite if need be. So a list is for one thread at a time. */
const SwTexture *sw_draw_item_get_texture (const SwDrawItem *item);

/* The corners of its first copy: top left, top right, bottom right, bottom left. */
void sw_draw_item_get_outline (const SwDrawItem *item, SwPoint corners[4]);

/* Whether its copies are level rectangles, so that all its rows have the same columns. */
gboolean sw_draw_item_is_upright (const SwDrawItem *item);

/* Whether it hides what lies behind its solid texels. */
gboolean sw_draw_item_is_plain (const SwDrawItem *item);
