#include "widgets/stage/layer-cells.h"

#include <glib/gi18n.h>

#include "model/checks/problem-list.h"
#include "model/signals.h"
#include "widgets/common/thumbnails.h"

#define THUMBNAIL_WIDTH 40
#define THUMBNAIL_HEIGHT 28
#define ROW_HEIGHT 36

typedef struct
{
  SwStageEditor *editor;
  SwThumbnails *thumbnails;
  SwSpriteBank *bank; /* whose thumbnails they are; only compared */
} Cells;

static void
cells_free (gpointer data)
{
  Cells *self = data;

  g_object_unref (self->editor);
  g_object_unref (self->thumbnails);
  g_free (self);
}

const SwOutlineRow *
sw_layer_cells_get_row (GtkTreeModel *model, GtkTreeIter *iter)
{
  const SwOutlineRow *row;

  gtk_tree_model_get (model, iter, 0, &row, -1);
  return row;
}

static const char *
choose_icon (const SwOutlineRow *row)
{
  if (row->type == SW_ROW_FOLDER)
    return row->is_open ? "pan-down-symbolic" : "pan-end-symbolic";
  if (row->type == SW_ROW_PLAYERS)
    return "system-users-symbolic";
  return row->kind == SW_SECTION_GROUP ? "folder-symbolic" : NULL;
}

static void
fill_picture (GtkTreeViewColumn *column, GtkCellRenderer *cell, GtkTreeModel *model,
              GtkTreeIter *iter, gpointer data)
{
  Cells *self = data;
  const SwOutlineRow *row = sw_layer_cells_get_row (model, iter);
  SwSpriteBank *bank = sw_stage_editor_get_sprites (self->editor);
  const SwSprite *sprite
      = row->type == SW_ROW_SECTION
            ? sw_outline_find_sprite (sw_stage_editor_get_stage (self->editor), bank, row->id)
            : NULL;

  if (bank != self->bank)
    sw_thumbnails_clear (self->thumbnails);
  self->bank = bank;

  g_object_set (cell, "icon-name", choose_icon (row), NULL);
  if (sprite)
    g_object_set (cell, "surface", sw_thumbnails_get (self->thumbnails, sprite), NULL);
}

static char *
make_markup (const SwStage *stage, const SwOutlineRow *row)
{
  if (row->type == SW_ROW_FOLDER)
    return g_markup_printf_escaped ("<b>%s</b>", sw_folder_get_label (row->id));
  if (row->type == SW_ROW_PLAYERS)
    return g_markup_printf_escaped ("<span alpha='60%%'>── %s ──</span>", _("Players"));

  g_autofree char *title = sw_outline_dup_title (stage, row->kind, row->id);
  g_autofree char *detail = sw_outline_dup_detail (stage, row->kind, row->id);

  return g_markup_printf_escaped ("%s\n<span size='smaller' alpha='60%%'>%s</span>", title, detail);
}

static void
fill_text (GtkTreeViewColumn *column, GtkCellRenderer *cell, GtkTreeModel *model, GtkTreeIter *iter,
           gpointer data)
{
  Cells *self = data;
  const SwOutlineRow *row = sw_layer_cells_get_row (model, iter);
  g_autofree char *markup = make_markup (sw_stage_editor_get_stage (self->editor), row);
  gboolean is_layer = row->type == SW_ROW_SECTION && row->kind == SW_SECTION_LAYER;

  g_object_set (cell, "markup", markup, "sensitive",
                !is_layer || sw_stage_editor_is_shown (self->editor, row->id), NULL);
}

static void
fill_problem (GtkTreeViewColumn *column, GtkCellRenderer *cell, GtkTreeModel *model,
              GtkTreeIter *iter, gpointer problems)
{
  const SwOutlineRow *row = sw_layer_cells_get_row (model, iter);
  const SwProblem *problem
      = row->type == SW_ROW_SECTION ? sw_problem_list_find (problems, row->id, NULL) : NULL;
  gboolean is_error = problem && problem->severity == SW_SEVERITY_ERROR;

  g_object_set (cell, "visible", problem && problem->severity != SW_SEVERITY_NOTE, "icon-name",
                is_error ? "dialog-error-symbolic" : "dialog-warning-symbolic", NULL);
}

static GtkCellRenderer *
add_cell (GtkTreeViewColumn *column, GtkCellRenderer *cell, GtkTreeCellDataFunc fill, gpointer data)
{
  gtk_tree_view_column_pack_start (column, cell, GTK_IS_CELL_RENDERER_TEXT (cell));
  gtk_tree_view_column_set_cell_data_func (column, cell, fill, data, NULL);
  return cell;
}

void
sw_layer_cells_attach (GtkTreeView *view, SwStageEditor *editor)
{
  Cells *self = g_new0 (Cells, 1);
  SwProblemList *problems = sw_problem_list_for_document (sw_stage_editor_get_document (editor));
  GtkTreeViewColumn *column = g_object_new (GTK_TYPE_TREE_VIEW_COLUMN, "sizing",
                                            GTK_TREE_VIEW_COLUMN_FIXED, "expand", TRUE, NULL);

  self->editor = g_object_ref (editor);
  self->thumbnails = sw_thumbnails_new (GTK_WIDGET (view), THUMBNAIL_WIDTH, THUMBNAIL_HEIGHT);
  g_object_set_data_full (G_OBJECT (view), "sw-layer-cells", self, cells_free);

  gtk_cell_renderer_set_fixed_size (
      add_cell (column, gtk_cell_renderer_pixbuf_new (), fill_picture, self), THUMBNAIL_WIDTH + 6,
      ROW_HEIGHT);
  g_object_set (add_cell (column, gtk_cell_renderer_text_new (), fill_text, self), "ellipsize",
                PANGO_ELLIPSIZE_END, "ypad", 0, "height", ROW_HEIGHT, NULL);
  add_cell (column, gtk_cell_renderer_pixbuf_new (), fill_problem, problems);
  gtk_tree_view_append_column (view, column);

  sw_signal_follow (problems, "changed", gtk_widget_queue_draw, view);
  sw_signal_follow (editor, "stage-changed", gtk_widget_queue_draw, view);
  sw_signal_follow (editor, "view-changed", gtk_widget_queue_draw, view);
}
