#include "model/common/geometry.h"
#include "model/stage-edits/keyframe.h"
#include "model/stage/controller-keys.h"
#include "tests/support/scratch.h"
#include "tests/timeline/edits.h"

#define BOAT "[BG boat]\ntype = normal\nspriteno = 0, 0\nstart = 10, 20\n"
#define MOVE(time, x, y) "\n[BGCtrl Move]\ntype = PosAdd\ntime = " time "\nx = " x "\ny = " y "\n"
#define N_SEEDS 300

static void
key (Edit *edit, int tick, double x, double y)
{
  g_assert_true (sw_keyframe (edit->document, edit->stage,
                              test_section_id (edit->document, "BG boat"), tick, (double[]){ x, y },
                              NULL));
}

static void
close_loop (Edit *edit, int tick)
{
  g_assert_true (sw_loop_close (edit->document, edit->stage,
                                test_section_id (edit->document, "BG boat"), tick, NULL));
}

static SwPoint
locate (Edit *edit, SwEngine engine, guint layer, int tick)
{
  g_autoptr (SwStage) stage = sw_stage_read (sw_document_get_text (edit->document), engine, NULL);
  g_autoptr (SwPlayback) playback = sw_playback_new (stage, NULL);
  const SwLayerState *state = sw_playback_seek_layer (playback, layer, tick);

  return (SwPoint){ state->position[SW_X], state->position[SW_Y] };
}

static void
assert_in_engine (Edit *edit, SwEngine engine, guint layer, int tick, SwPoint wanted)
{
  SwPoint at = locate (edit, engine, layer, tick);
  g_autofree char *text = test_document_dup_bytes (edit->document);

  if (hypot (at.x - wanted.x, at.y - wanted.y) > 0.5)
    g_error ("%s has layer %u at %g, %g on tick %d, not at %g, %g:\n%s",
             sw_engine_get_name (engine), layer, at.x, at.y, tick, wanted.x, wanted.y, text);
}

static void
assert_at (Edit *edit, guint layer, int tick, SwPoint wanted)
{
  for (SwEngine engine = 0; engine < SW_N_ENGINES; engine++)
    assert_in_engine (edit, engine, layer, tick, wanted);
}

static void
test_ferry (void)
{
  g_auto (Edit) edit = edit_begin (BOAT);

  key (&edit, 240, 300, 0);
  key (&edit, 360, 0, 0);
  close_loop (&edit, 600);
  close_loop (&edit, 0);
  assert_document_is (edit.document,
                      BOAT "id = 1\n\n[BGCtrlDef boat]\nctrlid = 1\nlooptime = 600\n" MOVE (
                          "1, 240", "1.25", "0") MOVE ("241, 360", "0", "0")
                          MOVE ("361, 599", "-1.25523",
                                "0") "\n[BGCtrl Home]\ntype = PosSet\ntime = 0\nx = 0\ny = 0\n");
  assert_at (&edit, 0, 600 * 200 + 300, (SwPoint){ 310, 20 });
}

static void
test_key_between (void)
{
  g_auto (Edit) edit = edit_begin (BOAT);

  key (&edit, 100, 100, 0);
  key (&edit, 50, 0, -25);
  key (&edit, 0, 5, 0);
  assert_document_is (edit.document,
                      "[BG boat]\ntype = normal\nspriteno = 0, 0\nstart = 15, 20\nid = 1\n\n"
                      "[BGCtrlDef boat]\nctrlid = 1\n" MOVE ("1, 50", "0.9", "-0.5")
                          MOVE ("51, 100", "1", "0.5"));
}

#define JUMP(x) "id = 1\n[BGCtrlDef]\nctrlid = 1\n[BGCtrl]\ntype = PosSet\ntime = 30\nx = " x "\n"

static void
test_adjusts_own_jump (void)
{
  g_auto (Edit) edit = edit_begin (BOAT JUMP ("40"));

  key (&edit, 30, 7, 0);
  assert_document_is (edit.document, BOAT JUMP ("47"));
}

/* Layer 0 is the boat, 1 may be linked to it, and 2 shares its id and must not be disturbed. */
static char *
make_stage (GRand *rand, gboolean with_controllers)
{
  static const char *const types[] = { "VelSet", "VelAdd", "PosSet", "PosAdd", "Enable" };
  GString *text = g_string_new (BOAT);

  if (g_rand_boolean (rand))
    g_string_append (text, "velocity = 0.3, -0.125\n");
  g_string_append_printf (text,
                          "id = 3\n[BG wake]\ntype = normal\npositionlink = %d\n"
                          "[BG other]\ntype = normal\nid = %d\n",
                          g_rand_boolean (rand), g_rand_int_range (rand, 3, 5));
  for (int groups = with_controllers ? g_rand_int_range (rand, 1, 3) : 0; groups > 0; groups--)
    {
      g_string_append_printf (text, "[BGCtrlDef]\nctrlid = 3\nlooptime = %d\n",
                              g_rand_boolean (rand) ? -1 : 100 * g_rand_int_range (rand, 1, 4));
      for (int n = g_rand_int_range (rand, 1, 4); n > 0; n--)
        {
          int start = g_rand_boolean (rand) ? g_rand_int_range (rand, 0, 100) : 0;
          int type = g_rand_int_range (rand, 0, G_N_ELEMENTS (types));

          g_string_append_printf (
              text, "[BGCtrl]\ntype = %s\ntime = %d, %d\n%c = %d.0%d\n", types[type], start,
              start + (g_rand_boolean (rand) ? 0 : g_rand_int_range (rand, 0, 200)),
              g_rand_boolean (rand) ? 'x' : 'y', type == 1 ? 0 : g_rand_int_range (rand, -2, 3),
              g_rand_int_range (rand, 0, 3));
        }
    }
  return g_string_free (text, FALSE);
}

static SwPoint
key_at_random (Edit *edit, GRand *rand, int tick)
{
  SwPoint from = locate (edit, edit->stage->engine, 0, tick);
  SwPoint by = { g_rand_int_range (rand, -300, 300), g_rand_int_range (rand, -100, 100) };

  key (edit, tick, by.x, by.y);
  return (SwPoint){ from.x + by.x, from.y + by.y };
}

static void
test_lands_on_any_stage (void)
{
  for (guint32 seed = 0; seed < N_SEEDS; seed++)
    {
      g_autoptr (GRand) rand = g_rand_new_with_seed (seed);
      g_autofree char *text = make_stage (rand, TRUE);
      g_auto (Edit) edit = edit_begin_as (seed % SW_N_ENGINES, text);
      SwPoint other = locate (&edit, SW_ENGINE_MUGEN, 2, 450);

      for (guint n = 0; n < 3; n++)
        {
          int tick = g_rand_int_range (rand, 0, 10) * (g_rand_boolean (rand) ? 50 : 77);
          SwPoint wanted = key_at_random (&edit, rand, tick);

          assert_at (&edit, 0, tick, wanted);
        }
      assert_in_engine (&edit, SW_ENGINE_MUGEN, 2, 450, other);
    }
}

static void
test_other_keys_stay (void)
{
  for (guint32 seed = 0; seed < N_SEEDS / 6; seed++)
    {
      g_autoptr (GRand) rand = g_rand_new_with_seed (seed);
      g_autofree char *text = make_stage (rand, FALSE);
      g_auto (Edit) edit = edit_begin_as (seed % SW_N_ENGINES, text);
      SwPoint places[8];
      guint keyed = 0;

      for (guint n = 0; n < 8; n++)
        {
          int slot = g_rand_int_range (rand, n == 0, G_N_ELEMENTS (places));

          places[slot] = key_at_random (&edit, rand, slot * 70);
          keyed |= SW_BIT (slot);
          if (n == 4)
            close_loop (&edit, 600);
          for (guint i = 0; i < G_N_ELEMENTS (places); i++)
            if (keyed & SW_BIT (i))
              {
                assert_at (&edit, 0, (int)i * 70 + (n >= 4 ? 1200 : 0), places[i]);
                if (edit.stage->layers[1].position_link)
                  assert_at (&edit, 1, (int)i * 70, places[i]);
              }
        }
    }
}

static void
test_closed_loops_do_not_drift (void)
{
  for (guint32 seed = 0; seed < N_SEEDS; seed++)
    {
      g_autoptr (GRand) rand = g_rand_new_with_seed (seed);
      g_autofree char *text = make_stage (rand, TRUE);
      g_auto (Edit) edit = edit_begin_as (seed % SW_N_ENGINES, text);

      key_at_random (&edit, rand, 45);
      close_loop (&edit, 600);
      /* Every loop here divides a minute. */
      assert_at (&edit, 0, 3600, locate (&edit, edit.stage->engine, 0, 0));
    }
}

#define OWN_GROUP(loop) BOAT "id = 1\n\n[BGCtrlDef boat]\nlooptime = " loop "\nctrlid = 1\n"

static void
test_huge_loop_is_none (void)
{
  g_auto (Edit) edit = edit_begin (OWN_GROUP ("999999999") MOVE ("1, 100", "1", "0"));

  key (&edit, 100, 100, 0);
  assert_document_is (edit.document, OWN_GROUP ("999999999") MOVE ("1, 100", "2", "0"));
  close_loop (&edit, 600);
  assert_at (&edit, 0, 700, (SwPoint){ 210, 20 });
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/keyframes/ferry", test_ferry);
  g_test_add_func ("/keyframes/key-between", test_key_between);
  g_test_add_func ("/keyframes/adjusts-own-jump", test_adjusts_own_jump);
  g_test_add_func ("/keyframes/lands-on-any-stage", test_lands_on_any_stage);
  g_test_add_func ("/keyframes/other-keys-stay", test_other_keys_stay);
  g_test_add_func ("/keyframes/closed-loops-do-not-drift", test_closed_loops_do_not_drift);
  g_test_add_func ("/keyframes/huge-loop-is-none", test_huge_loop_is_none);
  return g_test_run ();
}
