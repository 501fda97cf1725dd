#include "model/stage-editor/camera/fighter-art.h"

#include <math.h>

#define OUTLINE 1.7
#define THIGH 26.5
#define SHIN 24.5
#define ANKLE_HEIGHT 5
#define FAR_SIDE 0.76 /* the brightness of limbs behind the body */
#define SHADE 0.78

typedef struct
{
  guint32 jacket, trousers, sash, skin, hair;
} Outfit;

static const Outfit outfits[] = {
  { 0x3d9be0, 0x2c4a7c, 0xf6d32d, 0xf0c29a, 0x3b2a24 },
  { 0xee6a3c, 0x5c3040, 0xf3efe4, 0xb97f55, 0x201c26 },
};

static void
set_colour (cairo_t *cr, guint32 rgb, double brightness)
{
  double unit = brightness / 255;

  cairo_set_source_rgb (cr, (rgb >> 16) * unit, (rgb >> 8 & 0xff) * unit, (rgb & 0xff) * unit);
}

/* Outlines the path and fills it, with a rim of shade away from the light. */
static void
fill (cairo_t *cr, guint32 rgb, double brightness)
{
  cairo_path_t *path = cairo_copy_path (cr);

  set_colour (cr, 0x191521, 1);
  cairo_stroke_preserve (cr);
  set_colour (cr, rgb, brightness * SHADE);
  cairo_fill_preserve (cr);

  cairo_save (cr);
  cairo_clip (cr);
  cairo_translate (cr, 2, -1.4);
  cairo_append_path (cr, path);
  set_colour (cr, rgb, brightness);
  cairo_fill (cr);
  cairo_restore (cr);
  cairo_path_destroy (path);
}

/* A tapering piece with round ends. */
static void
trace_bone (cairo_t *cr, SwPoint from, double from_radius, SwPoint to, double to_radius)
{
  double across = atan2 (to.y - from.y, to.x - from.x) + G_PI_2;

  cairo_new_sub_path (cr);
  cairo_arc (cr, from.x, from.y, from_radius, across, across + G_PI);
  cairo_arc (cr, to.x, to.y, to_radius, across + G_PI, across);
  cairo_close_path (cr);
}

/* A closed curve that rounds off these corners. A repeated corner stays sharp. */
static void
trace_corners (cairo_t *cr, const SwPoint *corners, guint count)
{
  const SwPoint *last = &corners[count - 1];

  cairo_move_to (cr, (last->x + corners->x) / 2, (last->y + corners->y) / 2);
  for (guint i = 0; i < count; i++)
    {
      SwPoint at = corners[i], next = corners[(i + 1) % count];

      cairo_curve_to (cr, at.x, at.y, at.x, at.y, (at.x + next.x) / 2, (at.y + next.y) / 2);
    }
  cairo_close_path (cr);
}

#define TRACE(cr, ...)                                                                             \
  trace_corners (cr, (SwPoint[]){ __VA_ARGS__ }, G_N_ELEMENTS (((SwPoint[]){ __VA_ARGS__ })))

static SwPoint
between (SwPoint from, SwPoint to, double share)
{
  return (SwPoint){ from.x + (to.x - from.x) * share, from.y + (to.y - from.y) * share };
}

/* The knee bends forwards. */
static SwPoint
find_knee (SwPoint hip, SwPoint ankle)
{
  double reach = fmin (hypot (ankle.x - hip.x, ankle.y - hip.y), THIGH + SHIN - 0.01);
  double bend = acos ((THIGH * THIGH + reach * reach - SHIN * SHIN) / (2 * THIGH * reach));
  double angle = atan2 (ankle.y - hip.y, ankle.x - hip.x) - bend;

  return (SwPoint){ hip.x + THIGH * cos (angle), hip.y + THIGH * sin (angle) };
}

static void
paint_leg (cairo_t *cr, const Outfit *outfit, SwPoint hip, SwPoint ankle, double toe_angle,
           double brightness)
{
  SwPoint knee = find_knee (hip, ankle);

  cairo_save (cr);
  cairo_translate (cr, ankle.x, ankle.y);
  cairo_rotate (cr, toe_angle);
  TRACE (cr, { -3, -4 }, { 3, -4 }, { 3.5, 0 }, { 11, 2 }, { 11, 4.5 }, { -4.5, 4.5 });
  fill (cr, 0x34303c, brightness);
  cairo_restore (cr);

  trace_bone (cr, between (knee, ankle, 0.5), 3.8, between (knee, ankle, 0.94), 2.9);
  fill (cr, outfit->sash, brightness);
  trace_bone (cr, hip, 8, knee, 6.4);
  trace_bone (cr, knee, 6.4, between (knee, ankle, 0.52), 5.4);
  fill (cr, outfit->trousers, brightness);
}

static void
paint_arm (cairo_t *cr, const Outfit *outfit, const SwPoint joints[3], double brightness)
{
  SwPoint shoulder = joints[0], elbow = joints[1], fist = joints[2];

  trace_bone (cr, shoulder, 4.6, elbow, 3.7);
  trace_bone (cr, elbow, 3.9, fist, 2.7);
  fill (cr, outfit->skin, brightness);
  trace_bone (cr, shoulder, 5.6, between (shoulder, elbow, 0.45), 5.2);
  fill (cr, outfit->jacket, brightness);
  trace_bone (cr, between (elbow, fist, 0.62), 3.2, between (elbow, fist, 0.8), 3);
  fill (cr, outfit->sash, brightness);
  trace_bone (cr, fist, 3.7, between (elbow, fist, 1.1), 3.9);
  fill (cr, outfit->skin, brightness);
}

// clang-format off
static void
paint_trunk (cairo_t *cr, const Outfit *outfit, double flutter)
{
  trace_bone (cr, (SwPoint){ 2, -79 }, 3.8, (SwPoint){ 4, -86 }, 3.4);
  fill (cr, outfit->skin, 0.9);
  TRACE (cr, { -10, -81 }, { 1, -83 }, { 13, -78 }, { 12.5, -67 }, { 8, -56 }, { 13, -43 },
         { 13, -43 }, { 2, -42 }, { -12.5, -44 }, { -12.5, -44 }, { -8, -56 }, { -12, -69 });
  fill (cr, outfit->jacket, 1);
  TRACE (cr, { -0.5, -82 }, { -0.5, -82 }, { 8.5, -80.5 }, { 8.5, -80.5 }, { 7, -70 }, { 7, -70 });
  fill (cr, outfit->skin, 1);

  TRACE (cr, { 4, -54 }, { 8, -55 }, { 12 - flutter, -39 }, { 12 - flutter, -39 },
         { 8 - flutter, -38 });
  TRACE (cr, { 2, -54 }, { 6, -54 }, { 3.5 - flutter, -36 }, { 3.5 - flutter, -36 },
         { -0.5 - flutter, -38 });
  fill (cr, outfit->sash, 0.92);
  trace_bone (cr, (SwPoint){ -7, -55.5 }, 2.3, (SwPoint){ 7, -54.5 }, 2.3);
  fill (cr, outfit->sash, 1);
}

static void
paint_head (cairo_t *cr, const Outfit *outfit, guint player, double flutter)
{
  if (player == 0)
    trace_bone (cr, (SwPoint){ -2, -99 }, 2.8, (SwPoint){ -3.5, -100.5 }, 2.8);
  else
    TRACE (cr, { 0, -98 }, { -9, -100 }, { -12 - flutter, -91 }, { -17 - flutter, -82 },
           { -17 - flutter, -82 }, { -7, -86 }, { -5, -93 });
  fill (cr, outfit->hair, 1);

  TRACE (cr, { -2, -98 }, { 11.5, -98 }, { 11.5, -91 }, { 13, -88.5 }, { 11.5, -87.5 },
         { 10.5, -82.5 }, { 3, -83.5 }, { -2, -88 });
  fill (cr, outfit->skin, 1);
  TRACE (cr, { -3.5, -98.5 }, { 5, -100.5 }, { 12.5, -98 }, { 12.5, -94.5 }, { 4.5, -95 },
         { 3.5, -89.5 }, { 1, -90.5 }, { 0.5, -86 }, { -3.5, -88 });
  fill (cr, outfit->hair, 1.15);

  TRACE (cr, { 6, -93.2 }, { 10.8, -91.9 }, { 10.6, -90.9 }, { 6, -92.1 });
  TRACE (cr, { 7.8, -91.6 }, { 9.6, -91.4 }, { 9.6, -89.2 }, { 7.8, -89.2 });
  TRACE (cr, { 7.6, -86 }, { 10.8, -86.3 }, { 10.8, -85.5 }, { 7.6, -85.3 });
  set_colour (cr, outfit->hair, 0.7);
  cairo_fill (cr);
}
// clang-format on

static SwPoint
place_ankle (double standing_x, SwPoint tucked, double swing, double tuck)
{
  SwPoint walking = { standing_x + 7 * sin (swing),
                      -ANKLE_HEIGHT - 4 * fmax (0, cos (swing)) * fabs (sin (swing)) };

  return between (walking, tucked, tuck);
}

void
sw_fighter_paint (cairo_t *cr, guint player, SwFighterPose pose)
{
  static const SwPoint far_arm[] = { { 8, -76 }, { 21, -66 }, { 29, -79 } };
  static const SwPoint near_arm[] = { { -5, -75.5 }, { -6, -60 }, { 10, -65 } };
  const Outfit *outfit = &outfits[player];
  double swing = 2 * G_PI * pose.stride;
  double bob = 1.2 * fabs (sin (swing));
  double flutter = 2 * sin (swing) + 4 * pose.tuck;

  cairo_save (cr);
  cairo_set_line_width (cr, OUTLINE);
  cairo_set_line_join (cr, CAIRO_LINE_JOIN_ROUND);
  paint_leg (cr, outfit, (SwPoint){ 3, -49 + bob },
             place_ankle (16, (SwPoint){ 12, -22 }, swing, pose.tuck), 0.6 * pose.tuck, FAR_SIDE);
  paint_leg (cr, outfit, (SwPoint){ -3.5, -49 + bob },
             place_ankle (-21, (SwPoint){ -12, -12 }, swing + G_PI, pose.tuck), 0.9 * pose.tuck, 1);

  cairo_translate (cr, 0, bob);
  paint_arm (cr, outfit, far_arm, FAR_SIDE + 0.1);
  paint_trunk (cr, outfit, flutter);
  paint_head (cr, outfit, player, flutter);
  paint_arm (cr, outfit, near_arm, 1);
  cairo_restore (cr);
}
