/* decode PICTURE... prints, as rows of a table, the processor time in milliseconds that libpng and
 * our decoders take for each PNG, and the time from its bytes to a texture.
 * decode --count SFF prints how many of its sprites give a texture. */

#include "io/disk/file.h"
#include "io/pictures/png.h"
#include "io/sff/sff.h"
#include "model/render/texture.h"
#include "model/sprites/limits.h"
#include "model/stage-editor/benchmark.h"
#include "tests/bench/meter.h"

#define N_ROUNDS 15

enum
{
  TO_TEXTURE = SW_PNG_VECTOR + 1,
  N_FIGURES,
};

static double
time_once (GBytes *png, int figure)
{
  g_auto (SwSprite) sprite = { 0 };

  if (!sw_png_parse (png, &sprite, NULL))
    g_error ("That is no PNG");

  double began = bench_get_thread_time ();
  g_autofree guint8 *pixels
      = figure == TO_TEXTURE ? NULL : g_malloc0 (sw_bitmap_get_room (sprite.bitmap));
  if (figure == TO_TEXTURE)
    sw_cached_unref (sw_texture_get (&sprite));
  else if (!sw_png_decode_with (figure, sprite.bitmap, png, pixels, NULL))
    g_error ("The PNG is damaged");
  return bench_get_thread_time () - began;
}

static void
time_picture (const char *path)
{
  g_autoptr (GBytes) png = sw_file_read (path, SW_MAX_PICTURE_FILE_SIZE, NULL);
  g_autofree char *name = g_path_get_basename (path);
  double times[N_FIGURES][N_ROUNDS], medians[N_FIGURES];

  if (!png)
    g_error ("Cannot read %s", path);
  for (int round = 0; round < N_ROUNDS; round++)
    for (int figure = 0; figure < N_FIGURES; figure++)
      times[figure][round] = time_once (png, figure);
  for (int figure = 0; figure < N_FIGURES; figure++)
    medians[figure] = sw_percentile (times[figure], N_ROUNDS, 0.5);
  g_print ("| %s | %.1f | %.1f | %.1f | %.1f | %.1f | %.1f |\n", name,
           (double)g_bytes_get_size (png) / 1e6, medians[SW_PNG_LIBPNG], medians[SW_PNG_PLAIN],
           medians[SW_PNG_VECTOR], medians[SW_PNG_LIBPNG] / medians[SW_PNG_VECTOR],
           medians[TO_TEXTURE]);
}

static guint
count_textures (const char *path)
{
  g_autoptr (SwSpriteBank) bank = sw_sff_load (path, NULL);
  guint count = 0;

  for (guint i = 0; i < sw_sprite_bank_count (bank); i++)
    {
      g_autoptr (SwTexture) texture = sw_texture_get (sw_sprite_bank_get (bank, i));

      count += texture->width > 0;
    }
  return count;
}

int
main (int argc, char **argv)
{
  if (argc == 3 && g_str_equal (argv[1], "--count"))
    g_print ("%u\n", count_textures (argv[2]));
  else
    for (int i = 1; i < argc; i++)
      time_picture (argv[i]);
  return EXIT_SUCCESS;
}
