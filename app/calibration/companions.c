#include "app/calibration/companions.h"

#include <glib/gi18n.h>

#include "app/file-chooser.h"
#include "io/disk/path.h"
#include "io/files/calibration-file.h"
#include "io/files/sheet-file.h"
#include "widgets/common/controls.h"
#include "widgets/common/notices.h"

struct SwCompanions
{
  SwPage *page;
  SwCalibrator *calibrator;
  char *chosen_base, *chosen_sheet; /* NULL for those that the game would find */
  char *sheet_path;
  gboolean has_loaded;
  GtkWidget *sources_label;
};

static SwCalibrationEngine
get_engine (const SwCompanions *self)
{
  return sw_calibrator_get_calibration (self->calibrator)->engine;
}

static void
reload (SwCompanions *self)
{
  sw_companions_load (self, get_engine (self));
}

static void
show_sources (SwCompanions *self, char **paths)
{
  g_autoptr (GString) names = g_string_new (NULL);
  g_autofree char *all = g_strjoinv ("\n", paths);
  g_autofree char *tooltip = g_filename_display_name (all);

  for (char **path = paths; *path; path++)
    {
      g_autofree char *folder = g_path_get_dirname (*path);
      g_autofree char *folder_name = g_filename_display_basename (folder);
      g_autofree char *name = g_filename_display_basename (*path);

      g_string_append_printf (names, "%s%s/%s", names->len > 0 ? "\n" : "", folder_name, name);
    }
  sw_label_update (GTK_LABEL (self->sources_label),
                   *paths ? names->str : _("No file was found below this one."));
  gtk_widget_set_tooltip_text (self->sources_label, tooltip);
}

static GPtrArray *
load_sources (SwCompanions *self, const char *path, SwCalibrationEngine engine)
{
  g_autoptr (GError) error = NULL;
  GPtrArray *sources = sw_calibration_file_load_sources (path, engine, self->chosen_base, &error);

  if (!sources)
    {
      sw_notice_post_error (GTK_WIDGET (self->page), error);
      g_clear_pointer (&self->chosen_base, g_free);
      sources = sw_calibration_file_load_sources (path, engine, NULL, NULL);
    }

  g_auto (GStrv) paths = self->chosen_base ? g_strdupv ((char *[]){ self->chosen_base, NULL })
                                           : sw_calibration_file_find_sources (path, engine);
  show_sources (self, paths);
  sw_page_watch (self->page, "defaults", paths[0]);
  sw_page_watch (self->page, "episode", paths[0] ? paths[1] : NULL);
  return sources;
}

static void
offer_to_locate (SwCompanions *self, const char *path, const GError *error)
{
  g_autofree char *shown = sw_path_get_display_stem (path);
  g_autofree char *missing = g_strdup_printf (
      _("There is no sheet “%s.png”, so the hitboxes are shown without art."), shown);
  GtkInfoBar *bar = sw_notice_post (GTK_WIDGET (self->page), "sheet",
                                    self->sheet_path ? GTK_MESSAGE_WARNING : GTK_MESSAGE_INFO,
                                    self->sheet_path ? error->message : missing);

  gtk_container_add (GTK_CONTAINER (gtk_info_bar_get_action_area (bar)),
                     g_object_new (GTK_TYPE_BUTTON, "label", _("Locate…"), "action-name",
                                   "page.locate-sheet", "visible", TRUE, NULL));
}

/* A sheet that is missing is awaited beside the INI. */
static void
watch_sheet (SwCompanions *self, const char *path)
{
  g_autofree char *folder = g_path_get_dirname (path);
  g_autofree char *stem = sw_path_get_stem (path);
  g_autofree char *awaited = g_strconcat (folder, G_DIR_SEPARATOR_S, stem, ".png", NULL);
  g_autofree char *mask = self->sheet_path ? sw_sheet_file_find_mask (self->sheet_path) : NULL;

  sw_page_watch (self->page, "sheet", self->sheet_path ? self->sheet_path : awaited);
  sw_page_watch (self->page, "mask", mask);
}

void
sw_companions_load (SwCompanions *self, SwCalibrationEngine engine)
{
  const char *path = sw_page_get_path (self->page);
  g_autoptr (GPtrArray) sources = load_sources (self, path, engine);
  g_autoptr (GError) error = NULL;

  g_free (self->sheet_path);
  self->sheet_path = self->chosen_sheet ? g_strdup (self->chosen_sheet) : sw_sheet_file_find (path);
  watch_sheet (self, path);

  g_autoptr (SwSheet) sheet = self->sheet_path
                                  ? sw_sheet_file_load (self->sheet_path, engine, &error)
                                  : sw_sheet_file_load_for (path, engine, &error);
  if (sheet)
    sw_notice_withdraw (GTK_WIDGET (self->page), "sheet");
  else
    offer_to_locate (self, path, error);

  /* The last good picture stays while a paint program is half way through saving. */
  sw_calibrator_load (self->calibrator, engine, sources,
                      sheet ? sheet : sw_calibrator_get_sheet (self->calibrator), error);
  if (!self->has_loaded)
    sw_calibrator_choose_first_cell (self->calibrator);
  self->has_loaded = TRUE;
}

static void
choose (SwCompanions *self, char **chosen, const char *title, const char *kind,
        const char *suffixes)
{
  char *path = sw_choose_file (GTK_WIDGET (self->page), title, kind, suffixes,
                               sw_page_get_path (self->page));

  if (!path)
    return;
  g_free (*chosen);
  *chosen = path;
  reload (self);
}

static void
locate_sheet (gpointer data, int unused)
{
  SwCompanions *self = data;

  choose (self, &self->chosen_sheet, _("Locate the Sheet"), _("Sheets"), "png gif");
}

static void
choose_base (gpointer data, int unused)
{
  SwCompanions *self = data;

  choose (self, &self->chosen_base, _("Choose the Defaults"), _("Calibrations"), "ini");
}

static gboolean
has_chosen_base (gpointer data)
{
  return ((SwCompanions *)data)->chosen_base != NULL;
}

static void
forget_base (gpointer data, int unused)
{
  g_clear_pointer (&((SwCompanions *)data)->chosen_base, g_free);
  reload (data);
}

/* After Save As the art stays, unless the new name has a sheet of its own. */
static void
path_changed_cb (SwCompanions *self)
{
  g_autofree char *found = sw_sheet_file_find (sw_page_get_path (self->page));

  g_free (self->chosen_sheet);
  self->chosen_sheet = found ? NULL : g_strdup (self->sheet_path);
  reload (self);
}

static GtkWidget *
make_sources_section (SwCompanions *self, SwActionSet *actions)
{
  GtkWidget *section = sw_box_new (GTK_ORIENTATION_VERTICAL, 4, NULL);
  GtkWidget *row = sw_box_new (GTK_ORIENTATION_HORIZONTAL, 0, NULL);

  self->sources_label = sw_label_new ("", GTK_STYLE_CLASS_DIM_LABEL);
  g_object_set (self->sources_label, "max-width-chars", 1, "ellipsize", PANGO_ELLIPSIZE_MIDDLE,
                NULL);
  gtk_box_pack_start (GTK_BOX (row), sw_label_new (_("Inherits from"), "heading"), TRUE, TRUE, 0);
  gtk_container_add (GTK_CONTAINER (row),
                     sw_action_set_make_button (actions, "choose-base", "document-open-symbolic"));
  gtk_container_add (GTK_CONTAINER (row),
                     sw_action_set_make_button (actions, "forget-base", "edit-undo-symbolic"));
  gtk_container_add (GTK_CONTAINER (section), row);
  gtk_container_add (GTK_CONTAINER (section), self->sources_label);
  g_object_set (section, "margin-start", 10, "margin-bottom", 10, NULL);
  return section;
}

static void
companions_free (gpointer data)
{
  SwCompanions *self = data;

  g_free (self->chosen_base);
  g_free (self->chosen_sheet);
  g_free (self->sheet_path);
  g_free (self);
}

SwCompanions *
sw_companions_attach (SwCalibrationPage *page)
{
  // clang-format off
  static const SwActionEntry actions[] = {
    { "locate-sheet", N_("Locate the Sheet…"), NULL, locate_sheet },
    { "choose-base", N_("Choose the Defaults…"), NULL, choose_base },
    { "forget-base", N_("Use the Game’s Defaults"), NULL, forget_base, has_chosen_base },
  };
  // clang-format on
  const SwCalibratorPanes *panes = sw_calibration_page_get_panes (page);
  SwCompanions *self = g_new0 (SwCompanions, 1);

  self->page = SW_PAGE (page);
  self->calibrator = panes->calibrator;
  g_object_set_data_full (G_OBJECT (page), "sw-companions", self, companions_free);
  sw_action_set_add (panes->actions, _("Sheet"), actions, G_N_ELEMENTS (actions), self);
  sw_workspace_add (panes->workspace, SW_AREA_INSPECTOR,
                    make_sources_section (self, panes->actions));
  sw_widget_follow (page, page, "path-changed", path_changed_cb, self);
  return self;
}

const char *
sw_companions_get_sheet_path (SwCompanions *self)
{
  return self->sheet_path;
}
