/* Applying all the safe fixes never changes what an engine plays. */

#include "model/calibration/check.h"
#include "model/stage-checks/stage-checks.h"
#include "tests/support/calibrations.h"
#include "tests/support/documents.h"

#define N_TRIALS 300
#define N_ROUNDS 4

#define SETTINGS                                                                                   \
  "[Info]\nname = \"Pier\"\n[Camera]\nboundleft = -90\n"                                           \
  "[PlayerInfo]\np1startx = -70\np1starty = 0\np1facing = 1\np2startx = 70\np2starty = 0\n"        \
  "p2facing = -1\nleftbound = -1000\nrightbound = 1000\n"                                          \
  "[Bound]\nscreenleft = 15\nscreenright = 15\n[StageInfo]\nzoffset = 200\n"                       \
  "[Music]\nbgmusic = sound/pier.ogg\n[BGdef]\nspr = pier.sff\n"
#define LAYER "[BG sky]\ntype = normal\nspriteno = 0, 0\n"
#define ANIMATED "[BG boat]\ntype = anim\nactionno = 1\n"
#define FRAME "0, 0, 0, 0, 5\n"

typedef GPtrArray *(*Check) (SwDocument *document, guint engine);

static GPtrArray *
check_stage (SwDocument *document, guint engine)
{
  g_autoptr (SwStage) stage = sw_stage_read (sw_document_get_text (document), engine, NULL);

  return sw_stage_check (stage, NULL, NULL, NULL);
}

static GPtrArray *
check_calibration (SwDocument *document, guint engine)
{
  g_autoptr (SwCalibration) calibration = test_calibration_of (document, engine, NULL);

  return sw_calibration_check (calibration, NULL, NULL);
}

static guint
fix_all (SwDocument *document, Check check, guint engine)
{
  guint total = 0;

  for (guint round = 0; round < N_ROUNDS; round++)
    {
      g_autoptr (GPtrArray) problems = check (document, engine);
      gboolean is_offered = FALSE;

      for (guint i = 0; i < problems->len; i++)
        is_offered |= sw_problem_has_certain_fix (problems->pdata[i]);

      guint count = sw_problems_apply_certain_fixes (problems, document);
      g_assert_cmpint (count > 0, ==, is_offered);
      if (count == 0)
        break;
      total += count;
    }
  return total;
}

static gboolean
loads (SwDocument *document, Check check, guint engine)
{
  g_autoptr (GPtrArray) problems = check (document, engine);

  return sw_problems_count (problems, SW_SEVERITY_ERROR) == 0;
}

typedef struct
{
  const char *name, *before;
  const char *after; /* NULL if it must stay as it is */
} Case;

static const Case stage_cases[] = {
  { "dead-camera", "[Camera ]\nboundleft = -5\n" SETTINGS LAYER },
  { "dead-music", "[Music ]\nbgmusic = b.ogg\n" SETTINGS LAYER },
  { "dead-layer", SETTINGS LAYER "[BG sea] old\ntype = normal\nspriteno = 0, 0\n" },
  { "cut-short", SETTINGS LAYER "delta = .65 , .65\n" },
  { "hidden-key", SETTINGS LAYER "　start = 1, 2\n" },
  { "hidden-name", "[Info]\n　author = a\n" SETTINGS LAYER },
  { "empty-trans-hides-another", SETTINGS LAYER "trans =\ntrans = add\n" },
  { "empty-trans", SETTINGS LAYER "trans =\n", SETTINGS LAYER ";trans =\n" },
  { "ruler", SETTINGS ANIMATED "[Begin Action 1]\n---\n" FRAME "---\n",
    SETTINGS ANIMATED "[Begin Action 1]\n;---\n" FRAME ";---\n" },
  { "only-what-stops-it", SETTINGS ANIMATED "delta = .65 , .65\n[Begin Action1]\n" FRAME,
    SETTINGS ANIMATED "delta = .65 , .65\n[Begin Action 1]\n" FRAME },
};

static void
test_stage_case (gconstpointer data)
{
  const Case *row = data;
  gboolean is_fixed = FALSE;

  for (SwEngine engine = 0; engine < SW_N_ENGINES; engine++)
    {
      g_autoptr (SwDocument) document = test_document_new (&sw_dialect_def, row->before);

      if (fix_all (document, check_stage, engine) == 0)
        continue;
      is_fixed = TRUE;
      g_assert_nonnull (row->after);
      assert_document_is (document, row->after);
    }
  g_assert_cmpint (is_fixed, ==, row->after != NULL);
}

/* `sound` with a few of `faults` put in between its sections. */
static SwDocument *
spoil (const SwDialect *dialect, const char *sound, const char *const *faults, GRand *chance)
{
  g_auto (GStrv) lines = g_strsplit (sound, "\n", -1);
  g_autoptr (GString) text = g_string_new (NULL);
  int n_faults = (int)g_strv_length ((char **)faults);

  for (char **line = lines; *line; line++)
    {
      gboolean ends_section = **line == '[' || !line[1];

      if (ends_section && g_rand_int_range (chance, 0, 3) == 0)
        g_string_append (text, faults[g_rand_int_range (chance, 0, n_faults)]);
      g_string_append_printf (text, "%s\n", *line);
    }
  return test_document_new (dialect, text->str);
}

static void
add_fields (GByteArray *played, SwSectionKind kind, gconstpointer record)
{
  const SwSchema *schema = sw_stage_schema (kind);

  for (const SwKey *key = schema->keys; key < schema->keys + schema->n_keys; key++)
    g_byte_array_append (played, (const guint8 *)record + key->field.offset, key->field.size);
}

/* The typed values that playback gets, and every setting that is a text. */
static GByteArray *
describe_stage (SwDocument *document, guint engine)
{
  g_autoptr (SwStage) stage = sw_stage_read (sw_document_get_text (document), engine, NULL);
  GByteArray *played = g_byte_array_new ();

  for (SwSectionKind kind = 0; kind < SW_N_SETTINGS_SECTIONS; kind++)
    {
      const SwSchema *schema = sw_stage_schema (kind);

      add_fields (played, kind, stage);
      for (const SwKey *key = schema->keys; key < schema->keys + schema->n_keys; key++)
        {
          g_autofree char *text = sw_stage_dup_setting (stage, kind, key->name);

          if (text && key->field.size == 0)
            g_byte_array_append (played, (const guint8 *)text, strlen (text) + 1);
        }
    }
  for (guint i = 0; i < stage->n_layers; i++)
    add_fields (played, SW_SECTION_LAYER, &stage->layers[i]);
  for (guint i = 0; i < stage->n_controllers; i++)
    add_fields (played, SW_SECTION_CONTROLLER, &stage->controllers[i]);
  for (const SwAnim *anim = stage->anims; anim < stage->anims + stage->n_anims; anim++)
    for (guint i = 0; i < anim->frames->len; i++)
      {
        const SwFrame *frame = sw_anim_get_frame (anim, i);
        const int values[]
            = { anim->number, frame->sprite.group, frame->sprite.index, frame->time };

        g_byte_array_append (played, (const guint8 *)values, sizeof values);
      }
  return played;
}

static GByteArray *
describe_calibration (SwDocument *document, guint engine)
{
  g_autoptr (SwCalibration) calibration = test_calibration_of (document, engine, NULL);
  GByteArray *played = g_byte_array_new ();

  g_byte_array_append (played, (const guint8 *)&calibration->common, sizeof (SwCommon));
  g_byte_array_append (played, (const guint8 *)calibration->frames, sizeof calibration->frames);
  for (guint i = 0; calibration->rules->reads_animations && i < calibration->animations->len; i++)
    for (SwSide side = 0; side < SW_N_SIDES; side++)
      {
        const GArray *steps = ((SwAnimation *)calibration->animations->pdata[i])->steps[side];

        g_byte_array_append (played, (const guint8 *)steps->data,
                             steps->len * sizeof (SwGridPosition));
      }
  return played;
}

typedef struct
{
  const SwDialect *dialect;
  guint n_engines;
  Check check;
  GByteArray *(*describe) (SwDocument *document, guint engine);
  const char *sound;
  const char *faults[24];
} Format;

// clang-format off
static const Format stages = {
  &sw_dialect_def, SW_N_ENGINES, check_stage, describe_stage,
  SETTINGS LAYER LAYER ANIMATED "[Begin Action 1]\n" FRAME
  "[BGCtrlDef]\n[BGCtrl]\ntype = VelSet\ntime = 3\nx = 1\n",
  { "[Camera ]\nboundleft = -5\n", "[ Music]\nbgmusic = b.ogg\n", "[Info\nname = b\n",
    "[BG sea] old\ntype = normal\nspriteno = 1, 0\n", "[Begin Action1]\n1, 0, 0, 0, 9\n",
    "[BGCtrl x\ntype = VelSet\ntime = 0\ny = 1\n", "[BGCtrl]\ntype = Enabled\nvalue = 1\n",
    "[en.Camera\nboundleft = -7\n", "delta = .65 , .65\n", "window = 9, 9, 0, 0\n",
    "　start = 1, 2\n", "　author = b\n", "　bgmusic = b.ogg\n", "　type = normal\n", "trans =\n",
    "trans =\ntrans = add\n", "---\n", "-----\n", "\x1a\n" },
};

static const Format calibrations = {
  &sw_dialect_ini, SW_N_CALIBRATION_ENGINES, check_calibration, describe_calibration,
  "[common]\nwidth=20\nheight=50\n[frame-5-0]\noffsetX=1\noffsetY=1\nused=true\n"
  "[frame-4-8]\noffsetX=1\noffsetY=1\nused=true\n"
  "[AnimationIdle_L]\nframes=1\nframe0x=4\nframe0y=8\n"
  "[AnimationIdle_R]\nframes=1\nframe0x=5\nframe0y=0\n",
  { "width=024\n", "offsetX=010\n", "[Common]\nwidth=3\n", "[Frame-1-1]\noffsetX=1\noffsetY=2\n",
    "[frame_2_2]\noffsetX=1\noffsetY=2\nused=true\n", "[frame-3-3]\noffsetX=1\noffsetY=2\n",
    "[Animation_Run_R]\nframes=1\nframe0x=5\nframe0y=0\n", "// note\n", "[common\nheight=7\n" },
};
// clang-format on

static void
test_play_is_kept (gconstpointer data)
{
  const Format *format = data;
  guint n_kept = 0;

  for (guint seed = 0; seed < N_TRIALS; seed++)
    {
      g_autoptr (GRand) chance = g_rand_new_with_seed (seed);
      g_autoptr (SwDocument) before
          = spoil (format->dialect, format->sound, format->faults, chance);
      g_autoptr (SwDocument) after = sw_document_new (sw_document_get_text (before));

      if (fix_all (after, format->check, seed % format->n_engines) == 0)
        continue;
      for (guint engine = 0; engine < format->n_engines; engine++)
        {
          if (!loads (before, format->check, engine))
            continue;

          g_autoptr (GByteArray) old = format->describe (before, engine);
          g_autoptr (GByteArray) new = format->describe (after, engine);

          g_assert_true (loads (after, format->check, engine));
          g_assert_cmpmem (new->data, new->len, old->data, old->len);
          n_kept++;
        }
    }
  g_assert_cmpuint (n_kept, >=, 10);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  for (guint i = 0; i < G_N_ELEMENTS (stage_cases); i++)
    {
      g_autofree char *name = g_strconcat ("/fixes/stage/", stage_cases[i].name, NULL);

      g_test_add_data_func (name, &stage_cases[i], test_stage_case);
    }
  g_test_add_data_func ("/fixes/stages-play-the-same", &stages, test_play_is_kept);
  g_test_add_data_func ("/fixes/calibrations-play-the-same", &calibrations, test_play_is_kept);
  return g_test_run ();
}
