#include "model/calibration/check-parts.h"
#include "model/common/spelling.h"
#include "model/text/edit-form.h"

/* One line, and where it stands. */
typedef struct
{
  const SwCalibrationCheck *check;
  const SwSection *section;
  const SwLine *line;
  guint number;
} Spot;

G_GNUC_PRINTF (4, 5)
static SwProblem *
report (const Spot *spot, SwSeverity severity, const char *id, const char *format, ...)
{
  const SwText *text = spot->check->text;
  gboolean is_entry = spot->line->kind == SW_LINE_ENTRY;
  g_autofree char *key = is_entry ? sw_text_decode (text, spot->line->name) : NULL;
  va_list arguments;
  SwGridPosition position;

  va_start (arguments, format);
  SwProblem *problem = sw_problems_add_valist (spot->check->problems, text, severity, id,
                                               spot->section->id, key, format, arguments);
  va_end (arguments);
  sw_problem_set_line (problem, text, spot->number);
  if (sw_frame_title_parse (spot->section->title, &position))
    sw_problem_set_place (problem, position);
  return problem;
}

static void
check_bad_line (const Spot *spot)
{
  SwSlice content = spot->line->content;

  if (spot->line->kind == SW_LINE_BROKEN_HEADER)
    {
      g_autofree char *closed = g_strdup_printf ("%.*s]", (int)content.length, content.start);

      sw_problem_offer_line (
          report (spot, SW_SEVERITY_ERROR, "bad-line",
                  /* Translators: %s is a game's name. */
                  _("This header has no “]”, so %s rejects the whole file."), spot->check->engine),
          sw_title_is_known (sw_slice_skip (content, 1)) ? SW_FIX_CERTAIN : SW_FIX_PROPOSED, closed,
          _("Close the Bracket"));
      return;
    }
  sw_problem_offer_comment_out (
      report (spot, SW_SEVERITY_ERROR, "bad-line",
              /* Translators: %s is a game's name. */
              _("This line is no key, header or comment, so %s rejects the whole file."),
              spot->check->engine),
      sw_slice_starts_with (content, "//") || sw_slice_starts_with (content, "--")
          ? SW_FIX_CERTAIN
          : SW_FIX_PROPOSED);
}

static void
check_title (const Spot *spot)
{
  const SwText *text = spot->check->text;
  SwSlice title = spot->section->title;
  gboolean is_known = sw_title_is_known (title);
  g_autofree char *right = sw_title_correct (title);
  g_autofree char *typed = sw_text_decode (text, title);

  if (right)
    {
      SwProblem *problem
          = report (spot, SW_SEVERITY_WARNING, "misspelt-section",
                    /* Translators: two titles of sections. */
                    _("The games look for [%s], and do not take [%s] for it."), right, typed);

      /* A name of the author's own may be meant, and merging with a section would override it. */
      sw_problem_offer_rename (problem,
                               is_known || sw_text_find_section (text, right, 0) ? SW_FIX_PROPOSED
                                                                                 : SW_FIX_CERTAIN,
                               right);
    }
  else if (!is_known && sw_slice_starts_with (title, "Animation"))
    report (spot, SW_SEVERITY_WARNING, "misspelt-section",
            _("The games skip [%s]: an animation’s name is letters only, followed by _L or _R."),
            typed);
  else if (!is_known)
    report (spot, SW_SEVERITY_NOTE, "unknown-section", _("No game reads [%s]."), typed);
}

static void
offer_value (SwProblem *problem, SwFixKind kind, int number)
{
  g_autofree char *digits = g_strdup_printf ("%d", number);

  sw_problem_offer_value (problem, kind, digits);
}

static void
check_integer (const Spot *spot, const char *typed)
{
  int read = sw_ini_parse_integer (spot->line->value);
  gint64 decimal;
  gboolean is_decimal = g_ascii_string_to_signed (typed, 10, G_MININT, G_MAXINT, &decimal, NULL);

  if (is_decimal && decimal != read)
    offer_value (report (spot, SW_SEVERITY_WARNING, "octal",
                         _("Because of its leading zero, the games read %s as %d."), typed, read),
                 SW_FIX_CERTAIN, (int)decimal);
  else if (!is_decimal)
    offer_value (report (spot, SW_SEVERITY_WARNING, "not-a-whole-number",
                         _("“%s” is not a plain whole number; the games read it as %d."), typed,
                         read),
                 SW_FIX_PROPOSED, read);
}

static void
check_flag (const Spot *spot, const char *typed)
{
  static const char *const plain[] = { "false", "no", "off", "0", NULL };
  g_autofree char *word = g_ascii_strdown (typed, -1);

  if (!sw_ini_parse_flag (spot->line->value) && !g_strv_contains (plain, word))
    sw_problem_offer_value (report (spot, SW_SEVERITY_WARNING, "not-a-flag",
                                    /* Translators: keep "false", as typed in the file. */
                                    _("The games read “%s” as false."), typed),
                            SW_FIX_PROPOSED, "true");
}

/* FALSE for a key that no game reads in this section. */
static gboolean
find_kind (const SwSchema *schema, SwSlice name, SwKind *kind)
{
  const SwKey *key = schema ? sw_schema_find_slice (schema, name, 0) : NULL;
  SwSlice rest = sw_slice_skip (name, strlen ("frame"));

  *kind = key ? key->shape.kind : SW_KIND_INTEGER;
  if (schema)
    return key != NULL;
  if (!sw_slice_starts_with (name, "frame"))
    return FALSE;

  double step;
  gsize n_digits = sw_number_scan_integer (rest, &step);

  rest = sw_slice_skip (rest, n_digits);
  return n_digits > 0 ? sw_slice_is (rest, "x") || sw_slice_is (rest, "y")
                      : sw_slice_is (name, SW_STEP_COUNT_KEY);
}

static void
report_unknown_key (const Spot *spot, const SwSchema *schema, const char *name)
{
  const SwKey *meant = schema ? sw_spelling_find_key (schema, spot->line->name) : NULL;
  SwProblem *problem = report (spot, meant ? SW_SEVERITY_WARNING : SW_SEVERITY_NOTE, "unknown-key",
                               _("No game reads “%s” here."), name);

  if (meant)
    sw_problem_offer_rename (problem, SW_FIX_PROPOSED, meant->name);
}

/* `schema` is NULL in an animation. `seen` holds the section's keys below this line. */
static void
check_entry (const Spot *spot, const SwSchema *schema, GHashTable *seen)
{
  const SwText *text = spot->check->text;
  g_autofree char *name = sw_text_decode (text, spot->line->name);
  g_autofree char *typed = sw_text_decode (text, sw_slice_unquote (spot->line->value));
  SwKind kind;

  if (!find_kind (schema, spot->line->name, &kind))
    report_unknown_key (spot, schema, name);
  else if (!g_hash_table_add (seen, g_ascii_strdown (name, -1)))
    report (spot, SW_SEVERITY_NOTE, "duplicate-key",
            /* Translators: %s is a key of the file. */
            _("%s is given again below, and the last one counts."), name);
  else if (kind == SW_KIND_FLAG)
    check_flag (spot, typed);
  else
    check_integer (spot, typed);
}

static void
check_section (const SwCalibrationCheck *check, const SwSection *section, guint first)
{
  g_autoptr (GHashTable) seen = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  gboolean is_read = sw_title_is_known (section->title) || section->id == SW_PREAMBLE;
  static const SwSchema nothing = { 0 };
  const SwSchema *schema
      = section->id == SW_PREAMBLE ? &nothing : sw_title_find_schema (section->title);

  for (guint i = section->n_lines; i-- > 0;)
    {
      const Spot spot = { check, section, section->lines[i], first + i };

      if (sw_line_voids_calibration (spot.line))
        check_bad_line (&spot);
      else if (spot.line->kind == SW_LINE_HEADER)
        check_title (&spot);
      else if (spot.line->kind == SW_LINE_ENTRY && is_read)
        check_entry (&spot, schema, seen);
    }
}

static void
end_lines_with_crlf (SwDocument *document, const SwProblem *problem)
{
  sw_edit_set_line_ends (document, "\r\n");
}

static void
save_as_utf8 (SwDocument *document, const SwProblem *problem)
{
  sw_document_set_encoding (document, SW_ENCODING_UTF8);
}

void
sw_check_calibration_lines (const SwCalibrationCheck *check)
{
  guint first = 0;

  if (g_str_equal (sw_text_get_line (check->text, 0)->end, "\r"))
    sw_problem_set_fix (
        sw_check_report (check, SW_SEVERITY_ERROR, "line-ends", NULL, NULL, "%s",
                         _("The lines end in CR alone, so the games see just one line.")),
        SW_FIX_CERTAIN, end_lines_with_crlf, NULL, "%s", _("End Lines With CRLF"));
  if (sw_encoding_is_utf16 (sw_text_get_encoding (check->text)))
    sw_problem_set_fix (
        sw_check_report (
            check, SW_SEVERITY_WARNING, "utf-16", NULL, NULL, "%s",
            _("The file is UTF-16, which only recent Windows builds of the games read.")),
        SW_FIX_CERTAIN, save_as_utf8, NULL, "%s", _("Convert to UTF-8"));

  for (guint i = 0; i < sw_text_count_sections (check->text); i++)
    {
      const SwSection *section = sw_text_get_section (check->text, i);

      check_section (check, section, first);
      first += section->n_lines;
    }
}
