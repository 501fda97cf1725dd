#include "model/stage-checks/holes/cover.h"

#include "model/render/compositor.h"
#include "model/render/place-rules.h"

#define FAR_OUT (1 << 28)

/* In the units of proof.c. */
#define PLACING_WORK 30
#define SEEKING_WORK 60
#define PIXEL_WORK 4
#define MAX_PROOF_WORK 20000000

SwCover *
sw_cover_new (const SwStage *stage, SwSpriteBank *sprites, SwHistory *history, int width,
              int height)
{
  SwCover *cover = g_new (SwCover, 1);
  SwScene *scene = sw_scene_new (stage, sprites, NULL);

  *cover = (SwCover){
    sw_stage_ref (stage),
    sprites,
    scene,
    sw_silhouettes_new (sw_scene_get_rules (scene)->raster.hides_colour_zero),
    history,
    width,
    height,
  };
  return cover;
}

void
sw_cover_free (SwCover *cover)
{
  sw_history_free (cover->history);
  sw_silhouettes_free (cover->silhouettes);
  sw_scene_free (cover->scene);
  sw_stage_unref (cover->stage);
  g_free (cover);
}

void
sw_cover_set_stage (SwCover *cover, const SwStage *stage)
{
  g_autoptr (SwScene) scene = cover->scene;
  g_autoptr (SwStage) earlier = cover->stage;

  cover->stage = sw_stage_ref (stage);
  cover->scene = sw_scene_new (stage, cover->sprites, scene);
}

/* The stage as seen from the corners of a range. */
typedef struct
{
  int first, last; /* its ticks; until the history is recorded, only the first has corners */
  guint n_corners;
  int ticks[SW_MAX_CORNERS];
  SwView views[SW_MAX_CORNERS];
  SwDrawList *lists[SW_MAX_CORNERS];
  SwPatch *patches;
  guint n_patches;
} Sweep;

static void
sweep_clear (Sweep *sweep)
{
  for (guint i = 0; i < sweep->n_corners; i++)
    sw_draw_list_free (sweep->lists[i]);
  g_free (sweep->patches);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Sweep, sweep_clear)

static gboolean
hides (const SwDrawItem *item, gpointer history)
{
  return sw_draw_item_is_plain (item) && sw_history_may_cover (history, item->layer);
}

static void
add_corners (SwCover *cover, Sweep *sweep, const SwCamera *cameras, guint n_cameras, int tick)
{
  const cairo_rectangle_int_t everywhere = { -FAR_OUT, -FAR_OUT, 2 * FAR_OUT, 2 * FAR_OUT };

  cover->work += (cover->stage->n_layers + 4) * (SEEKING_WORK + (gint64)n_cameras * PLACING_WORK);
  for (guint i = 0; i < n_cameras; i++)
    {
      guint corner = sweep->n_corners++;

      sweep->ticks[corner] = tick;
      sweep->views[corner] = (SwView){ cameras[i], cover->width, cover->height };
      sweep->lists[corner]
          = sw_scene_place (cover->scene, tick, &sweep->views[corner], &everywhere);
      sw_draw_list_filter (sweep->lists[corner], hides, cover->history);
    }
}

/* Whether it lies to one side of the screen at every corner. This saves decoding it. */
static gboolean
stays_off_screen (const SwCover *cover, const SwDrawItem *const *items, guint n_corners)
{
  guint sides = G_MAXUINT;

  for (guint i = 0; i < n_corners; i++)
    {
      const cairo_rectangle_int_t *bounds = &items[i]->bounds;

      sides &= (bounds->x + bounds->width <= 0) | (bounds->x >= cover->width) << 1
               | (bounds->y + bounds->height <= 0) << 2 | (bounds->y >= cover->height) << 3;
    }
  return sides != 0;
}

static void
add_patch (SwCover *cover, Sweep *sweep, const SwDrawItem *const *items)
{
  guint layer = items[0]->layer;
  SwPatch *patch = &sweep->patches[sweep->n_patches];
  double wobble[SW_N_AXES];

  if (stays_off_screen (cover, items, sweep->n_corners)
      || !sw_history_is_steady (cover->history, layer, sweep->first, sweep->last, wobble,
                                &cover->work)
      || !sw_patch_init (patch, &cover->stage->layers[layer], items, sweep->n_corners,
                         cover->silhouettes))
    return;

  if (sweep->n_corners > 1 && sw_patch_is_endless (patch))
    {
      SwPoint axes[SW_MAX_CORNERS];

      for (guint i = 0; i < sweep->n_corners; i++)
        axes[i] = sw_scene_locate (cover->scene, sweep->ticks[i], &sweep->views[i], layer);
      sw_patch_unfold (patch, axes, sweep->n_corners);
    }
  if (wobble[SW_X] > 0 || wobble[SW_Y] > 0)
    {
      SwPoint scale
          = sw_scene_get_drag_scale (cover->scene, sweep->ticks[0], &sweep->views[0], layer,
                                     (SwPoint){ items[0]->top.x, items[0]->top.y });

      sw_patch_add_wobble (patch, (SwPoint){ wobble[SW_X] * scale.x, wobble[SW_Y] * scale.y },
                           items[0]->bottom_speed);
    }
  sweep->n_patches++;
}

/* Constant layers come first, so that a proof relies on them where it can. */
static void
find_patches (SwCover *cover, Sweep *sweep)
{
  guint n_corners = sweep->n_corners, n_layers = cover->stage->n_layers;
  g_autofree const SwDrawItem **items = g_new0 (const SwDrawItem *, (gsize)n_layers *n_corners);
  g_autofree guint *n_seen = g_new0 (guint, n_layers);

  g_assert (n_corners > 0);
  for (guint i = 0; i < n_corners; i++)
    for (guint index = 0; index < sweep->lists[i]->n_items; index++)
      {
        const SwDrawItem *item = &sweep->lists[i]->items[index];

        items[(gsize)item->layer * n_corners + n_seen[item->layer]++] = item;
      }

  sweep->patches = g_new (SwPatch, sweep->lists[0]->n_items);
  for (int constant = TRUE; constant >= FALSE; constant--)
    for (guint i = 0; i < n_layers; i++)
      if (n_seen[i] == n_corners && items[(gsize)i * n_corners]
          && sw_history_is_constant (cover->history, i) == constant)
        add_patch (cover, sweep, &items[(gsize)i * n_corners]);
}

static gboolean
run_proof (SwCover *cover, Sweep *sweep, SwProof proof)
{
  int bar = CLAMP (sw_stage_get_framing (cover->stage, cover->width, cover->height).bar_height, 0,
                   cover->height);

  sw_silhouettes_trim (cover->silhouettes);
  find_patches (cover, sweep);
  proof.patches = sweep->patches;
  proof.n_patches = sweep->n_patches;
  proof.n_corners = sweep->n_corners;
  proof.max_work = MAX_PROOF_WORK;

  gboolean holds
      = sw_proof_run (&proof, (cairo_rectangle_int_t){ 0, bar, cover->width, cover->height - bar });
  cover->work += proof.work;
  return holds;
}

/* Zoom pivots on the floor, so a floor that bobs moves every layer. */
static gboolean
has_steady_pivot (SwCover *cover, const SwCamera *cameras, guint n_cameras, int first, int last)
{
  const SwLayer *carrier = sw_stage_find_floor_layer (cover->stage);
  double wobble[SW_N_AXES];

  return !carrier || (cameras[0].zoom == 1 && cameras[n_cameras - 1].zoom == 1)
         || (sw_history_is_steady (cover->history, carrier - cover->stage->layers, first, last,
                                   wobble, &cover->work)
             && wobble[SW_Y] == 0);
}

gboolean
sw_cover_prove (SwCover *cover, const SwCamera *cameras, guint n_cameras, int first, int last,
                gboolean *relied_on)
{
  g_auto (Sweep) sweep = { first, last };
  const SwLayer *carrier = sw_stage_find_floor_layer (cover->stage);

  if (!has_steady_pivot (cover, cameras, n_cameras, first, last))
    return FALSE;
  if (carrier && relied_on)
    relied_on[carrier - cover->stage->layers] = TRUE;

  add_corners (cover, &sweep, cameras, n_cameras, first);
  if (last > first && sw_history_is_recorded (cover->history))
    add_corners (cover, &sweep, cameras, n_cameras, last);
  return run_proof (cover, &sweep, (SwProof){ .relied_on = relied_on, .seam = cover->seam });
}

typedef struct
{
  SwCover *cover;
  const SwDrawList *list;
  cairo_surface_t *mask; /* NULL to stop at the first */
  guint count;
  SwBox extent;
} Inspection;

/* Tiny tiles start a new copy at nearly every pixel. */
static int
get_pixel_work (const SwDrawItem *item)
{
  return item->top.step != 0 && fabs (item->top.step) < 4 ? 16 * PIXEL_WORK : PIXEL_WORK;
}

/* The draw list has the last word on each pixel that the proof is unsure of. */
static gboolean
inspect (cairo_rectangle_int_t pixels, gpointer data)
{
  Inspection *inspection = data;
  g_autoptr (GPtrArray) items = g_ptr_array_new ();
  g_autofree guint8 *row = g_malloc (pixels.width);

  for (guint i = 0; i < inspection->list->n_items; i++)
    {
      const cairo_rectangle_int_t *bounds = &inspection->list->items[i].bounds;

      if (bounds->x < pixels.x + pixels.width && bounds->x + bounds->width > pixels.x
          && bounds->y < pixels.y + pixels.height && bounds->y + bounds->height > pixels.y)
        g_ptr_array_add (items, &inspection->list->items[i]);
    }

  for (int y = pixels.y; y < pixels.y + pixels.height; y++)
    {
      memset (row, 0, pixels.width);
      for (guint i = 0; i < items->len && memchr (row, 0, pixels.width); i++)
        {
          sw_draw_item_add_cover (items->pdata[i], y, pixels.x, pixels.x + pixels.width, row);
          inspection->cover->work += (gint64)(pixels.width + 8) * get_pixel_work (items->pdata[i]);
        }
      if (!inspection->mask && memchr (row, 0, pixels.width))
        return FALSE;
      if (!inspection->mask)
        continue;

      guint8 *marks = cairo_image_surface_get_data (inspection->mask) + pixels.x
                      + (gsize)y * cairo_image_surface_get_stride (inspection->mask);
      for (int x = 0; x < pixels.width; x++)
        if (row[x] == 0 && marks[x] == 0)
          {
            SwBox *box = &inspection->extent;

            marks[x] = G_MAXUINT8;
            inspection->count++;
            *box = (SwBox){ MIN (box->left, pixels.x + x), MIN (box->top, y),
                            MAX (box->right, pixels.x + x + 1), MAX (box->bottom, y + 1) };
          }
    }
  return TRUE;
}

static gboolean
inspect_frame (Inspection *inspection, SwCamera camera, int tick)
{
  g_auto (Sweep) sweep = { tick, tick };

  add_corners (inspection->cover, &sweep, &camera, 1, tick);
  inspection->list = sweep.lists[0];
  return run_proof (inspection->cover, &sweep, (SwProof){ .doubt = inspect, .data = inspection });
}

gboolean
sw_cover_has_hole (SwCover *cover, SwCamera camera, int tick)
{
  return !inspect_frame (&(Inspection){ cover }, camera, tick);
}

guint
sw_cover_find_hole (SwCover *cover, SwCamera camera, int tick, cairo_surface_t *mask, SwBox *extent)
{
  Inspection inspection = { cover, .mask = mask, .extent = { cover->width, cover->height, 0, 0 } };

  cairo_surface_flush (mask);
  inspect_frame (&inspection, camera, tick);
  cairo_surface_mark_dirty (mask);
  *extent = inspection.extent;
  return inspection.count;
}

gboolean
sw_cover_confirm_hole (SwCover *cover, SwCamera camera, int tick)
{
  const guint32 white = 0xffffff;
  gsize count = (gsize)cover->width * cover->height;
  g_autoptr (SwDrawList) list
      = sw_scene_place (cover->scene, tick, &(SwView){ camera, cover->width, cover->height }, NULL);
  g_autofree guint32 *pixels = g_new (guint32, 2 * count);

  sw_draw_list_filter (list, hides, cover->history);
  for (guint i = 0; i < 2; i++)
    {
      cairo_surface_t *surface = cairo_image_surface_create_for_data (
          (guchar *)(pixels + i * count), CAIRO_FORMAT_RGB24, cover->width, cover->height,
          cover->width * (int)sizeof *pixels);

      list->backdrop = i * white;
      sw_composite (list, surface);
      cairo_surface_destroy (surface);
    }
  cover->work += (gint64)count;

  for (gsize i = 0; i < count; i++)
    if (((pixels[i] ^ pixels[count + i]) & white) == white)
      return TRUE;
  return FALSE;
}
