#include "model/calibration/sheet.h"

#include "model/sprites/palette.h"

#define SOLID_ALPHA 128

static guint32
premultiply (SwColour colour)
{
  guint32 alpha = colour.alpha;

  return alpha << 24 | (colour.red * alpha / 255) << 16 | (colour.green * alpha / 255) << 8
         | colour.blue * alpha / 255;
}

static guint32 *
get_row (const SwSheet *sheet, int y)
{
  return (guint32 *)(cairo_image_surface_get_data (sheet->surface)
                     + (gsize)y * cairo_image_surface_get_stride (sheet->surface));
}

static void
fill_surface (SwSheet *sheet, const SwBitmap *art, const SwBitmap *mask,
              const SwCalibrationRules *rules)
{
  static const SwColour white = { 255, 255, 255, 255 };
  const SwColour *colours = (const SwColour *)sw_bitmap_get_pixels (art, NULL);
  const SwColour *masking = mask ? (const SwColour *)sw_bitmap_get_pixels (mask, NULL) : NULL;

  for (int y = 0; y < art->height; y++)
    {
      guint32 *row = get_row (sheet, y);

      for (int x = 0; x < art->width; x++)
        {
          SwColour colour = colours[y * art->width + x];

          if (mask)
            {
              gboolean is_covered = x < mask->width && y < mask->height;
              const SwColour *shade = is_covered ? &masking[y * mask->width + x] : &white;

              colour.alpha = rules->unmask ((const guint8 *)&colour, (const guint8 *)shade);
            }
          /* A new surface is clear, and so is most of a sheet. */
          if (colour.alpha > 0)
            row[x] = premultiply (colour);
        }
    }
  cairo_surface_mark_dirty (sheet->surface);
}

static gboolean
is_solid (guint32 pixel)
{
  return pixel >> 24 >= SOLID_ALPHA;
}

static SwSilhouette
trace (const SwSheet *sheet, SwGridPosition position)
{
  int x0 = position.x * sheet->cell_width, y0 = position.y * sheet->cell_height;
  int width = MIN (sheet->cell_width, sheet->width - x0);
  int height = MIN (sheet->cell_height, sheet->height - y0);
  int left = width, top = height, right = 0, bottom = 0, area = 0;

  for (int y = 0; y < height; y++)
    {
      const guint32 *row = get_row (sheet, y0 + y);

      for (int x = 0; x < width; x++)
        {
          if (!is_solid (row[x0 + x]))
            continue;
          left = MIN (left, x);
          right = MAX (right, x + 1);
          top = MIN (top, y);
          bottom = y + 1;
          area++;
        }
    }
  if (area == 0)
    return (SwSilhouette){ 0 };

  SwSilhouette shape = { left, top, right - left, bottom - top, area };
  guint8 *solid = shape.solid = g_malloc_n (shape.width, shape.height);

  for (int y = top; y < bottom; y++)
    {
      const guint32 *row = get_row (sheet, y0 + y);

      for (int x = left; x < right; x++)
        *solid++ = is_solid (row[x0 + x]);
    }
  return shape;
}

static SwBox
find_drawn_part (const SwSheet *sheet)
{
  SwBox drawn = { sheet->cell_width, sheet->cell_height, 0, 0 };

  for (const SwSilhouette *shape = sheet->silhouettes; shape < sheet->silhouettes + SW_N_CELLS;
       shape++)
    if (shape->area > 0)
      drawn = (SwBox){ MIN (drawn.left, shape->left), MIN (drawn.top, shape->top),
                       MAX (drawn.right, shape->left + shape->width),
                       MAX (drawn.bottom, shape->top + shape->height) };
  return drawn.right > 0 ? drawn : (SwBox){ 0, 0, sheet->cell_width, sheet->cell_height };
}

SwSheet *
sw_sheet_new (const SwBitmap *art, const SwBitmap *mask, SwCalibrationEngine engine)
{
  const SwCalibrationRules *rules = sw_calibration_engine_get_rules (engine);
  SwSheet *sheet = g_atomic_rc_box_new0 (SwSheet);

  sheet->width = art->width;
  sheet->height = art->height;
  sheet->cell_width = sheet->cell_height = SW_USUAL_CELL_SIZE;
  if (rules->divides_sheet)
    {
      sheet->cell_width = MAX (1, art->width / SW_GRID_SIZE);
      sheet->cell_height = MAX (1, art->height / SW_GRID_SIZE);
    }
  sheet->surface = cairo_image_surface_create (CAIRO_FORMAT_ARGB32, art->width, art->height);
  fill_surface (sheet, art, mask, rules);
  for (SwCell cell = 0; cell < SW_N_CELLS; cell++)
    {
      SwSilhouette shape = sheet->silhouettes[cell] = trace (sheet, sw_cell_get_position (cell));

      sheet->largest_art = MAX (sheet->largest_art, MAX (shape.width, shape.height));
    }
  sheet->drawn = find_drawn_part (sheet);
  return sheet;
}

SwSheet *
sw_sheet_ref (const SwSheet *sheet)
{
  return g_atomic_rc_box_acquire ((SwSheet *)sheet);
}

static void
sheet_clear (gpointer data)
{
  SwSheet *sheet = data;

  cairo_surface_destroy (sheet->surface);
  g_free (sheet->missing_mask);
  for (SwCell cell = 0; cell < SW_N_CELLS; cell++)
    g_free (sheet->silhouettes[cell].solid);
}

void
sw_sheet_unref (SwSheet *sheet)
{
  g_atomic_rc_box_release_full (sheet, sheet_clear);
}

gboolean
sw_sheet_has_art (const SwSheet *sheet, SwCell cell)
{
  return sheet && cell != SW_CELL_NONE && sheet->silhouettes[cell].area > 0;
}

SwBox
sw_sheet_get_drawn_part (const SwSheet *sheet)
{
  return sheet ? sheet->drawn : (SwBox){ 0, 0, SW_USUAL_CELL_SIZE, SW_USUAL_CELL_SIZE };
}

int
sw_sheet_get_cell_width (const SwSheet *sheet)
{
  return sheet ? sheet->cell_width : SW_USUAL_CELL_SIZE;
}

int
sw_sheet_get_cell_height (const SwSheet *sheet)
{
  return sheet ? sheet->cell_height : SW_USUAL_CELL_SIZE;
}
