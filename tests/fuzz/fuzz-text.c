#include "io/files/text-file.h"
#include "model/calibration/check.h"
#include "model/stage-checks/stage-checks.h"
#include "model/text/edit-entries.h"
#include "model/text/edit-lines.h"
#include "model/text/edit-sections.h"
#include "tests/fuzz/fuzz.h"

#define MAX_FIXES 4

static void
assert_has_bytes (SwDocument *document, GBytes *expected)
{
  g_autoptr (GBytes) bytes = sw_text_to_bytes (sw_document_get_text (document));

  g_assert_true (g_bytes_equal (bytes, expected));
}

/* What the editor shows is what opening the saved file would. */
static void
assert_reads_back (SwDocument *document)
{
  const SwText *text = sw_document_get_text (document);
  g_autoptr (GBytes) bytes = sw_text_to_bytes (text);
  SwSlice slice = { g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes) };
  g_autoptr (SwText) again
      = sw_text_new (sw_text_get_dialect (text), slice, sw_text_get_encoding (text).charset, NULL);

  g_assert_nonnull (again);
  g_assert_cmpuint (sw_text_count_sections (again), ==, sw_text_count_sections (text));
  for (guint i = 0; i < sw_text_count_sections (text); i++)
    g_assert_cmpint (sw_text_get_section_index (text, sw_text_get_section (text, i)->id), ==, i);
}

static GPtrArray *
find_problems (const SwText *text, GRand *chance)
{
  if (sw_text_get_dialect (text) == &sw_dialect_def)
    {
      g_autoptr (SwStage) stage = sw_stage_read (text, g_rand_int (chance) % SW_N_ENGINES, NULL);

      return sw_stage_check (stage, NULL, NULL, NULL);
    }

  g_autoptr (SwCalibration) calibration
      = sw_calibration_read (text, NULL, g_rand_int (chance) % SW_N_CALIBRATION_ENGINES);
  return sw_calibration_check (calibration, NULL, NULL);
}

static void
apply_fixes (SwDocument *document, GRand *chance)
{
  g_autoptr (GPtrArray) problems = find_problems (sw_document_get_text (document), chance);

  for (guint i = 0; i < problems->len; i++)
    g_assert_true (g_utf8_validate (((SwProblem *)problems->pdata[i])->message, -1, NULL));
  for (guint i = 0; i < MIN (problems->len, MAX_FIXES); i++)
    {
      const SwProblem *problem = problems->pdata[g_rand_int (chance) % problems->len];

      if (problem->fix.apply)
        sw_problem_apply_fix (problem, document);
    }
  sw_problems_apply_certain_fixes (problems, document);
}

static SwSectionId
pick_section (SwDocument *document, GRand *chance)
{
  const SwText *text = sw_document_get_text (document);
  guint index = g_rand_int (chance) % sw_text_count_sections (text);

  return index > 0 ? sw_text_get_section (text, index)->id : SW_NO_SECTION;
}

static void
edit (SwDocument *document, GRand *chance)
{
  sw_document_begin (document, "Edit");
  sw_edit_add_section (document, "BG new", pick_section (document, chance), NULL);

  SwSectionId id = pick_section (document, chance);
  if (id != SW_NO_SECTION)
    {
      g_assert_true (sw_edit_set_value (document, id, "start", "7", NULL));
      sw_edit_move_section (document, id, pick_section (document, chance));

      const SwSection *section = sw_text_lookup (sw_document_get_text (document), id);
      g_assert_true (sw_slice_is (sw_section_get_entry (section, "start")->value, "7"));
    }
  id = pick_section (document, chance);
  if (id != SW_NO_SECTION)
    sw_edit_remove_section (document, id);
  sw_document_commit (document);
}

static void
try_dialect (const SwDialect *dialect, GBytes *input, GRand *chance)
{
  g_autoptr (SwText) text = sw_text_file_parse (dialect, input, NULL);

  if (!text)
    return;

  g_autoptr (SwDocument) document = sw_document_new (text);
  assert_has_bytes (document, input);
  apply_fixes (document, chance);
  assert_reads_back (document);
  edit (document, chance);
  assert_reads_back (document);

  sw_document_begin (document, "Reload");
  sw_edit_replace_text (document, text);
  sw_document_commit (document);
  assert_has_bytes (document, input);

  while (sw_document_undo (document))
    continue;
  assert_has_bytes (document, input);
}

/* Any bytes come back unchanged, and can be read, checked, fixed, edited, reloaded and undone. */
void
fuzz_one (GBytes *input)
{
  g_autoptr (GRand) chance = g_rand_new_with_seed (g_bytes_hash (input));

  try_dialect (&sw_dialect_def, input, chance);
  try_dialect (&sw_dialect_ini, input, chance);
}
