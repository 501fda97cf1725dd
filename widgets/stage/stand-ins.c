#include "widgets/stage/stand-ins.h"

#include "model/stage-editor/camera/fighter-art.h"
#include "widgets/common/controls.h"

#define TUCK_HEIGHT 36 /* knees are fully drawn up this far above the floor */
#define MIN_RESOLUTION 0.05
#define MAX_RESOLUTION 12

/* A fighter as last drawn. */
typedef struct
{
  cairo_surface_t *surface;
  SwFighterPose pose;
  double resolution; /* pixels per unit of the drawing */
} Picture;

typedef enum
{
  PASS_SHADOW,
  PASS_REFLECTION,
  PASS_BODY,
  N_PASSES,
} Pass;

/* All that decides what the fighters look like on the canvas. It is compared as bytes. */
typedef struct
{
  cairo_matrix_t matrix;
  SwBox clip;
  double size;
  struct
  {
    SwPoint at;
    double facing, stride;
    SwCast casts[N_PASSES];
  } players[SW_N_PLAYERS];
} Arrangement;

struct SwStandIns
{
  SwCanvas *canvas;
  GSettings *settings;
  const SwWalk *walk;
  int ghost; /* the one that steps aside, so that the layers under the pointer can be seen */
  Picture pictures[SW_N_PLAYERS];

  /* Mirrored and sheared pictures are slow to paint, and most frames have the same ones. */
  Arrangement arrangement;
  cairo_pattern_t *painted;
};

static const SwStage *
get_stage (SwStandIns *self)
{
  return sw_stage_editor_get_stage (sw_stage_canvas_get_editor (self->canvas));
}

static SwFighter
get_fighter (SwStandIns *self, guint player)
{
  return self->walk ? self->walk->fighters[player] : sw_fighter_at_start (get_stage (self), player);
}

static SwPoint
locate_floor (SwStandIns *self, SwPoint *scale)
{
  SwStageEditor *editor = sw_stage_canvas_get_editor (self->canvas);
  SwView view = sw_stage_editor_get_view (editor);

  return sw_scene_locate_player (sw_stage_editor_get_scene (editor),
                                 sw_stage_editor_get_tick (editor), &view, (SwPoint){ 0 }, scale);
}

SwPoint
sw_stand_ins_from_canvas (SwStandIns *self, SwPoint point)
{
  SwPoint scale;
  SwPoint middle = locate_floor (self, &scale);

  return (SwPoint){ (point.x - middle.x) / scale.x, (point.y - middle.y) / scale.y };
}

int
sw_stand_ins_pick (SwStandIns *self, SwPoint point)
{
  for (int player = 0; player < SW_N_PLAYERS; player++)
    {
      SwFighter fighter = get_fighter (self, player);

      if (sw_box_contains (sw_fighter_get_box (get_stage (self), &fighter),
                           sw_stand_ins_from_canvas (self, point)))
        return player;
    }
  return SW_NO_PLAYER;
}

static void
update_picture (Picture *picture, guint player, SwFighterPose pose, double resolution)
{
  SwBox frame = SW_FIGHTER_FRAME;

  if (picture->surface && picture->resolution == resolution && picture->pose.tuck == pose.tuck
      && picture->pose.stride == pose.stride)
    return;

  double left = floor (frame.left * resolution), top = floor (frame.top * resolution);
  g_clear_pointer (&picture->surface, cairo_surface_destroy);
  *picture = (Picture){ cairo_image_surface_create (CAIRO_FORMAT_ARGB32,
                                                    (int)ceil (frame.right * resolution - left),
                                                    (int)ceil (frame.bottom * resolution - top)),
                        pose, resolution };
  cairo_surface_set_device_offset (picture->surface, -left, -top);

  cairo_t *cr = cairo_create (picture->surface);
  cairo_scale (cr, resolution, resolution);
  sw_fighter_paint (cr, player, pose);
  cairo_destroy (cr);
}

static void
paint_pass (SwStandIns *self, cairo_t *cr, guint player, Pass pass)
{
  const Picture *picture = &self->pictures[player];
  SwFighter fighter = get_fighter (self, player);
  SwCast cast = self->arrangement.players[player].casts[pass];
  double opacity = cast.opacity, size = self->arrangement.size / picture->resolution;
  SwPoint feet = fighter.at;

  if (opacity == 0)
    return;
  cairo_save (cr);
  cairo_transform (cr, &cast.matrix);

  /* On whole pixels the picture stays sharp. */
  cairo_user_to_device (cr, &feet.x, &feet.y);
  feet = (SwPoint){ round (feet.x), round (feet.y) };
  gboolean is_near = hypot (feet.x, feet.y) < G_MAXINT16;
  cairo_device_to_user (cr, &feet.x, &feet.y);
  cairo_translate (cr, feet.x, feet.y);
  cairo_scale (cr, size * fighter.facing, size);

  if (pass == PASS_SHADOW)
    cairo_set_source_rgba (cr, 0, 0, 0, opacity);
  else
    cairo_set_source_surface (cr, picture->surface, 0, 0);
  if (is_near && pass == PASS_SHADOW)
    cairo_mask_surface (cr, picture->surface, 0, 0);
  else if (is_near)
    cairo_paint_with_alpha (cr, opacity);
  cairo_restore (cr);
}

static gboolean
are_in_play (SwStandIns *self)
{
  return self->walk || sw_canvas_is_in_mode (self->canvas, SW_MODE_PLAYERS);
}

static Arrangement
arrange (SwStandIns *self, cairo_t *cr)
{
  const SwStage *stage = get_stage (self);
  Arrangement arrangement = { .size = sw_fighter_get_scale (stage) };
  SwBox *clip = &arrangement.clip;

  cairo_get_matrix (cr, &arrangement.matrix);
  cairo_clip_extents (cr, &clip->left, &clip->top, &clip->right, &clip->bottom);
  for (guint player = 0; player < SW_N_PLAYERS; player++)
    {
      SwFighter fighter = get_fighter (self, player);
      SwCast *casts = arrangement.players[player].casts;

      arrangement.players[player].at = fighter.at;
      arrangement.players[player].facing = fighter.facing;
      arrangement.players[player].stride = fighter.stride;
      casts[PASS_SHADOW] = sw_fighter_cast (&fighter, &stage->shadow);
      casts[PASS_REFLECTION] = sw_fighter_cast (&fighter, &stage->reflection);
      casts[PASS_BODY] = (SwCast){ { .xx = 1, .yy = 1 }, (int)player != self->ghost };
    }
  return arrangement;
}

static cairo_pattern_t *
paint_fighters (SwStandIns *self, cairo_t *cr)
{
  double size = self->arrangement.size;
  SwPoint pixels = { size, 0 };

  cairo_user_to_device_distance (cr, &pixels.x, &pixels.y);
  for (guint player = 0; player < SW_N_PLAYERS; player++)
    {
      SwFighter fighter = get_fighter (self, player);
      SwFighterPose pose = { fighter.stride, CLAMP (-fighter.at.y / size / TUCK_HEIGHT, 0, 1) };

      update_picture (&self->pictures[player], player, pose,
                      CLAMP (pixels.x, MIN_RESOLUTION, MAX_RESOLUTION));
    }
  cairo_push_group (cr);
  for (Pass pass = 0; pass < N_PASSES; pass++)
    for (guint player = SW_N_PLAYERS; player-- > 0;)
      paint_pass (self, cr, player, pass);
  return cairo_pop_group (cr);
}

static void
draw_cb (SwStandIns *self, cairo_t *cr)
{
  if (!are_in_play (self) && !g_settings_get_boolean (self->settings, "show-fighters"))
    return;

  SwPoint scale;
  SwPoint middle = locate_floor (self, &scale);

  cairo_save (cr);
  cairo_translate (cr, middle.x, middle.y);
  cairo_scale (cr, scale.x, scale.y);

  Arrangement arrangement = arrange (self, cr);
  if (!self->painted
      || memcmp ((guint8 *)&arrangement, (guint8 *)&self->arrangement, sizeof arrangement) != 0)
    {
      g_clear_pointer (&self->painted, cairo_pattern_destroy);
      self->arrangement = arrangement;
      self->painted = paint_fighters (self, cr);
    }
  cairo_set_source (cr, self->painted);
  cairo_paint (cr);
  cairo_restore (cr);
}

static void
find_ghost (SwStandIns *self)
{
  SwPoint pointer;
  int ghost = sw_canvas_get_pointer (self->canvas, &pointer) && !are_in_play (self)
                      && !sw_canvas_is_in_mode (self->canvas, SW_MODE_CAMERA)
                  ? sw_stand_ins_pick (self, pointer)
                  : SW_NO_PLAYER;

  if (ghost != self->ghost)
    gtk_widget_queue_draw (GTK_WIDGET (self->canvas));
  self->ghost = ghost;
}

static void
clear (gpointer data)
{
  SwStandIns *self = data;

  for (guint player = 0; player < SW_N_PLAYERS; player++)
    g_clear_pointer (&self->pictures[player].surface, cairo_surface_destroy);
  g_clear_pointer (&self->painted, cairo_pattern_destroy);
}

SwStandIns *
sw_stand_ins_attach (SwCanvas *canvas, GSettings *settings)
{
  static const SwTool tool = { .state_size = sizeof (SwStandIns), .clear = clear };
  SwStandIns *self = sw_canvas_add_tool (canvas, &tool);

  *self = (SwStandIns){ canvas, settings, .ghost = SW_NO_PLAYER };
  sw_widget_follow (canvas, canvas, "draw-players", draw_cb, self);
  sw_widget_follow (canvas, canvas, "pointer-moved", find_ghost, self);
  sw_widget_follow (canvas, canvas, "mode-changed", find_ghost, self);
  return self;
}

void
sw_stand_ins_set_walk (SwStandIns *self, const SwWalk *walk)
{
  self->walk = walk;
  find_ghost (self);
}
