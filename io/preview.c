#include "io/preview.h"

#include "io/files/calibration-file.h"
#include "io/files/stage-file.h"
#include "io/sff/sff.h"
#include "model/render/compositor.h"
#include "model/render/scene.h"

/* A stage is drawn larger and then shrunk, as the engines do not smooth. */
#define OVERSAMPLING 2
#define N_CELLS_SHOWN 3

static gboolean
draw_stage (cairo_t *cr, const char *path, int width, int height, const SwProgress *progress,
            GError **error)
{
  g_autoptr (SwText) text = sw_stage_file_load (path, error);

  if (!text)
    return FALSE;

  g_auto (SwEngineChoice) choice = sw_stage_file_choose_engine (path, text);
  g_autoptr (SwStage) stage = sw_stage_read (text, choice.engine, NULL);
  g_autofree char *sprites_path = sw_stage_file_find_sprites (path, stage, error);
  g_autoptr (SwSpriteBank) sprites = sprites_path ? sw_sff_load (sprites_path, error) : NULL;

  if (!sprites || !sw_progress_update (progress, 0.5, error))
    return FALSE;

  /* In its own shape, as a stage need not have art beyond that. The picture shows the middle. */
  SwView view = sw_stage_get_start_view (stage);
  double shape = CLAMP ((double)view.width / view.height, 0.25, 4);

  view.width = (int)ceil (MAX (width, height * shape) * OVERSAMPLING);
  view.height = (int)ceil (view.width / shape);

  g_autoptr (SwScene) scene = sw_scene_new (stage, sprites, NULL);
  g_autoptr (SwDrawList) list = sw_scene_place (scene, 0, &view, NULL);
  cairo_surface_t *frame = cairo_image_surface_create (CAIRO_FORMAT_RGB24, view.width, view.height);

  sw_composite (list, frame);
  cairo_translate (cr, width / 2.0, height / 2.0);
  cairo_scale (cr, 1.0 / OVERSAMPLING, 1.0 / OVERSAMPLING);
  cairo_set_source_surface (cr, frame, -view.width / 2.0, -view.height / 2.0);
  cairo_pattern_set_extend (cairo_get_source (cr), CAIRO_EXTEND_PAD);
  cairo_paint (cr);
  cairo_surface_destroy (frame);
  return TRUE;
}

static gboolean
draw_sheet (cairo_t *cr, const char *path, int width, int height, GError **error)
{
  g_autoptr (SwSheet) sheet = sw_sheet_file_load_for (path, SW_CALIBRATION_MOONDUST, error);

  if (!sheet)
    return FALSE;

  SwBox art = sw_sheet_get_drawn_part (sheet);
  double art_width = art.right - art.left, art_height = art.bottom - art.top;
  double scale = MIN (width / (art_width * N_CELLS_SHOWN), height / art_height);

  cairo_translate (cr, width / 2.0, height / 2.0);
  cairo_scale (cr, scale, scale);
  cairo_translate (cr, -art_width * N_CELLS_SHOWN / 2, -art_height / 2);
  for (int i = 0, n_shown = 0; i < SW_N_CELLS && n_shown < N_CELLS_SHOWN; i++)
    {
      SwCell cell = sw_cell_in_working_order (i);
      SwGridPosition at = sw_cell_get_position (cell);

      if (!sw_sheet_has_art (sheet, cell))
        continue;
      cairo_set_source_surface (cr, sheet->surface, -(at.x * sheet->cell_width + art.left),
                                -(at.y * sheet->cell_height + art.top));
      cairo_pattern_set_filter (cairo_get_source (cr),
                                scale > 1 ? CAIRO_FILTER_NEAREST : CAIRO_FILTER_GOOD);
      cairo_rectangle (cr, 0, 0, art_width, art_height);
      cairo_fill (cr);
      cairo_translate (cr, art_width, 0);
      n_shown++;
    }
  return TRUE;
}

cairo_surface_t *
sw_preview_load (const char *path, int width, int height, const SwProgress *progress,
                 GError **error)
{
  cairo_surface_t *surface = cairo_image_surface_create (CAIRO_FORMAT_ARGB32, width, height);
  cairo_t *cr = cairo_create (surface);
  gboolean is_drawn = sw_path_is_calibration (path)
                          ? draw_sheet (cr, path, width, height, error)
                          : draw_stage (cr, path, width, height, progress, error);

  cairo_destroy (cr);
  if (!is_drawn)
    g_clear_pointer (&surface, cairo_surface_destroy);
  return surface;
}
