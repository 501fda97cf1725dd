#include "io/files/stage-file.h"
#include "io/sff/sff.h"
#include "model/render/compositor.h"
#include "model/stage-checks/holes/fit.h"
#include "tests/support/blocks.h"
#include "tests/support/documents.h"
#include "tests/support/scratch.h"

#define MAGENTA 0xff00ff
#define HEAD "[Info]\nmugenversion = 1.1\n[BGdef]\ndebugbg = 1\n[StageInfo]\nzoffset = 200\n"

/* 640 by 480, reaching 160 beyond each side of the screen, 200 above it and 40 below. */
#define BACKDROP "[BG]\ntype = normal\nspriteno = 2, 0\nstart = -320, -200\n"
#define PIECE(title, x, y)                                                                         \
  "[BG " title "]\ntype = normal\nspriteno = 2, 0\nstart = " #x ", " #y "\n"
#define SEAMED PIECE ("upper", -320, -380) PIECE ("lower", -320, 101)
#define CAMERA(left, right, high)                                                                  \
  "[Camera]\nboundleft = " #left "\nboundright = " #right "\nboundhigh = " #high "\n"

static const SwHoleOptions thorough = { .effort = SW_EFFORT_THOROUGH };
static const SwHoleOptions quick = { .effort = SW_EFFORT_QUICK, .haste = 8 };
static const SwHoleOptions hasty = { .effort = SW_EFFORT_QUICK, .haste = 200 };

static gboolean
is_plain (const SwDrawItem *item, gpointer unused)
{
  return sw_draw_item_is_plain (item);
}

/* By the compositor, which shares nothing with the search but the draw list. */
static guint
count_bare (SwScene *scene, int tick, SwView view)
{
  g_autoptr (SwDrawList) list = sw_scene_place (scene, tick, &view, NULL);
  cairo_surface_t *surface
      = cairo_image_surface_create (CAIRO_FORMAT_RGB24, view.width, view.height);
  const guint32 *pixels = (gpointer)cairo_image_surface_get_data (surface);
  guint count = 0;

  sw_draw_list_filter (list, is_plain, NULL);
  sw_composite (list, surface);
  for (int i = 0; i < view.width * view.height; i++)
    count += (pixels[i] & 0xffffff) == MAGENTA;
  cairo_surface_destroy (surface);
  return count;
}

static void
assert_holes_are_real (const SwStage *stage, SwSpriteBank *sprites, const SwHoleReport *report)
{
  g_autoptr (SwScene) scene = sw_scene_new (stage, sprites, NULL);

  for (guint i = 0; i < report->holes->len; i++)
    {
      const SwHole *hole = &g_array_index (report->holes, SwHole, i);
      SwView view = { hole->camera, report->width, report->height };
      guint bare = count_bare (scene, hole->tick, view);

      /* A pixel exactly between two texels may be counted either way. */
      g_assert_cmpuint (bare, >, 0);
      g_assert_cmpfloat_with_epsilon (bare, hole->pixels, 1.5);
      g_assert_true (i == 0 || hole[-1].kind < hole->kind || hole[-1].pixels >= hole->pixels);
    }
}

static void
test_scenes (gconstpointer engine)
{
  g_autofree char *folder = test_source_path ("tests/checks/holes");
  g_autofree char *sff = test_source_path ("tests/render/scenes/scenes.sff");
  g_autoptr (SwSpriteBank) sprites = sw_sff_load (sff, NULL);
  g_autoptr (GDir) dir = g_dir_open (folder, 0, NULL);
  guint count = 0;

  for (const char *name = g_dir_read_name (dir); name; name = g_dir_read_name (dir), count++)
    {
      g_autofree char *path = g_build_filename (folder, name, NULL);
      g_autoptr (SwText) text = sw_stage_file_load (path, NULL);
      g_autoptr (SwStage) stage = sw_stage_read (text, GPOINTER_TO_INT (engine), NULL);
      g_autoptr (SwHoleReport) report = sw_holes_search (stage, sprites, &thorough);

      g_test_message ("%s", name);
      g_assert_cmpint (report->holes->len > 0, ==, g_str_has_prefix (name, "hole-"));
      g_assert_cmpfloat (report->settled, ==, 1);
      assert_holes_are_real (stage, sprites, report);
    }
  g_assert_cmpuint (count, ==, 19);
}

static SwHoleReport *
search_blocks (SwEngine engine, const char *text, const SwHoleOptions *options)
{
  g_autoptr (SwStage) stage = test_stage_new (engine, text);
  g_autoptr (SwSpriteBank) sprites = test_blocks_new ();
  SwHoleReport *report = sw_holes_search (stage, sprites, options);

  assert_holes_are_real (stage, sprites, report);
  return report;
}

/* Four backdrops that leave one pixel open at x, y. */
static void
add_pinhole (GString *text, int x, int y, const char *keys)
{
  const int starts[][2] = { { -640, -479 }, { 1, 0 }, { 0, -480 }, { -639, 1 } };

  for (guint i = 0; i < G_N_ELEMENTS (starts); i++)
    g_string_append_printf (text, "[BG]\ntype = normal\nspriteno = 2, 0\nstart = %d, %d\n%s",
                            x + starts[i][0], y + starts[i][1], keys);
}

static void
test_pinholes_meet (gconstpointer engine)
{
  g_autoptr (GString) text = g_string_new (HEAD CAMERA (-90, 90, -60));

  add_pinhole (text, 0, 100, "");
  add_pinhole (text, 37, 77, "delta = 2, 2\n");

  g_autoptr (SwHoleReport) report = search_blocks (GPOINTER_TO_INT (engine), text->str, &thorough);
  g_assert_cmpuint (report->holes->len, ==, 1);

  const SwHole *hole = &g_array_index (report->holes, SwHole, 0);
  g_assert_cmpfloat_with_epsilon (hole->camera.x, 37, 1);
  g_assert_cmpfloat_with_epsilon (hole->camera.y, -23, 1);
  g_assert_cmpuint (hole->pixels, ==, 1);
}

static void
test_finds_first_tick (gconstpointer engine)
{
  g_autoptr (SwHoleReport) drift = search_blocks (
      GPOINTER_TO_INT (engine), HEAD CAMERA (0, 0, 0) BACKDROP "velocity = 0.0078125\n", &thorough);
  g_autoptr (SwHoleReport) blink = search_blocks (
      GPOINTER_TO_INT (engine),
      HEAD BACKDROP "[BGCtrlDef]\nlooptime = 50000\n[BGCtrl]\ntype = Visible\ntime = 49000\n"
                    "value = 0\n[BGCtrl]\ntype = Visible\ntime = 49001\nvalue = 1\n",
      &thorough);

  /* For its first two pixels it is a seam. */
  g_assert_cmpuint (drift->holes->len, ==, 1);
  g_assert_cmpfloat_with_epsilon (g_array_index (drift->holes, SwHole, 0).tick, 162 * 128, 128);
  g_assert_cmpuint (blink->holes->len, ==, 1);
  g_assert_cmpint (g_array_index (blink->holes, SwHole, 0).tick, ==, 49000);
}

static void
test_says_what_was_searched (void)
{
  const char *still = HEAD CAMERA (-160, 160, -200) BACKDROP;
  g_autoptr (SwHoleReport) for_ever = search_blocks (SW_ENGINE_MUGEN, still, &thorough);
  g_autoptr (SwHoleReport) taller
      = search_blocks (SW_ENGINE_IKEMEN, still, &(SwHoleOptions){ 320, 320 });
  g_autoptr (SwHoleReport) swaying
      = search_blocks (SW_ENGINE_MUGEN, HEAD BACKDROP "sin.x = 20, 99\n", &thorough);
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();

  g_assert_cmpuint (for_ever->holes->len, ==, 0);
  g_assert_cmpint (for_ever->last_tick, ==, SW_EVERY_TICK);
  g_assert_cmpuint (taller->holes->len, >, 0);
  g_assert_cmpuint (swaying->holes->len, ==, 0);
  g_assert_cmpint (swaying->last_tick, ==, 36000);

  g_cancellable_cancel (cancellable);
  g_autoptr (SwHoleReport) cut_short = search_blocks (
      SW_ENGINE_MUGEN, still, &(SwHoleOptions){ .progress.cancellable = cancellable });
  g_assert_cmpfloat (cut_short->settled, ==, 0);
}

#define PICK(rand, ...)                                                                            \
  ((const char *[]){ __VA_ARGS__ })[g_rand_int_range (                                             \
      rand, 0, sizeof ((const char *[]){ __VA_ARGS__ }) / sizeof (char *))]

static char *
make_stage (GRand *rand)
{
  GString *text = g_string_new (NULL);

  g_string_printf (text,
                   "%s[StageInfo]\nlocalcoord = 80, 60\nzoffset = 50\n[BGdef]\ndebugbg = 1\n"
                   "[Camera]\nboundleft = -%d\nboundright = %d\nboundhigh = -%d\n%s",
                   PICK (rand, "", "[Info]\nmugenversion = 1.1\n", "[Info]\n"),
                   g_rand_int_range (rand, 0, 30), g_rand_int_range (rand, 0, 30),
                   g_rand_int_range (rand, 0, 20),
                   PICK (rand, "", "", "zoomout = 0.8\n", "zoomin = 1.3\n"));
  for (int i = g_rand_int_range (rand, 2, 7); i > 0; i--)
    {
      int x = g_rand_int_range (rand, -90, -20), y = g_rand_int_range (rand, -50, 10);

      g_string_append_printf (text, "[BG]\nmask = 1\nstart = %d, %d\n", x, y);
      g_string_append (
          text, PICK (rand, "type = n\nspriteno = 0, 0\nscalestart = 4, 3\n",
                      "type = n\nspriteno = 0, 0\ntile = 1, 1\ntilespacing = 1, 0\n",
                      "type = n\nspriteno = 0, 0\ntile = 4, 3\n",
                      "type = n\nspriteno = 1, 0\ntile = 1, 1\ntilespacing = -12, 0\n",
                      "type = n\nspriteno = 1, 0\nscalestart = 5, 4\n",
                      "type = p\nspriteno = 2, 0\nxscale = 1, 3\n",
                      "type = p\nspriteno = 1, 0\nwidth = 40, 90\ntile = 1\nscalestart = 1, 3\n",
                      "type = a\nactionno = 1\nscalestart = 4, 4\n",
                      "type = a\nactionno = 1\ntile = 1, 5\ntilespacing = 40, 30\n",
                      "type = n\nspriteno = 2, 0\nwindow = 0, 0, 50, 59\n"));
      g_string_append (text, PICK (rand, "", "", "delta = 0.5, 0.7\n", "delta = 0, 0\n",
                                   "delta = 1.5, 1\n", "zoomdelta = 0.3\n"));
      g_string_append (text, PICK (rand, "", "", "", "velocity = 0.3, 0\n", "sin.x = 9, 70\n",
                                   "sin.y = 6, 45\n", "id = 1\n"));
    }
  g_string_append (text, "[Begin Action 1]\n0,0, 0,0, 30\n0,0, 44,0, 9, H\n0,0, -3,2, 5\n"
                         "[BGCtrlDef]\nlooptime = 200\nctrlid = 1\n"
                         "[BGCtrl]\ntype = VelSet\ntime = 0\ny = 0.25\n"
                         "[BGCtrl]\ntype = VelSet\ntime = 100\ny = -0.25\n");
  return g_string_free (text, FALSE);
}

/* Whatever is reported is real, and no frame belies a search that was settled without a hole. */
static void
test_random_stages (gconstpointer engine)
{
  g_autoptr (SwSpriteBank) sprites = test_blocks_new ();
  guint n_stages = g_test_thorough () ? 1500 : 60, n_whole = 0;

  for (guint seed = 0; seed < n_stages; seed++)
    {
      g_autoptr (GRand) rand = g_rand_new_with_seed (seed);
      g_autofree char *text = make_stage (rand);
      g_autoptr (SwStage) stage = test_stage_new (GPOINTER_TO_INT (engine), text);
      g_autoptr (SwScene) scene = sw_scene_new (stage, sprites, NULL);
      g_autoptr (SwHoleReport) report = sw_holes_search (stage, sprites, &quick);
      SwView view = { .width = report->width, .height = report->height };
      double widest, closest;

      assert_holes_are_real (stage, sprites, report);
      if (report->holes->len > 0 || report->settled < 1)
        continue;

      n_whole++;
      sw_stage_get_zoom_range (stage, &widest, &closest);
      for (int i = 0; i < 80; i++)
        {
          view.camera.zoom = widest + g_rand_double (rand) * (closest - widest);

          SwBox reach = sw_stage_get_reach (stage, &view);
          int tick = g_rand_int_range (rand, 0, 3600);

          view.camera.x = reach.left + g_rand_double (rand) * (reach.right - reach.left);
          view.camera.y = reach.top + g_rand_double (rand) * (reach.bottom - reach.top);
          if (count_bare (scene, tick, view) == 0)
            continue;
          g_test_fail_printf ("seed %u has a hole at tick %d, camera %g, %g, zoom %g", seed, tick,
                              view.camera.x, view.camera.y, view.camera.zoom);
          g_test_message ("%s", text);
          break;
        }
    }
  g_assert_cmpuint (n_whole, >, n_stages / 8);
}

static void
test_absurd_values (gconstpointer engine)
{
  static const char *const keys[]
      = { "start",      "delta",      "tile",      "tilespacing", "velocity",    "scalestart",
          "scaledelta", "zoomdelta",  "sin.x",     "width",       "yscaledelta", "maskwindow",
          "boundleft",  "boundright", "boundhigh", "zoomout",     "zoomin",      "xscale" };
  static const char *const values[] = { "0", "0.00001", "-2147483648", "1e38" };
  g_autoptr (SwSpriteBank) sprites = test_blocks_new ();

  for (guint i = 0; i < G_N_ELEMENTS (keys) * G_N_ELEMENTS (values); i++)
    {
      const char *value = values[i % G_N_ELEMENTS (values)];
      g_autofree char *line = g_strdup_printf (
          "%s = %s, %s, %s, %s\n", keys[i / G_N_ELEMENTS (values)], value, value, value, value);
      g_autofree char *text = g_strconcat (
          "[Camera]\n", line, "zoomin = 2\n[StageInfo]\nlocalcoord = 40, 30\n", line, HEAD,
          "[BG]\ntype = n\nspriteno = 1, 0\nmask = 1\n", line, "tile = 1, 1\n",
          "[BG]\ntype = p\nspriteno = 0, 0\n", line, "width = 30, 50\ntile = 1\n", NULL);
      g_autoptr (SwStage) stage = test_stage_new (GPOINTER_TO_INT (engine), text);
      g_autoptr (SwHoleReport) report = sw_holes_search (stage, sprites, &hasty);

      g_test_message ("%s", line);
      assert_holes_are_real (stage, sprites, report);
    }
}

/* The keys that change, or NULL where bounds are no cure. */
static char *
fit (SwEngine engine, SwFitMode mode, const char *text)
{
  g_autoptr (SwStage) stage = test_stage_new (engine, text);
  g_autoptr (SwDocument) document = sw_document_new (stage->text);
  g_autoptr (SwSpriteBank) sprites = test_blocks_new ();
  SwCameraLimits limits;

  if (!sw_holes_fit (stage, sprites, mode, &thorough, &limits))
    return NULL;
  sw_document_begin (document, "");
  sw_camera_limits_write (&limits, stage, document);
  sw_document_commit (document);

  g_autoptr (SwStage) fitted = sw_stage_read (sw_document_get_text (document), engine, NULL);
  g_autoptr (SwHoleReport) report = sw_holes_search (fitted, sprites, &thorough);
  for (guint i = 0; i < report->holes->len; i++)
    g_assert_cmpint (sw_hole_report_get (report, i)->kind, ==, SW_HOLE_SEAM);
  return sw_camera_describe_change (stage, fitted);
}

static void
test_fit (gconstpointer engine)
{
  static const struct
  {
    SwFitMode mode;
    const char *text, *change;
  } cases[] = {
    { SW_FIT_TIGHTEN, HEAD CAMERA (-100, 160, -200) BACKDROP, "" },
    { SW_FIT_TIGHTEN, HEAD CAMERA (-999, 100, -201) "boundlow = 50\n" BACKDROP,
      "boundleft -999 → -160, boundhigh -201 → -200, boundlow 50 → 40" },
    { SW_FIT_TIGHTEN, HEAD CAMERA (-160, 160, -200) "zoomout = 0.8\n" BACKDROP,
      "boundleft -160 → -120, boundright 160 → 120, boundhigh -200 → -150" },
    { SW_FIT_TIGHTEN, HEAD CAMERA (0, 0, 0) "zoomout = 0.3\n" BACKDROP, NULL },
    { SW_FIT_TIGHTEN, HEAD CAMERA (-100, 100, -100) SEAMED, "" },
    { SW_FIT_TIGHTEN, HEAD CAMERA (-200, 100, -100) SEAMED, "boundleft -200 → -160" },
    { SW_FIT_WIDEN, HEAD CAMERA (-120, 120, -150) "zoomout = 0.8\n" BACKDROP, "" },
    { SW_FIT_TIGHTEN, HEAD CAMERA (-9, 9, 0) "startx = 500\n" BACKDROP, "startx 500 → 0" },
    { SW_FIT_TIGHTEN, HEAD BACKDROP "trans = add\n", NULL },
    { SW_FIT_TIGHTEN, HEAD BACKDROP "velocity = 1\n", NULL },
    { SW_FIT_WIDEN, HEAD CAMERA (-10, 900, -10) BACKDROP,
      "boundleft -10 → -160, boundright 900 → 160, boundhigh -10 → -200" },
    { SW_FIT_WIDEN, HEAD CAMERA (-10, 10, -10) BACKDROP "tile = 1, 0\n", "boundhigh -10 → -200" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *change = fit (GPOINTER_TO_INT (engine), cases[i].mode, cases[i].text);

      g_assert_cmpstr (change, ==, cases[i].change);
    }
}

static void
test_weighs_and_blames (gconstpointer engine)
{
  static const struct
  {
    const char *text;
    const char *title;
    SwHoleKind kind;
    SwBoxSide side;
  } cases[] = {
    { HEAD CAMERA (-190, 0, 0) PIECE ("sky", -320, -200), "BG sky", SW_HOLE_GAP, SW_BOX_LEFT },
    { HEAD CAMERA (0, 162, 0) PIECE ("sky", -320, -200), "BG sky", SW_HOLE_SEAM, SW_BOX_RIGHT },
    { HEAD CAMERA (0, 0, -300) PIECE ("sky", -320, -200), "BG sky", SW_HOLE_REMOTE, SW_BOX_TOP },
    { HEAD CAMERA (0, 0, -300) "verticalfollow = 1\n" PIECE ("sky", -320, -200), "BG sky",
      SW_HOLE_GAP, SW_BOX_TOP },
    { HEAD CAMERA (0, 0, 0) "boundlow = 90\n" PIECE ("sky", -320, -200), "BG sky", SW_HOLE_REMOTE,
      SW_BOX_BOTTOM },
    { HEAD CAMERA (0, 0, 0) "[BG ring]\ntype = n\nspriteno = 1, 0\nmask = 1\ntile = 1, 1\n",
      "BG ring", SW_HOLE_GAP, SW_BOX_NONE },
    /* The seam is there from the start, and must not hide the gap that comes later. */
    { HEAD CAMERA (0, 0, 0) SEAMED "velocity = 0.5, 0\n", "BG lower", SW_HOLE_GAP, SW_BOX_LEFT },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (SwHoleReport) report
          = search_blocks (GPOINTER_TO_INT (engine), cases[i].text, &thorough);

      g_test_message ("%s", cases[i].text);
      g_assert_cmpuint (report->holes->len, >, 0);

      const SwHole *worst = sw_hole_report_get (report, 0);
      g_assert_cmpint (worst->kind, ==, cases[i].kind);
      g_assert_cmpstr (worst->title, ==, cases[i].title);
      g_assert_cmpint (worst->culprit.side, ==, cases[i].side);
    }
}

static void
test_closes_seam (gconstpointer engine)
{
  /* The upper piece cannot come down, as the camera sees its top row. */
  g_autoptr (SwHoleReport) report
      = search_blocks (GPOINTER_TO_INT (engine), HEAD CAMERA (-9, 9, -380) SEAMED, &thorough);
  const SwHole *seam = sw_hole_report_get (report, 0);

  g_assert_cmpuint (report->holes->len, ==, 1);
  g_assert_cmpint (seam->cure, ==, SW_CURE_MOVE);
  g_assert_cmpstr (seam->title, ==, "BG lower");
  g_assert_cmpfloat (seam->closing_start[SW_X], ==, -320);
  g_assert_cmpfloat (seam->closing_start[SW_Y], ==, 100);

  /* Now the camera sees the lower piece's last row as well. */
  g_autoptr (SwHoleReport) tight = search_blocks (
      GPOINTER_TO_INT (engine), HEAD CAMERA (-9, 9, -380) "boundlow = 341\n" SEAMED, &thorough);
  g_assert_cmpint (sw_hole_report_get (tight, 0)->cure, ==, SW_CURE_MOVE_AND_FIT);
}

static void
test_exposed_edges (gconstpointer engine)
{
#define SKY "[BG sky]\ntype = n\nspriteno = 2, 0\ntile = 1, 1\ndelta = 0.1, 0.1\n"
#define RED(y, keys) "[BG red]\ntype = n\nspriteno = 0, 0\nstart = -200, " #y "\n" keys
  static const struct
  {
    const char *text;
    SwBoxSide side;
  } cases[] = {
    { HEAD CAMERA (-90, 40, 0) SKY RED (100, "scalestart = 10, 0.5\n"), SW_BOX_LEFT },
    { HEAD CAMERA (-40, 90, 0) SKY RED (100, "scalestart = 10, 0.5\n"), SW_BOX_RIGHT },
    { HEAD CAMERA (-40, 40, 0) SKY RED (100, "scalestart = 10, 0.5\n"), SW_BOX_NONE },
    { HEAD CAMERA (-90, 90, 0) SKY RED (100, "tile = 1, 0\n"), SW_BOX_NONE },
    { HEAD CAMERA (-90, 90, 0) SKY RED (100, "scalestart = 4, 1\n"), SW_BOX_NONE },
    { HEAD CAMERA (-90, 90, 0) SKY RED (100, "scalestart = 10, 1\nvelocity = 1, 0\n"),
      SW_BOX_NONE },
    { HEAD CAMERA (-90, 90, 0) SKY RED (100, "scalestart = 10, 1\n") SKY, SW_BOX_NONE },
    { HEAD CAMERA (-190, 190, 0) SKY PIECE ("blue on blue", -320, -200), SW_BOX_NONE },
    { HEAD CAMERA (-44, 44, 0) SKY RED (100, "scalestart = 10, 0.5\n"), SW_BOX_NONE },
    { HEAD CAMERA (0, 0, -40) SKY RED (0, "tile = 1, 0\n"), SW_BOX_TOP },
    { HEAD CAMERA (0, 0, 0) SKY RED (180, "tile = 1, 0\n"), SW_BOX_BOTTOM },
    { HEAD CAMERA (0, 0, 0) "zoomout = 0.7\n" SKY RED (200, "tile = 1, 0\n"), SW_BOX_BOTTOM },
    { HEAD CAMERA (0, 0, 0) SKY RED (200, "tile = 1, 0\n"), SW_BOX_NONE },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (SwHoleReport) report
          = search_blocks (GPOINTER_TO_INT (engine), cases[i].text, &quick);

      g_test_message ("%s", cases[i].text);
      g_assert_cmpuint (report->holes->len, ==, 0);
      g_assert_cmpuint (report->edges->len, ==, cases[i].side != SW_BOX_NONE);
      if (cases[i].side == SW_BOX_NONE)
        continue;
      g_assert_cmpstr (sw_hole_report_get (report, 0)->title, ==, "BG red");
      g_assert_cmpint (sw_hole_report_get (report, 0)->culprit.side, ==, cases[i].side);
    }
}

static void
add_for_engines (const char *name, GTestDataFunc test)
{
  for (SwEngine engine = 0; engine < SW_N_ENGINES; engine++)
    {
      g_autofree char *path = g_strdup_printf ("/holes/%s/%s", name, sw_engine_get_id (engine));

      g_test_add_data_func (path, GINT_TO_POINTER (engine), test);
    }
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/holes/says-what-was-searched", test_says_what_was_searched);
  add_for_engines ("scenes", test_scenes);
  add_for_engines ("pinholes-meet", test_pinholes_meet);
  add_for_engines ("finds-first-tick", test_finds_first_tick);
  add_for_engines ("weighs-and-blames", test_weighs_and_blames);
  add_for_engines ("closes-seam", test_closes_seam);
  add_for_engines ("exposed-edges", test_exposed_edges);
  add_for_engines ("fit", test_fit);
  add_for_engines ("absurd-values", test_absurd_values);
  add_for_engines ("random-stages", test_random_stages);
  return g_test_run ();
}
