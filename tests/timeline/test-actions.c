#include "model/stage-edits/anims.h"
#include "model/stage-edits/frames.h"
#include "tests/support/scratch.h"
#include "tests/timeline/edits.h"

#define HEAD "[Begin Action 5]\n"
#define THREE HEAD "1,0,0,0,4\nLoopstart\n; peak\nInterpolate Scale\n1,1,0,0,5 ; up\n1,2,0,0,-1\n"

/* Reads the stage again, and lists the frames whose indices are these digits. */
static const GArray *
list_frames (Edit *edit, const char *digits)
{
  edit_read_again (edit);
  g_array_set_size (edit->ids, 0);
  for (; *digits; digits++)
    g_array_append_vals (edit->ids, &(guint){ *digits - '0' }, 1);
  return edit->ids;
}

static void
test_fields (void)
{
  g_auto (Edit) edit = edit_begin (HEAD "1,0, 0,0, 4 ; a\n1,1,0,0,4,H,A,\n");
  const GArray *both = list_frames (&edit, "01");

  sw_frames_set_number (edit.document, edit.stage->anims, both, SW_FRAME_OFFSET_X, -3);
  sw_frames_set_number (edit.document, edit.stage->anims, both, SW_FRAME_ANGLE, 22.5);
  sw_frames_set_flip (edit.document, edit.stage->anims, both, SW_Y, TRUE);
  assert_document_is (edit.document,
                      HEAD "1,0, -3,0, 4, V,, 1, 1, 22.5 ; a\n1,1,-3,0,4,HV,A,1,1,22.5\n");
}

static void
test_blend (void)
{
  g_auto (Edit) edit = edit_begin (HEAD "1,0,0,0,4\n");
  const GArray *first = list_frames (&edit, "0");

  sw_frames_set_blend (edit.document, edit.stage->anims, first, (SwBlend){ SW_BLEND_ADD, 128, 64 });
  assert_document_is (edit.document, HEAD "1,0,0,0,4,,AS128D64\n");
  sw_frames_set_blend (edit.document, edit.stage->anims, first, (SwBlend){ SW_BLEND_SUB });
  assert_document_is (edit.document, HEAD "1,0,0,0,4,,S\n");
  sw_frames_set_blend (edit.document, edit.stage->anims, first, (SwBlend){ SW_BLEND_NONE });
  assert_document_is (edit.document, HEAD "1,0,0,0,4\n");
}

static void
test_times_and_marks (void)
{
  g_auto (Edit) edit = edit_begin (THREE);
  const GArray *all = list_frames (&edit, "012");

  g_assert_cmpint (sw_anim_get_length (edit.stage->anims), ==, 9);
  sw_frames_add_time (edit.document, edit.stage->anims, all, -4);
  sw_frames_set_interpolation (edit.document, edit.stage->anims, all, SW_INTERPOLATE_SCALE, FALSE);

  const GArray *ends = list_frames (&edit, "02");
  sw_frames_set_interpolation (edit.document, edit.stage->anims, ends, SW_INTERPOLATE_BLEND, TRUE);
  edit_read_again (&edit);
  sw_frames_set_loop_start (edit.document, edit.stage->anims, 2);
  assert_document_is (edit.document, HEAD "Interpolate Blend\n1,0,0,0,1\n; peak\n1,1,0,0,1 ; up\n"
                                          "Loopstart\nInterpolate Blend\n1,2,0,0,-1\n");
  edit_read_again (&edit);
  sw_frames_set_loop_start (edit.document, edit.stage->anims, 0);
  edit_read_again (&edit);
  g_assert_cmpuint (edit.stage->anims->loop_frame, ==, 0);
}

static void
test_order (void)
{
  g_auto (Edit) edit = edit_begin (THREE);
  const GArray *middle = list_frames (&edit, "1");

  sw_frames_move (edit.document, edit.stage->anims, middle, 2);
  assert_document_is (edit.document, THREE);
  sw_frames_move (edit.document, edit.stage->anims, middle, 0);
  assert_document_is (edit.document, HEAD "; peak\nInterpolate Scale\n1,1,0,0,5 ; up\n1,0,0,0,4\n"
                                          "Loopstart\n1,2,0,0,-1\n");

  const GArray *first = list_frames (&edit, "0");
  sw_frames_remove (edit.document, edit.stage->anims, first);
  edit_read_again (&edit);
  sw_frames_copy (edit.document, edit.stage->anims, first, 2);
  edit_read_again (&edit);
  sw_frames_insert (edit.document, edit.stage->anims, 1, &(SwFrame){ { 7, 8 }, .time = 9 }, 1);
  assert_document_is (edit.document, HEAD "; peak\n1,0,0,0,4\n7,8,0,0,9\nLoopstart\n1,2,0,0,-1\n"
                                          "; peak\n1,0,0,0,4\n");
}

static void
test_add_and_duplicate (void)
{
  g_auto (Edit) edit = edit_begin ("[BG]\ntype = anim\nactionno = 6\n\n" HEAD "1,0,0,0,4");

  sw_anim_duplicate (edit.document, edit.stage, edit.stage->anims);
  sw_anim_add (edit.document, 1, &(SwFrame){ { 2, 3 }, .time = 6 }, 1, SW_NO_SECTION);
  assert_document_is (edit.document,
                      "[BG]\ntype = anim\nactionno = 6\n\n" HEAD "1,0,0,0,4\n\n"
                      "[Begin Action 7]\n1,0,0,0,4\n\n[Begin Action 1]\n2, 3, 0, 0, 6");
}

#define USED(number)                                                                               \
  "[BG]\ntype = anim\nactionno = " number "\n[Begin Action " number " gull]\n1,0,0,0,4\n"          \
  "[Begin Action 6]\nCopy Action " number "\n[BGCtrl]\ntype = Anim\nvalue = " number "\n"          \
  "[BGCtrl]\ntype = Visible\nvalue = 5\n"

static void
test_renumber (void)
{
  g_auto (Edit) edit = edit_begin_as (SW_ENGINE_IKEMEN, USED ("5"));
  g_autoptr (GArray) users = sw_anim_list_users (edit.stage, edit.stage->anims);

  g_assert_cmpuint (users->len, ==, 2);
  g_assert_false (sw_anim_renumber (edit.document, edit.stage, edit.stage->anims, 6, NULL));
  g_assert_false (sw_anim_renumber (edit.document, edit.stage, edit.stage->anims, -1, NULL));
  g_assert_true (sw_anim_renumber (edit.document, edit.stage, edit.stage->anims, 120, NULL));
  assert_document_is (edit.document, USED ("120"));
}

#define PLAYS(number) "[BG]\ntype = anim\nactionno = " number "\n"

static void
test_roundabout_users (void)
{
  static const struct
  {
    SwEngine engine;
    const char *text, *renumbered;
  } cases[] = {
    { SW_ENGINE_IKEMEN, PLAYS ("6") "[Begin Action 6]\nCopy Action 5\n" HEAD "1,0,0,0,4\n",
      PLAYS ("6") "[Begin Action 6]\nCopy Action 9\n" },
    { SW_ENGINE_IKEMEN, PLAYS ("6") "[Begin Action 6]\n" HEAD "1,0,0,0,4\n", PLAYS ("6") },
    { SW_ENGINE_MUGEN, PLAYS ("5") HEAD HEAD "1,0,0,0,4\n", PLAYS ("9") },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_auto (Edit) edit = edit_begin_as (cases[i].engine, cases[i].text);
      const SwAnim *played = &edit.stage->anims[1];
      g_autoptr (GArray) users = sw_anim_list_users (edit.stage, played);

      g_assert_cmpuint (users->len, ==, 1);
      g_assert_true (sw_anim_renumber (edit.document, edit.stage, played, 9, NULL));

      g_autofree char *text = test_document_dup_bytes (edit.document);
      g_assert_true (g_str_has_prefix (text, cases[i].renumbered));
    }
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/actions/fields", test_fields);
  g_test_add_func ("/actions/blend", test_blend);
  g_test_add_func ("/actions/times-and-marks", test_times_and_marks);
  g_test_add_func ("/actions/order", test_order);
  g_test_add_func ("/actions/add-and-duplicate", test_add_and_duplicate);
  g_test_add_func ("/actions/renumber", test_renumber);
  g_test_add_func ("/actions/roundabout-users", test_roundabout_users);
  return g_test_run ();
}
