#include "app/calibration/calibration-page.h"

#include "app/calibration/companions.h"
#include "app/calibration/export.h"
#include "io/files/calibration-file.h"
#include "io/files/sheet-file.h"
#include "model/calibration/edit-frames.h"

struct _SwCalibrationPage
{
  SwPage parent_instance;

  SwCalibratorPanes panes;
  SwCompanions *companions;
};

G_DEFINE_FINAL_TYPE (SwCalibrationPage, sw_calibration_page, SW_TYPE_PAGE)

static guint
get_engine (SwPage *page)
{
  return sw_calibrator_get_calibration (SW_CALIBRATION_PAGE (page)->panes.calibrator)->engine;
}

static void
set_engine (SwPage *page, guint engine)
{
  sw_companions_load (SW_CALIBRATION_PAGE (page)->companions, engine);
}

static void
load_companions (SwPage *page)
{
  set_engine (page, get_engine (page));
}

static const char *
get_engine_name (guint engine)
{
  return sw_calibration_engine_get_rules (engine)->name;
}

static GtkWidget *
build (SwPage *page)
{
  SwCalibrationPage *self = SW_CALIBRATION_PAGE (page);

  sw_calibrator_panes_build (&self->panes);
  self->companions = sw_companions_attach (self);
  sw_calibration_export_attach (self);
  return GTK_WIDGET (self->panes.canvas);
}

static void
sw_calibration_page_finalize (GObject *object)
{
  g_clear_object (&SW_CALIBRATION_PAGE (object)->panes.calibrator);
  G_OBJECT_CLASS (sw_calibration_page_parent_class)->finalize (object);
}

static void
sw_calibration_page_class_init (SwCalibrationPageClass *class)
{
  SwPageClass *page_class = SW_PAGE_CLASS (class);

  G_OBJECT_CLASS (class)->finalize = sw_calibration_page_finalize;
  page_class->suffix = ".ini";
  page_class->n_engines = SW_N_CALIBRATION_ENGINES;
  page_class->get_engine_name = get_engine_name;
  page_class->get_engine = get_engine;
  page_class->set_engine = set_engine;
  page_class->build = build;
  page_class->load_companions = load_companions;
}

static void
sw_calibration_page_init (SwCalibrationPage *self)
{
  self->panes.actions = sw_page_get_actions (SW_PAGE (self));
  self->panes.workspace = sw_page_get_workspace (SW_PAGE (self));
}

SwPage *
sw_calibration_page_new (SwDocument *document, const char *path)
{
  SwCalibrationPage *self = g_object_new (SW_TYPE_CALIBRATION_PAGE, NULL);

  sw_page_setup (SW_PAGE (self), document, path);
  self->panes.calibrator = sw_calibrator_new (document);
  return SW_PAGE (self);
}

/* A new file starts with a hitbox that suits its art. That is no edit of the user's. */
static SwDocument *
start_document (const SwText *empty, const char *path)
{
  SwCalibrationEngine engine = sw_text_get_calibration_engine (empty);
  g_autoptr (SwDocument) scratch = sw_document_new (empty);
  g_autoptr (GPtrArray) sources = sw_calibration_file_load_sources (path, engine, NULL, NULL);
  g_autoptr (SwCalibration) calibration = sw_calibration_read (empty, sources, engine);
  g_autoptr (SwSheet) sheet = sw_sheet_file_load_for (path, engine, NULL);

  sw_document_begin (scratch, "");
  sw_edit_ensure_common (scratch);
  sw_edit_ensure_size (scratch, calibration, sheet);
  sw_document_commit (scratch);
  return sw_document_new (sw_document_get_text (scratch));
}

SwPage *
sw_calibration_page_open (const char *path, GError **error)
{
  g_autofree char *ini_path = sw_calibration_file_get_path (path);
  g_autoptr (SwText) text = sw_calibration_file_load (path, error);

  if (!text)
    return NULL;

  g_autoptr (SwDocument) document = g_file_test (ini_path, G_FILE_TEST_EXISTS)
                                        ? sw_document_new (text)
                                        : start_document (text, ini_path);
  return sw_calibration_page_new (document, ini_path);
}

const SwCalibratorPanes *
sw_calibration_page_get_panes (SwCalibrationPage *self)
{
  return &self->panes;
}

const char *
sw_calibration_page_get_sheet_path (SwCalibrationPage *self)
{
  return sw_companions_get_sheet_path (self->companions);
}
