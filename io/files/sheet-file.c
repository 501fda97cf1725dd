#include "io/files/sheet-file.h"

#include <gdk-pixbuf/gdk-pixbuf.h>
#include <glib/gi18n.h>

#include "io/disk/file.h"
#include "io/disk/path.h"
#include "io/files/calibration-file.h"

#define MAX_SHEET_FILE_SIZE (64 << 20)

gboolean
sw_path_is_sheet (const char *path)
{
  return sw_path_has_suffix (path, ".png") || sw_path_has_suffix (path, ".gif");
}

char *
sw_sheet_file_find (const char *ini_path)
{
  g_autofree char *stem = sw_path_get_stem (ini_path);
  g_autofree char *png = g_strconcat (stem, ".png", NULL);
  g_autofree char *gif = g_strconcat (stem, ".gif", NULL);
  g_autofree char *folder = g_path_get_dirname (ini_path);
  g_autofree char *episode = sw_calibration_file_find_episode (ini_path);
  const char *const tries[][2]
      = { { folder, png }, { folder, gif }, { episode, png }, { episode, gif } };
  char *found = NULL;

  for (guint i = 0; i < G_N_ELEMENTS (tries) && tries[i][0] && !found; i++)
    found = sw_path_find (tries[i][0], tries[i][1]);
  found = found ? found : sw_calibration_file_find_in_graphics (ini_path, png);
  return found ? found : sw_calibration_file_find_in_graphics (ini_path, gif);
}

/* The file beside `path` whose name has `new_ending` in place of `ending`. */
static char *
find_sibling (const char *path, const char *ending, const char *new_ending)
{
  if (!sw_path_has_suffix (path, ending))
    return NULL;

  g_autofree char *folder = g_path_get_dirname (path);
  g_autofree char *name = g_path_get_basename (path);
  g_autofree char *sibling
      = g_strdup_printf ("%.*s%s", (int)(strlen (name) - strlen (ending)), name, new_ending);

  return sw_path_find (folder, sibling);
}

char *
sw_sheet_file_find_mask (const char *path)
{
  return find_sibling (path, ".gif", "m.gif");
}

char *
sw_sheet_file_find_masked (const char *mask_path)
{
  return find_sibling (mask_path, "m.gif", ".gif");
}

static SwBitmap *
load_bitmap (const char *path, GError **error)
{
  g_autoptr (GBytes) bytes = sw_file_read (path, MAX_SHEET_FILE_SIZE, error);
  int width = 0, height = 0;

  if (!bytes)
    return NULL;
  gdk_pixbuf_get_file_info (path, &width, &height);
  if (width > SW_MAX_SHEET_SIZE || height > SW_MAX_SHEET_SIZE)
    {
      g_set_error (error, G_IO_ERROR, G_IO_ERROR_MESSAGE_TOO_LARGE,
                   _("At %d × %d this picture is too large for a sheet"), width, height);
      sw_file_prefix_error (error, path);
      return NULL;
    }

  g_autoptr (GInputStream) stream = g_memory_input_stream_new_from_bytes (bytes);
  g_autoptr (GdkPixbuf) picture = gdk_pixbuf_new_from_stream (stream, NULL, error);
  if (!picture)
    {
      sw_file_prefix_error (error, path);
      return NULL;
    }

  g_autoptr (GdkPixbuf) rgba = gdk_pixbuf_add_alpha (picture, FALSE, 0, 0, 0);
  return sw_bitmap_new (gdk_pixbuf_get_width (rgba), gdk_pixbuf_get_height (rgba), SW_PIXELS_RGBA,
                        gdk_pixbuf_read_pixels (rgba));
}

SwSheet *
sw_sheet_file_load (const char *path, SwCalibrationEngine engine, GError **error)
{
  g_autofree char *mask_path = sw_sheet_file_find_mask (path);
  g_autoptr (SwBitmap) art = load_bitmap (path, error);
  g_autoptr (SwBitmap) mask = art && mask_path ? load_bitmap (mask_path, error) : NULL;

  return art && (mask || !mask_path) ? sw_sheet_new (art, mask, engine) : NULL;
}

SwSheet *
sw_sheet_file_load_for (const char *ini_path, SwCalibrationEngine engine, GError **error)
{
  g_autofree char *path = sw_sheet_file_find (ini_path);

  if (path)
    return sw_sheet_file_load (path, engine, error);
  g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND,
                       _("There is no PNG or GIF sheet of the same name"));
  sw_file_prefix_error (error, ini_path);
  return NULL;
}
