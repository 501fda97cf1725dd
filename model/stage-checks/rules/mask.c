/* Layers that are drawn without the mask that their sprite was made for. */

#include "model/render/compare.h"
#include "model/render/compositor.h"
#include "model/render/scene.h"
#include "model/stage-checks/rules/lists.h"
#include "model/stage/coverage.h"

/* The trial pictures are small, as this runs after every edit. */
#define TRIAL_WIDTH 320
#define NOTICEABLE_PIXELS 16
#define MAX_BARED 0.05 /* for each pixel that the mask mends */

/* Artists key out a colour that no picture has: pure green, magenta, cyan and their like. A colour
 * that is only bright may be a sky, unless it is round something small. */
static gboolean
is_key_colour (SwColour colour, gboolean is_small)
{
  const int least_contrast = 200, most_impurity = 64;
  int most = MAX (colour.red, MAX (colour.green, colour.blue));
  int least = MIN (colour.red, MIN (colour.green, colour.blue));
  int middle = colour.red + colour.green + colour.blue - most - least;

  return most - least >= least_contrast
         && (is_small || MIN (middle - least, most - middle) <= most_impurity);
}

static gboolean
has_clear_parts (const SwSprite *sprite, gboolean is_small)
{
  const SwBitmap *bitmap = sprite->bitmap;
  gint64 count = sw_bitmap_count_pixels (bitmap);

  if (bitmap->format == SW_PIXELS_INDEXED ? !is_key_colour (sprite->palette->colours[0], is_small)
                                          : bitmap->format != SW_PIXELS_RGBA)
    return FALSE;

  gint64 n_clear = sw_bitmap_count_clear (bitmap);
  /* A plain fill is meant to show, and a few stray pixels do not. */
  return n_clear < count && n_clear * 100 >= count;
}

/* What turning the mask on does to the picture. */
typedef struct
{
  gboolean is_on_screen;
  int n_mended, n_bared;
} Trial;

/* On two backdrops, neither of them black or a key colour. */
static void
draw (SwDrawList *list, cairo_surface_t *pictures[2])
{
  static const guint32 backdrops[] = { 0x505860, 0xa0a8b0 };

  for (guint i = 0; i < G_N_ELEMENTS (backdrops); i++)
    {
      pictures[i] = cairo_image_surface_create (CAIRO_FORMAT_RGB24, list->region.width,
                                                list->region.height);
      list->backdrop = backdrops[i];
      sw_composite (list, pictures[i]);
    }
}

static void
try_mask (SwScene *scene, const SwView *view, guint layer, Trial *trial)
{
  g_autoptr (SwDrawList) list = sw_scene_place (scene, 0, view, NULL);
  SwDrawItem *item = NULL;

  for (guint i = 0; i < list->n_items; i++)
    if (list->items[i].layer == layer)
      item = &list->items[i];
  if (!item)
    return;

  cairo_surface_t *off[2], *on[2];
  draw (list, off);
  item->is_masked = trial->is_on_screen = TRUE;
  draw (list, on);

  int n_bared = (int)sw_count_differences (on[0], on[1], NULL)
                - (int)sw_count_differences (off[0], off[1], NULL);
  trial->n_bared += n_bared;
  trial->n_mended += (int)sw_count_differences (off[0], on[0], NULL) - n_bared;
  for (guint i = 0; i < G_N_ELEMENTS (on); i++)
    {
      cairo_surface_destroy (off[i]);
      cairo_surface_destroy (on[i]);
    }
}

static gboolean
is_better_masked (SwScene *scene, guint layer)
{
  static const int corners[][SW_N_AXES] = { { 0, 0 }, { -1, 1 }, { 1, 1 }, { -1, -1 }, { 1, -1 } };
  const SwStage *stage = sw_scene_get_stage (scene);
  SwView start = sw_stage_get_start_view (stage);
  int height = CLAMP (start.height * TRIAL_WIDTH / start.width, 1, 4 * TRIAL_WIDTH);
  Trial trial = { FALSE };

  start = sw_stage_get_start_view_at (stage, TRIAL_WIDTH, height);
  for (guint i = 0; i < G_N_ELEMENTS (corners); i++)
    {
      SwView view = start;

      view.camera = sw_view_get_extreme (stage, &start, corners[i][SW_X], corners[i][SW_Y]);
      try_mask (scene, &view, layer, &trial);
    }
  if (trial.is_on_screen)
    return trial.n_mended >= NOTICEABLE_PIXELS && trial.n_bared <= trial.n_mended * MAX_BARED;

  /* One that comes in later passes in front of the others. */
  return layer > 0
         && (sw_layer_moves_by_itself (&stage->layers[layer])
             || sw_stage_controls_layer (stage, &stage->layers[layer]));
}

/* A floor is a surface, so where its author chose no mask, black between its lines is meant. */
static gboolean
is_black_floor (const SwLayer *layer, const SwSprite *sprite)
{
  return layer->type == SW_LAYER_PARALLAX && !sprite->palette
         && sw_section_get_entry (layer->section, "mask");
}

static void
check_mask (SwStageChecker *checker)
{
  const SwStage *stage = checker->stage;
  g_autoptr (SwScene) scene = NULL;

  for (guint i = 0; i < stage->n_layers; i++)
    {
      const SwLayer *layer = &stage->layers[i];
      const SwSprite *sprite = sw_checker_find_sprite (checker, layer);

      if (!sprite || layer->shows != SW_SHOWS_SPRITE || layer->mask == 1
          || (layer->trans != SW_TRANS_DEFAULT && layer->trans != SW_TRANS_NONE)
          || is_black_floor (layer, sprite)
          || !has_clear_parts (sprite, sprite->bitmap->width < stage->space.local_coord[SW_X]))
        continue;
      if (!scene)
        scene = sw_scene_new (stage, checker->sprites, NULL);
      if (is_better_masked (scene, i))
        sw_problem_offer_value (sw_report (checker, layer->section, "mask",
                                           _("The see-through parts of this sprite are drawn in a "
                                              "solid colour. Turn its mask on.")),
                                SW_FIX_PROPOSED, "1");
    }
}

const SwStageCheck sw_mask_checks[] = {
  { SW_STAGE_CHECK ("mask-off", WARNING, WARNING), .stage = check_mask },
  { .base.id = NULL },
};
