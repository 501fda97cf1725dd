#include "model/stage-editor/camera/fighter-painter.h"

#include "model/sprites/thumbnail.h"
#include "model/stage-editor/camera/fighter-art.h"

#define TUCK_HEIGHT 36 /* knees are fully drawn up this far above the floor */
#define MIN_RESOLUTION 0.05
#define MAX_RESOLUTION 12

typedef enum
{
  PASS_SHADOW,
  PASS_REFLECTION,
  PASS_BODY,
  N_PASSES,
} Pass;

/* All that decides a fighter's picture: a character's sprite, or else a drawing. */
typedef struct
{
  const SwSprite *sprite;
  SwFighterPose pose;
  double resolution; /* pixels per unit of the drawing; 0 for none */
} Look;

typedef struct
{
  Look look;
  SwPoint at;
  cairo_matrix_t shape; /* from the picture's pixels to stage units from the feet */
  SwCast casts[N_PASSES];
} Figure;

/* All that decides what is painted. It and its parts are compared as bytes. */
typedef struct
{
  cairo_matrix_t matrix;
  SwBox clip;
  Figure figures[SW_N_PLAYERS];
} Arrangement;

struct SwFighterPainter
{
  SwCharacter *character;

  /* Mirrored and sheared pictures are slow to paint, and most frames have the same ones. */
  Arrangement arrangement;
  cairo_surface_t *pictures[SW_N_PLAYERS];
  cairo_pattern_t *painted;
};

SwFighterPainter *
sw_fighter_painter_new (const SwCharacter *character)
{
  SwFighterPainter *self = g_new0 (SwFighterPainter, 1);

  self->character = character ? sw_character_ref (character) : NULL;
  return self;
}

void
sw_fighter_painter_free (SwFighterPainter *self)
{
  for (guint player = 0; player < SW_N_PLAYERS; player++)
    g_clear_pointer (&self->pictures[player], cairo_surface_destroy);
  g_clear_pointer (&self->painted, cairo_pattern_destroy);
  g_clear_pointer (&self->character, sw_character_unref);
  g_free (self);
}

static void
shape_drawing (Figure *figure, const SwStage *stage, const SwFighter *fighter, double pixels)
{
  double size = sw_fighter_get_scale (stage);
  double resolution = CLAMP (size * pixels, MIN_RESOLUTION, MAX_RESOLUTION);

  figure->look.resolution = resolution;
  figure->look.pose
      = (SwFighterPose){ fighter->stride, CLAMP (-fighter->at.y / size / TUCK_HEIGHT, 0, 1) };
  cairo_matrix_init_scale (&figure->shape, fighter->facing * size / resolution, size / resolution);
}

static void
shape_character (Figure *figure, const SwCharacter *character, guint player, const SwStage *stage,
                 const SwFighter *fighter, int tick)
{
  SwPose pose = sw_character_get_pose (
      character, fighter->action, fighter->action == SW_FIGHTER_STANDS ? tick : fighter->ticks);
  const SwSprite *sprite = sw_character_find_sprite (character, player, pose.sprite);
  SwPoint scale = sw_character_get_scale (character, stage);

  if (!sprite || pose.n_draws == 0)
    return;
  figure->look.sprite = sprite;
  cairo_matrix_init_scale (&figure->shape, fighter->facing * scale.x, scale.y);
  cairo_matrix_translate (&figure->shape, pose.offset[SW_X], pose.offset[SW_Y]);
  cairo_matrix_rotate (&figure->shape, -pose.angle * G_PI / 180);
  cairo_matrix_scale (&figure->shape, pose.scale[SW_X], pose.scale[SW_Y]);
  cairo_matrix_translate (&figure->shape, -sprite->axis[SW_X], -sprite->axis[SW_Y]);
}

static cairo_surface_t *
make_picture (const Look *look, guint player)
{
  if (look->sprite)
    return sw_sprite_make_thumbnail (look->sprite, G_MAXINT, G_MAXINT);
  if (look->resolution == 0)
    return NULL;

  SwBox frame = SW_FIGHTER_FRAME;
  double left = floor (frame.left * look->resolution), top = floor (frame.top * look->resolution);
  cairo_surface_t *picture = cairo_image_surface_create (
      CAIRO_FORMAT_ARGB32, (int)ceil (frame.right * look->resolution - left),
      (int)ceil (frame.bottom * look->resolution - top));
  cairo_surface_set_device_offset (picture, -left, -top);

  cairo_t *cr = cairo_create (picture);
  cairo_scale (cr, look->resolution, look->resolution);
  sw_fighter_paint (cr, player, look->pose);
  cairo_destroy (cr);
  return picture;
}

static void
paint_pass (cairo_t *cr, const Figure *figure, cairo_surface_t *picture, Pass pass)
{
  const SwCast *cast = &figure->casts[pass];
  SwPoint feet = figure->at;
  cairo_matrix_t matrix;

  if (!picture || cast->opacity == 0)
    return;
  cairo_get_matrix (cr, &matrix);
  cairo_matrix_multiply (&matrix, &cast->matrix, &matrix);

  /* On whole pixels the picture stays sharp. */
  cairo_matrix_transform_point (&matrix, &feet.x, &feet.y);
  matrix.x0 = round (feet.x);
  matrix.y0 = round (feet.y);
  cairo_matrix_multiply (&matrix, &figure->shape, &matrix);

  cairo_matrix_t inverse = matrix;
  if (!(hypot (matrix.x0, matrix.y0) < G_MAXINT16)
      || cairo_matrix_invert (&inverse) != CAIRO_STATUS_SUCCESS)
    return;

  cairo_pattern_t *pattern = cairo_pattern_create_for_surface (picture);
  if (figure->look.sprite && hypot (matrix.xx, matrix.yx) >= 1)
    cairo_pattern_set_filter (pattern, CAIRO_FILTER_NEAREST);
  cairo_save (cr);
  cairo_set_matrix (cr, &matrix);
  if (pass == PASS_SHADOW)
    {
      cairo_set_source_rgba (cr, 0, 0, 0, cast->opacity);
      cairo_mask (cr, pattern);
    }
  else
    {
      cairo_set_source (cr, pattern);
      cairo_paint_with_alpha (cr, cast->opacity);
    }
  cairo_restore (cr);
  cairo_pattern_destroy (pattern);
}

static gboolean
differ (gconstpointer a, gconstpointer b, gsize size)
{
  return memcmp (a, b, size) != 0;
}

static void
repaint (SwFighterPainter *self, cairo_t *cr, const Arrangement *arrangement)
{
  for (guint player = 0; player < SW_N_PLAYERS; player++)
    {
      const Look *look = &arrangement->figures[player].look;

      if (!differ (look, &self->arrangement.figures[player].look, sizeof *look))
        continue;
      g_clear_pointer (&self->pictures[player], cairo_surface_destroy);
      self->pictures[player] = make_picture (look, player);
    }
  self->arrangement = *arrangement;

  cairo_push_group (cr);
  for (Pass pass = 0; pass < N_PASSES; pass++)
    for (guint player = SW_N_PLAYERS; player-- > 0;)
      paint_pass (cr, &arrangement->figures[player], self->pictures[player], pass);
  g_clear_pointer (&self->painted, cairo_pattern_destroy);
  self->painted = cairo_pop_group (cr);
}

void
sw_fighter_painter_paint (SwFighterPainter *self, cairo_t *cr, SwScene *scene, int tick,
                          const SwView *view, const SwFighter fighters[SW_N_PLAYERS], int unseen)
{
  const SwStage *stage = sw_scene_get_stage (scene);
  SwPoint scale;
  SwPoint middle = sw_scene_locate_player (scene, tick, view, (SwPoint){ 0 }, &scale);
  Arrangement arrangement = { 0 };
  SwBox *clip = &arrangement.clip;

  cairo_save (cr);
  cairo_translate (cr, middle.x, middle.y);
  cairo_scale (cr, scale.x, scale.y);
  cairo_get_matrix (cr, &arrangement.matrix);
  cairo_clip_extents (cr, &clip->left, &clip->top, &clip->right, &clip->bottom);
  for (guint player = 0; player < SW_N_PLAYERS; player++)
    {
      const SwFighter *fighter = &fighters[player];
      Figure *figure = &arrangement.figures[player];

      figure->at = fighter->at;
      figure->casts[PASS_SHADOW] = sw_fighter_cast (fighter, &stage->shadow);
      figure->casts[PASS_REFLECTION] = sw_fighter_cast (fighter, &stage->reflection);
      figure->casts[PASS_BODY] = (SwCast){ { .xx = 1, .yy = 1 }, (int)player != unseen };
      if (self->character)
        shape_character (figure, self->character, player, stage, fighter, tick);
      else
        shape_drawing (figure, stage, fighter, arrangement.matrix.xx);
    }

  if (!self->painted || differ (&arrangement, &self->arrangement, sizeof arrangement))
    repaint (self, cr, &arrangement);
  cairo_set_source (cr, self->painted);
  cairo_paint (cr);
  cairo_restore (cr);
}
