#include "model/stage-edits/new-stage.h"

#include <glib/gi18n.h>

#include "model/common/file-name.h"
#include "model/sprites/error.h"
#include "model/sprites/picture.h"
#include "model/stage-edits/import.h"
#include "model/stage-edits/numbers.h"
#include "model/text/edit-entries.h"
#include "model/text/edit-sections.h"

/* The floor is the frontmost picture that is as wide as the screen: it moves with the players, and
 * sets how far the camera may go. It and those behind it are centred on the bottom of the screen;
 * they move less, and never so much that an edge comes into view. Those in front of it are props,
 * which stand side by side on the players' row. */

/* The width for which the usual distances of players and camera were chosen. */
#define CLASSIC_WIDTH 320.0
#define MAX_TEXTURE_SIDE 4096 /* older graphics cards draw nothing larger */
#define DECIMALS 1000.0

typedef struct
{
  SwArtwork *artwork;
  double scale;
  double spare[SW_N_AXES]; /* how far it can move before an edge shows; infinite if none would */
  double delta[SW_N_AXES];
  double start[SW_N_AXES];
} Plane;

typedef struct
{
  SwStageSize size;
  GArray *planes;
  guint floor;
  int feet;             /* the row on which the players stand */
  int reach[SW_N_AXES]; /* of the camera: to either side, and up */
} Layout;

static const SwStageSize usual_sizes[]
    = { { 320, 240 }, { 640, 480 }, { 1280, 720 }, { 1920, 1080 } };

const SwStageSize *
sw_stage_sizes_get (guint *count)
{
  *count = G_N_ELEMENTS (usual_sizes);
  return usual_sizes;
}

SwStageSize
sw_stage_size_suggest (GPtrArray *artworks)
{
  /* Art as large as the last size is more often a roomy stage of the one before. */
  guint best = G_N_ELEMENTS (usual_sizes) - 2;
  const SwBitmap *back
      = artworks->len > 0 ? sw_artwork_get_sprite (artworks->pdata[0], 0)->bitmap : NULL;

  while (back && best > 0
         && (back->width < usual_sizes[best].width || back->height < usual_sizes[best].height))
    best--;
  return usual_sizes[best];
}

static Plane *
get_plane (const Layout *layout, guint index)
{
  return &g_array_index (layout->planes, Plane, index);
}

static void
plane_clear (gpointer plane)
{
  sw_artwork_unref (((Plane *)plane)->artwork);
}

/* Takes the reference. With `fills`, a picture that is smaller than the screen is enlarged. */
static void
add_plane (Layout *layout, SwArtwork *artwork, gboolean fills)
{
  const SwSprite *sprite = sw_artwork_get_sprite (artwork, 0);
  int width = sprite->bitmap->width, height = sprite->bitmap->height;
  int half = width / 2; /* the axis, and the shorter side of it */
  double screen_half = ceil (layout->size.width / 2.0);
  double needed = MAX (screen_half / MAX (half, 0.5), 1.0 * layout->size.height / height);
  Plane plane = { artwork, fills && needed > 1 ? ceil (needed * 100) / 100 : 1 };
  cairo_rectangle_int_t art = { 0 };

  sw_picture_find_art (sprite, &art);
  plane.spare[SW_X] = half * plane.scale - screen_half;
  plane.spare[SW_Y] = art.y > 0 ? -1 : height * plane.scale - layout->size.height;
  for (SwAxis axis = 0; axis < SW_N_AXES; axis++)
    plane.spare[axis] = plane.spare[axis] < 0 ? INFINITY : floor (plane.spare[axis]);
  g_array_append_val (layout->planes, plane);
}

static SwArtwork *
make_backdrop (SwStageSize size)
{
  SwArtwork *artwork = sw_artwork_new ("backdrop");
  gsize width = size.width + size.width % 2;
  g_autofree guint8 *pixels = memset (g_malloc (width * size.height), 1, width * size.height);
  g_auto (SwSprite) sprite = {
    .bitmap = sw_bitmap_new ((int)width, size.height, SW_PIXELS_INDEXED, pixels),
    .palette = sw_palette_new (),
  };

  sprite.palette->n_colours = SW_PALETTE_SIZE;
  sprite.palette->colours[1] = (SwColour){ 98, 134, 178, 255 };
  sw_artwork_add_frame (artwork, &sprite, 0);
  return artwork;
}

/* Nothing lies behind the back picture, so its colour 0 is part of the art unless it says not. */
static SwArtwork *
make_back (const SwArtwork *artwork)
{
  if (!artwork->key_is_assumed || !sw_artwork_get_sprite (artwork, 0)->palette)
    return sw_artwork_ref (artwork);

  SwArtwork *back = sw_artwork_new (artwork->name);
  g_auto (SwSprite) sprite = sw_sprite_copy (sw_artwork_get_sprite (artwork, 0));

  sw_palette_unshare (&sprite.palette)->colours[0].alpha = 255;
  sw_picture_settle_palette (&sprite);
  sw_artwork_add_frame (back, &sprite, 0);
  return back;
}

static void
add_planes (Layout *layout, GPtrArray *artworks)
{
  g_autoptr (SwArtwork) back = artworks->len > 0 ? make_back (artworks->pdata[0]) : NULL;
  gboolean is_solid
      = back && sw_artwork_is_opaque (back) && sw_artwork_get_sprite (back, 0)->bitmap->width > 1;

  if (!is_solid)
    add_plane (layout, make_backdrop (layout->size), TRUE);
  for (guint i = 0; i < artworks->len; i++)
    add_plane (layout, sw_artwork_ref (i == 0 ? back : artworks->pdata[i]), i == 0 && is_solid);
  for (guint i = 0; i < layout->planes->len; i++)
    if (isfinite (get_plane (layout, i)->spare[SW_X]))
      layout->floor = i;
}

static void
choose_motion (Layout *layout)
{
  const Plane *ground = get_plane (layout, layout->floor);
  double up = ground->spare[SW_Y];

  /* A floor with sky above it sets no limit, so the sky does, moving at its own slow pace. */
  if (!isfinite (up))
    up = MIN (get_plane (layout, 0)->spare[SW_Y] * (layout->floor + 1), layout->size.height);
  layout->reach[SW_X] = (int)ground->spare[SW_X];
  layout->reach[SW_Y] = (int)up;

  for (guint i = 0; i < layout->planes->len; i++)
    for (SwAxis axis = 0; axis < SW_N_AXES; axis++)
      {
        Plane *plane = get_plane (layout, i);
        double delta = axis == SW_X ? MIN (1, (i + 1.0) / (layout->floor + 1)) : plane->delta[SW_X];

        if (axis == SW_Y && layout->reach[SW_X] == 0)
          delta = MIN (1, (i + 1.0) / (layout->floor + 1));
        if (i < layout->floor && layout->reach[axis] > 0)
          delta = MIN (delta, plane->spare[axis] / layout->reach[axis]);
        plane->delta[axis] = floor (delta * DECIMALS) / DECIMALS;
      }
}

static void
choose_indices (Layout *layout)
{
  const SwBitmap *ground
      = sw_artwork_get_sprite (get_plane (layout, layout->floor)->artwork, 0)->bitmap;
  guint n_props = layout->planes->len - 1 - layout->floor;

  layout->feet = layout->size.height - MIN (layout->size.height / 10, ground->height / 2);
  for (guint i = 0; i <= layout->floor; i++)
    get_plane (layout, i)->start[SW_Y] = layout->size.height;
  for (guint i = 0; i < n_props; i++)
    {
      Plane *prop = get_plane (layout, layout->floor + 1 + i);

      prop->start[SW_X] = round (layout->size.width * ((i + 0.5) / n_props - 0.5));
      prop->start[SW_Y] = layout->feet;
    }
}

static char *
write_settings (const Layout *layout, const char *name)
{
  g_autofree char *sprites = sw_file_name_make_plain (name, ".sff");
  SwStageSize size = layout->size;
  double k = size.width / CLASSIC_WIDTH;
  int edge = layout->reach[SW_X] + size.width / 2;

  return g_strdup_printf (
      "[Info]\nname = \"\"\ndisplayname = \"\"\nauthor = \"\"\nmugenversion = 1.1\n\n"
      "; The bounds are as wide as the pictures allow.\n"
      "[Camera]\nstartx = 0\nstarty = 0\n"
      "boundleft = %d\nboundright = %d\nboundhigh = %d\nboundlow = 0\n"
      "tension = %.0f\nverticalfollow = 0.5\nfloortension = %.0f\n\n"
      "[PlayerInfo]\np1startx = %.0f\np1starty = 0\np1facing = 1\n"
      "p2startx = %.0f\np2starty = 0\np2facing = -1\n"
      "leftbound = %d\nrightbound = %d\n\n"
      "[Bound]\nscreenleft = %.0f\nscreenright = %.0f\n\n"
      "; The players stand zoffset below the top of the screen.\n"
      "[StageInfo]\nlocalcoord = %d, %d\nzoffset = %d\n"
      "autoturn = 1\nresetBG = 1\n\n"
      "[Shadow]\nintensity = 96\nyscale = 0.3\n\n"
      "[Music]\nbgmusic =\nbgmvolume = 100\n\n"
      "; The layers follow, from back to front.\n"
      "[BGdef]\nspr = %s\ndebugbg = 0\n",
      -layout->reach[SW_X], layout->reach[SW_X], -layout->reach[SW_Y], 50 * k, 40 * k, -70 * k,
      70 * k, -edge, edge, 15 * k, 15 * k, size.width, size.height, layout->feet, sprites);
}

static gboolean
set_names (SwDocument *document, const SwStage *stage, const char *name, GError **error)
{
  g_autofree char *plain = g_strdelimit (g_strdup (name), "\";\r\n", ' ');
  g_autofree char *quoted = g_strconcat ("\"", g_strstrip (plain), "\"", NULL);
  SwSectionId info = stage->sections[SW_SECTION_INFO]->id;

  return sw_edit_set_value (document, info, "name", quoted, error)
         && sw_edit_set_value (document, info, "displayname", quoted, error);
}

static gboolean
write_layer (SwImport *import, const Plane *plane, const SwArtwork *artwork, int right, int down,
             GError **error)
{
  const double start[]
      = { plane->start[SW_X] + right * plane->scale, plane->start[SW_Y] + down * plane->scale };
  SwSectionId id = sw_import_layer (import, artwork, start, error);

  if (id == SW_NO_SECTION)
    return FALSE;
  sw_stage_set_numbers (import->document, SW_ENGINE_MUGEN, id, "delta", plane->delta);
  sw_stage_set_numbers (import->document, SW_ENGINE_MUGEN, id, "scalestart",
                        (double[]){ plane->scale, plane->scale });
  return TRUE;
}

static gboolean
write_piece (SwImport *import, const Plane *plane, int x, int y, GError **error)
{
  const SwSprite *whole = sw_artwork_get_sprite (plane->artwork, 0);
  int width = whole->bitmap->width, height = whole->bitmap->height;
  cairo_rectangle_int_t part
      = { x, y, MIN (width - x, MAX_TEXTURE_SIDE), MIN (height - y, MAX_TEXTURE_SIDE) };
  g_auto (SwSprite) sprite = sw_sprite_copy (whole);
  g_autoptr (SwArtwork) piece = sw_artwork_new (plane->artwork->name);

  if (!sw_picture_crop (&sprite, part, error))
    return FALSE;
  sw_artwork_add_frame (piece, &sprite, 0);
  return write_layer (import, plane, piece, x + part.width / 2 - width / 2,
                      y + part.height - height, error);
}

static gboolean
write_plane (SwImport *import, const Plane *plane, GError **error)
{
  const SwBitmap *bitmap = sw_artwork_get_sprite (plane->artwork, 0)->bitmap;

  if (plane->artwork->frames->len > 1)
    return write_layer (import, plane, plane->artwork, 0, 0, error);
  for (int y = 0; y < bitmap->height; y += MAX_TEXTURE_SIDE)
    for (int x = 0; x < bitmap->width; x += MAX_TEXTURE_SIDE)
      if (!write_piece (import, plane, x, y, error))
        return FALSE;
  return TRUE;
}

static gboolean
write_stage (SwDocument *document, const char *name, const Layout *layout, GError **error)
{
  g_autoptr (SwStage) stage
      = sw_stage_read (sw_document_get_text (document), SW_ENGINE_MUGEN, NULL);
  g_auto (SwImport) import = sw_import_start (document, stage);

  for (guint i = 0; i < layout->planes->len; i++)
    if (!write_plane (&import, get_plane (layout, i), error))
      return FALSE;
  return set_names (document, stage, name, error);
}

SwDocument *
sw_new_stage (const char *name, SwStageSize size, GPtrArray *artworks, GError **error)
{
  if (MIN (size.width, size.height) < SW_MIN_STAGE_SIDE
      || MAX (size.width, size.height) > SW_MAX_STAGE_SIDE)
    {
      sw_sprite_fail (error, SW_SPRITE_ERROR_NUMBER,
                      _("A stage’s width and height run from %d to %d"), SW_MIN_STAGE_SIDE,
                      SW_MAX_STAGE_SIDE);
      return NULL;
    }

  g_autoptr (GArray) planes = g_array_new (FALSE, FALSE, sizeof (Plane));
  Layout layout = { size, planes };

  g_array_set_clear_func (planes, plane_clear);
  add_planes (&layout, artworks);
  choose_motion (&layout);
  choose_indices (&layout);

  g_autofree char *settings = write_settings (&layout, name);
  g_autoptr (SwText) text = sw_text_new_utf8 (&sw_dialect_def, settings);
  g_autoptr (SwDocument) document = sw_document_new (text);

  sw_document_begin (document, _("New Stage"));
  if (!sw_document_finish (document, write_stage (document, name, &layout, error)))
    return NULL;
  return g_steal_pointer (&document);
}
