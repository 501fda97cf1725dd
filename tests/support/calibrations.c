#include "tests/support/calibrations.h"

#include "io/png.h"
#include "tests/support/scratch.h"

#define SHEET_SIZE 1000

static SwCalibration *
read_over (const SwText *text, SwGame game, const char *base)
{
  g_autoptr (GPtrArray) layers = sw_calibration_layers_new ();
  g_autoptr (SwText) below = base ? sw_text_new_utf8 (&sw_dialect_ini, base) : NULL;

  if (below)
    g_ptr_array_add (layers, sw_calibration_layer_new (below));
  return sw_calibration_read (text, layers, game);
}

SwCalibration *
test_calibration_new (SwGame game, const char *utf8, const char *base)
{
  g_autoptr (SwText) text = sw_text_new_utf8 (&sw_dialect_ini, utf8);

  return read_over (text, game, base);
}

SwCalibration *
test_calibration_of (SwDocument *document, SwGame game, const char *base)
{
  return read_over (sw_document_get_text (document), game, base);
}

SwSheet *
test_sheet_new (const TestPatch *patches)
{
  g_autofree SwColour *pixels = g_new0 (SwColour, (gsize)SHEET_SIZE * SHEET_SIZE);

  for (const TestPatch *patch = patches; patch->width > 0; patch++)
    {
      SwGridPlace place = sw_cell_get_place (patch->cell);
      int left = place.x * SW_USUAL_CELL_SIZE + patch->left;
      int top = place.y * SW_USUAL_CELL_SIZE + patch->top;

      for (int y = top; y < top + patch->height; y++)
        for (int x = left; x < left + patch->width; x++)
          pixels[y * SHEET_SIZE + x] = (SwColour){ 200, 0, 0, 255 };
    }

  g_autoptr (SwBitmap) art
      = sw_bitmap_new (SHEET_SIZE, SHEET_SIZE, SW_PIXELS_RGBA, (const guint8 *)pixels);
  return sw_sheet_new (art, NULL, SW_GAME_THEXTECH);
}

char *
test_write_sheet (const char *name, const TestPatch *patches)
{
  g_autoptr (SwSheet) sheet = test_sheet_new (patches);
  char *path = test_path (name);

  g_assert_true (sw_png_save_surface (path, sheet->surface, NULL));
  return path;
}

SwCells
test_cells (SwCell first, ...)
{
  SwCells cells = { 0 };
  va_list rest;

  va_start (rest, first);
  for (SwCell cell = first; cell != SW_CELL_NONE; cell = va_arg (rest, SwCell))
    cells.has[cell] = TRUE;
  va_end (rest);
  return cells;
}
