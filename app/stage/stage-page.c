#include "app/stage/stage-page.h"
#include "app/stage/export.h"

#include "app/installation.h"
#include "app/stage/checking.h"
#include "app/stage/package-dialog.h"
#include "app/stage/run-in-game.h"
#include "app/stage/sprite-file.h"
#include "app/stage/sprite-import.h"
#include "io/files/stage-file.h"
#include "io/files/stage-save.h"
#include "model/stage-editor/advice.h"
#include "widgets/common/source-pane.h"
#include "widgets/common/zoom-menu.h"
#include "widgets/stage/camera-tools.h"
#include "widgets/stage/layer-tools.h"
#include "widgets/stage/timeline/timeline-panes.h"

struct _SwStagePage
{
  SwPage parent_instance;

  SwStagePanes panes;
};

G_DEFINE_FINAL_TYPE (SwStagePage, sw_stage_page, SW_TYPE_PAGE)

static GtkWidget *
build (SwPage *page)
{
  SwStagePage *self = SW_STAGE_PAGE (page);
  SwStagePanes *panes = &self->panes;

  sw_stage_panes_build (panes);

  /* In this order they draw on the canvas and appear in the menu. */
  sw_placeholders_attach (panes);
  sw_select_tool_attach (panes);
  sw_camera_tools_attach (panes, sw_installation_get_settings ());
  sw_layer_tools_attach (panes, sw_installation_get_settings ());
  sw_timeline_attach (panes, sw_installation_get_settings ());
  sw_source_pane_attach (panes->workspace, panes->actions, sw_page_get_document (page),
                         sw_stage_editor_get_selection (panes->editor),
                         (SwAdviser){ &sw_stage_source_format, panes->editor });
  sw_checking_attach (self);
  sw_run_in_game_attach (self);
  sw_stage_status_attach (panes);
  sw_sprite_import_attach (self);
  sw_sprite_file_attach (self);
  sw_stage_export_attach (self);
  sw_package_dialog_attach (self);
  sw_undrawn_notice_attach (panes);
  sw_compare_attach (panes);
  sw_screen_menu_attach (panes);
  sw_workspace_add (panes->workspace, SW_AREA_TOOLBAR_END,
                    sw_zoom_menu_new (panes->canvas, panes->actions));
  return GTK_WIDGET (panes->canvas);
}

static void
load_companions (SwPage *page)
{
  sw_sprite_file_load (SW_STAGE_PAGE (page));
}

static gboolean
write_files (SwPage *page, const char *path, GError **error)
{
  return sw_stage_save (sw_page_get_document (page), sw_page_get_path (page), path, error);
}

static char *
dup_own_name (SwPage *page)
{
  return sw_stage_dup_setting (sw_stage_editor_get_stage (SW_STAGE_PAGE (page)->panes.editor),
                               SW_SECTION_INFO, "name");
}

static const char *
get_engine_name (guint engine)
{
  return sw_engine_get_name (engine);
}

static guint
get_engine (SwPage *page)
{
  return sw_stage_editor_get_engine (SW_STAGE_PAGE (page)->panes.editor);
}

static void
set_engine (SwPage *page, guint engine)
{
  sw_stage_editor_set_engine (SW_STAGE_PAGE (page)->panes.editor, engine);
}

static void
sw_stage_page_finalize (GObject *object)
{
  g_clear_object (&SW_STAGE_PAGE (object)->panes.editor);
  G_OBJECT_CLASS (sw_stage_page_parent_class)->finalize (object);
}

static void
sw_stage_page_class_init (SwStagePageClass *class)
{
  SwPageClass *page_class = SW_PAGE_CLASS (class);

  G_OBJECT_CLASS (class)->finalize = sw_stage_page_finalize;
  page_class->suffix = ".def";
  page_class->n_engines = SW_N_ENGINES;
  page_class->get_engine_name = get_engine_name;
  page_class->get_engine = get_engine;
  page_class->set_engine = set_engine;
  page_class->dup_own_name = dup_own_name;
  page_class->build = build;
  page_class->load_companions = load_companions;
  page_class->write = write_files;
}

static void
sw_stage_page_init (SwStagePage *self)
{
  self->panes.actions = sw_page_get_actions (SW_PAGE (self));
  self->panes.workspace = sw_page_get_workspace (SW_PAGE (self));
}

SwPage *
sw_stage_page_new (SwDocument *document, const char *path)
{
  SwStagePage *self = g_object_new (SW_TYPE_STAGE_PAGE, NULL);

  sw_page_setup (SW_PAGE (self), document, path);
  self->panes.editor = sw_stage_editor_new (document);
  return SW_PAGE (self);
}

SwPage *
sw_stage_page_open (const char *path, GError **error)
{
  g_autoptr (SwText) text = sw_stage_file_load (path, error);
  g_autoptr (SwDocument) document = text ? sw_document_new (text) : NULL;

  return document ? sw_stage_page_new (document, path) : NULL;
}

const SwStagePanes *
sw_stage_page_get_panes (SwStagePage *self)
{
  return &self->panes;
}
