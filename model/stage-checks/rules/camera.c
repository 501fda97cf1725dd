/* The camera and the other settings. */

#include "model/stage-checks/rules/lists.h"

static const SwSection *
camera_section (const SwStageChecker *checker)
{
  return checker->stage->sections[SW_SECTION_CAMERA];
}

static void
check_debug_background (SwStageChecker *checker)
{
  if (checker->stage->background.debug)
    sw_problem_offer_value (sw_report (checker, checker->stage->sections[SW_SECTION_BG_DEF],
                                       "debugbg",
                                       _("debugbg is on, so any gap in the art shows bright "
                                          "magenta. Turn it off before you release the stage.")),
                            SW_FIX_PROPOSED, "0");
}

static void
check_bound_pair (SwStageChecker *checker, const char *low_key, int low, const char *high_key,
                  int high)
{
  if (low <= high)
    return;

  gboolean is_low_wrong = low > 0;
  SwProblem *problem = sw_report (
      checker, camera_section (checker), is_low_wrong ? low_key : high_key,
      /* Translators: two keys, such as boundleft and boundright. */
      _("%s is greater than %s, so the camera is stuck on that axis. Left and up are negative."),
      low_key, high_key);

  if (is_low_wrong || high < 0)
    sw_problem_offer_numbers (problem, SW_FIX_PROPOSED,
                              (double[]){ -(double)(is_low_wrong ? low : high) }, 1);
}

static void
check_bounds (SwStageChecker *checker)
{
  const SwCameraSettings *camera = &checker->stage->camera;

  check_bound_pair (checker, "boundleft", camera->bound_left, "boundright", camera->bound_right);
  check_bound_pair (checker, "boundhigh", camera->bound_high, "boundlow", camera->bound_low);
}

static void
check_size (SwStageChecker *checker)
{
  const int *size = checker->stage->space.local_coord;

  if (size[SW_X] <= 0 || size[SW_Y] <= 0)
    sw_problem_offer_value (
        sw_report (
            checker, checker->stage->sections[SW_SECTION_STAGE_INFO], "localcoord",
            _("The screen has no size, so the stage cannot be drawn. Give its width and height.")),
        SW_FIX_PROPOSED, "320, 240");
}

static void
check_zoom (SwStageChecker *checker)
{
  const SwCameraSettings *camera = &checker->stage->camera;

  if (camera->zoom_out <= 0)
    sw_problem_offer_value (
        sw_report (checker, camera_section (checker), "zoomout",
                   _("With this zoomout the stage can shrink to nothing. Use a number above 0.")),
        SW_FIX_PROPOSED, "1");
  else if (camera->zoom_out > camera->zoom_in)
    sw_problem_offer_numbers (sw_report (checker, camera_section (checker), "zoomin",
                                         _("zoomin is less than zoomout, so the zoom never "
                                            "changes. zoomout should be the smaller.")),
                              SW_FIX_PROPOSED, &camera->zoom_out, 1);
}

static void
check_tension (SwStageChecker *checker)
{
  const SwCameraSettings *camera = &checker->stage->camera;

  if (sw_is_given (camera->tension_high) && !sw_is_given (camera->tension_low))
    sw_report (checker, camera_section (checker), "tensionhigh",
               _("tensionhigh does nothing without tensionlow. Give both or neither."));
  else if (sw_is_given (camera->tension_low) && !sw_is_given (camera->tension_high))
    sw_report (checker, camera_section (checker), "tensionlow",
               _("Without tensionhigh, the camera rises only when a player reaches the very top. "
                  "Give both or neither."));
}

static void
check_floor_link (SwStageChecker *checker)
{
  int id = checker->stage->space.z_offset_link;

  if (id >= 0 && !sw_checker_has_layer_id (checker, id))
    sw_problem_offer_unset (
        sw_report (checker, checker->stage->sections[SW_SECTION_STAGE_INFO], "zoffsetlink",
                   _("No layer has the id %d, so the floor follows nothing."), id),
        SW_FIX_PROPOSED);
}

static void
check_scaling (SwStageChecker *checker, const SwCheckedLine *at)
{
  if (at->kind == SW_SECTION_SCALING && at->in_force == at->line
      && g_str_equal (at->key->name, "topscale")
      && sw_key_parse (at->key, checker->reading, at->line).items[0] != 1)
    sw_problem_offer_value (
        sw_report_line (checker, at->number, at->key->name,
                        _("Ikemen GO resizes the players by this [Scaling] section, which "
                           "M.U.G.E.N ignores. Use 1 to keep their size.")),
        SW_FIX_PROPOSED, "1");
}

const SwStageCheck sw_camera_checks[] = {
  { SW_STAGE_CHECK ("debugbg", NOTE, NOTE), .stage = check_debug_background },
  { SW_STAGE_CHECK ("bounds-reversed", WARNING, WARNING), .stage = check_bounds },
  { SW_STAGE_CHECK ("localcoord-zero", WARNING, WARNING), .stage = check_size },
  { SW_STAGE_CHECK ("zoom-range", WARNING, WARNING), .stage = check_zoom },
  { SW_STAGE_CHECK ("tension-unpaired", WARNING, WARNING), .stage = check_tension },
  { SW_STAGE_CHECK ("zoffsetlink-unmatched", NOTE, NOTE), .stage = check_floor_link },
  { SW_STAGE_CHECK ("scaling-resizes", NOTE, WARNING), .line = check_scaling },
  { .base.id = NULL },
};
