#include "widgets/stage/layer-cells.h"

#include <glib/gi18n.h>

#include "model/common/problem-list.h"
#include "model/signals.h"
#include "widgets/common/thumbnails.h"

#define THUMBNAIL_WIDTH 40
#define THUMBNAIL_HEIGHT 28
#define PROBLEM_WIDTH 20
#define ROW_HEIGHT 36
#define MARK_WIDTH 22

struct SwLayerCells
{
  GtkTreeView *view;
  SwStageEditor *editor;
  SwThumbnails *thumbnails;
  SwSpriteBank *bank; /* whose thumbnails they are; only compared */
  GtkTreeViewColumn *eye, *lock;
  char *in_sight; /* what the rows in sight showed after the last edit */
};

void
sw_layer_cells_free (SwLayerCells *self)
{
  g_object_unref (self->editor);
  g_object_unref (self->thumbnails);
  g_free (self->in_sight);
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

static const SwSprite *
find_sprite (SwLayerCells *self, const SwOutlineRow *row)
{
  return row->type == SW_ROW_SECTION
             ? sw_outline_find_sprite (sw_stage_editor_get_stage (self->editor),
                                       sw_stage_editor_get_sprites (self->editor), row->id)
             : NULL;
}

static void
fill_picture (GtkTreeViewColumn *column, GtkCellRenderer *cell, GtkTreeModel *model,
              GtkTreeIter *iter, gpointer data)
{
  SwLayerCells *self = data;
  const SwOutlineRow *row = sw_layer_cells_get_row (model, iter);
  SwSpriteBank *bank = sw_stage_editor_get_sprites (self->editor);
  const SwSprite *sprite = find_sprite (self, row);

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
  SwLayerCells *self = data;
  const SwOutlineRow *row = sw_layer_cells_get_row (model, iter);
  g_autofree char *markup = make_markup (sw_stage_editor_get_stage (self->editor), row);

  g_object_set (cell, "markup", markup, "sensitive",
                !sw_outline_row_is_layer (row) || sw_stage_editor_is_shown (self->editor, row->id),
                NULL);
}

static char *
describe_rows_in_sight (SwLayerCells *self)
{
  const SwStage *stage = sw_stage_editor_get_stage (self->editor);
  SwSpriteBank *bank = sw_stage_editor_get_sprites (self->editor);
  GtkTreeModel *model = gtk_tree_view_get_model (self->view);
  g_autoptr (GtkTreePath) path = NULL, last = NULL;
  GtkTreeIter iter;

  if (!gtk_tree_view_get_visible_range (self->view, &path, &last))
    return NULL;

  GString *text = g_string_new (NULL);
  for (; gtk_tree_path_compare (path, last) <= 0 && gtk_tree_model_get_iter (model, &iter, path);
       gtk_tree_path_next (path))
    {
      const SwOutlineRow *row = sw_layer_cells_get_row (model, &iter);
      g_autofree char *markup = make_markup (stage, row);

      g_string_append_printf (text, "%s %p %p\n", markup, bank, find_sprite (self, row));
    }
  return g_string_free (text, FALSE);
}

void
sw_layer_cells_follow_edit (SwLayerCells *self)
{
  g_autofree char *before = self->in_sight;

  self->in_sight = describe_rows_in_sight (self);
  if (!before || g_strcmp0 (before, self->in_sight) != 0)
    gtk_widget_queue_draw (GTK_WIDGET (self->view));
}

static void
fill_problem (GtkTreeViewColumn *column, GtkCellRenderer *cell, GtkTreeModel *model,
              GtkTreeIter *iter, gpointer problems)
{
  const SwOutlineRow *row = sw_layer_cells_get_row (model, iter);
  const SwProblem *problem
      = row->type == SW_ROW_SECTION ? sw_problem_list_find (problems, row->id, NULL) : NULL;
  gboolean is_error = problem && problem->severity == SW_SEVERITY_ERROR;
  const char *icon = is_error ? "dialog-error-symbolic" : "dialog-warning-symbolic";

  g_object_set (cell, "icon-name", problem && problem->severity != SW_SEVERITY_NOTE ? icon : NULL,
                NULL);
}

static void
fill_mark (GtkTreeViewColumn *column, GtkCellRenderer *cell, GtkTreeModel *model, GtkTreeIter *iter,
           gpointer data)
{
  SwLayerCells *self = data;
  const SwOutlineRow *row = sw_layer_cells_get_row (model, iter);
  gboolean is_locked = sw_stage_editor_has_mark (self->editor, row->id, SW_MARK_LOCKED);
  gboolean is_shown = sw_stage_editor_is_shown (self->editor, row->id);
  const char *eye = sw_stage_editor_has_mark (self->editor, row->id, SW_MARK_SOLO)
                        ? "starred-symbolic"
                    : is_shown ? "view-reveal-symbolic"
                               : "view-conceal-symbolic";
  /* A column of open padlocks would look much like one of closed ones. */
  const char *lock = is_locked ? "changes-prevent-symbolic"
                     : sw_selection_contains (sw_stage_editor_get_selection (self->editor), row->id)
                         ? "changes-allow-symbolic"
                         : NULL;

  g_object_set (cell, "visible", sw_outline_row_is_layer (row), "icon-name",
                column == self->eye ? eye : lock, "sensitive",
                column == self->eye ? is_shown : is_locked, NULL);
}

/* While some layer is solo, the eyes choose which others are too. */
static SwLayerMark
choose_eye_mark (SwStageEditor *editor, SwSectionId id, GdkModifierType modifiers)
{
  gboolean is_hidden = sw_stage_editor_has_mark (editor, id, SW_MARK_HIDDEN);

  return (modifiers & (GDK_MOD1_MASK | GDK_CONTROL_MASK))
                 || sw_stage_editor_has_mark (editor, id, SW_MARK_SOLO)
                 || (!is_hidden && !sw_stage_editor_is_shown (editor, id))
             ? SW_MARK_SOLO
             : SW_MARK_HIDDEN;
}

gboolean
sw_layer_cells_press (SwLayerCells *self, const SwOutlineRow *row, const GdkEventButton *event)
{
  GtkTreeViewColumn *column = NULL;

  gtk_tree_view_get_path_at_pos (self->view, (int)event->x, (int)event->y, NULL, &column, NULL,
                                 NULL);
  if (column != self->eye && column != self->lock)
    return FALSE;

  SwLayerMark mark = column == self->lock ? SW_MARK_LOCKED
                                          : choose_eye_mark (self->editor, row->id, event->state);
  if (event->type == GDK_BUTTON_PRESS)
    sw_stage_editor_set_mark (self->editor, &row->id, 1, mark,
                              !sw_stage_editor_has_mark (self->editor, row->id, mark));
  return TRUE;
}

static gboolean
tooltip_cb (GtkTreeView *view, int x, int y, gboolean by_keyboard, GtkTooltip *tooltip,
            SwLayerCells *self)
{
  g_autoptr (GtkTreePath) path = NULL;
  GtkTreeViewColumn *column = NULL;
  GtkTreeModel *model;
  GtkTreeIter iter;

  if (!gtk_tree_view_get_tooltip_context (view, &x, &y, by_keyboard, &model, &path, &iter)
      || !sw_outline_row_is_layer (sw_layer_cells_get_row (model, &iter)))
    return FALSE;

  g_autofree char *markup = make_markup (sw_stage_editor_get_stage (self->editor),
                                         sw_layer_cells_get_row (model, &iter));

  gtk_tree_view_get_path_at_pos (view, x, y, NULL, &column, NULL, NULL);
  gtk_tree_view_set_tooltip_cell (view, tooltip, path, column, NULL);
  if (column == self->eye)
    gtk_tooltip_set_text (tooltip,
                          _("Hide or show it here, not in the game. Ctrl+click to solo."));
  else if (column == self->lock)
    gtk_tooltip_set_text (tooltip, _("Lock it, so that clicks on the canvas pass through"));
  else
    gtk_tooltip_set_markup (tooltip, markup);
  return TRUE;
}

static GtkCellRenderer *
add_cell (GtkTreeViewColumn *column, GtkCellRenderer *cell, GtkTreeCellDataFunc fill, gpointer data)
{
  gtk_tree_view_column_pack_start (column, cell, GTK_IS_CELL_RENDERER_TEXT (cell));
  gtk_tree_view_column_set_cell_data_func (column, cell, fill, data, NULL);
  return cell;
}

static GtkTreeViewColumn *
add_mark_column (SwLayerCells *self, GtkTreeView *view, const char *title)
{
  GtkTreeViewColumn *column
      = g_object_new (GTK_TYPE_TREE_VIEW_COLUMN, "title", title, "sizing",
                      GTK_TREE_VIEW_COLUMN_FIXED, "fixed-width", MARK_WIDTH, NULL);

  add_cell (column, gtk_cell_renderer_pixbuf_new (), fill_mark, self);
  gtk_tree_view_append_column (view, column);
  return column;
}

static void
show_problem_column (GtkTreeViewColumn *column, SwProblemList *list)
{
  GPtrArray *problems = sw_problem_list_get (list);

  gtk_tree_view_column_set_visible (column,
                                    problems->len > sw_problems_count (problems, SW_SEVERITY_NOTE));
}

static void
add_problem_column (GtkTreeView *view, SwProblemList *problems)
{
  GtkTreeViewColumn *column
      = g_object_new (GTK_TYPE_TREE_VIEW_COLUMN, "sizing", GTK_TREE_VIEW_COLUMN_FIXED,
                      "fixed-width", PROBLEM_WIDTH, NULL);

  add_cell (column, gtk_cell_renderer_pixbuf_new (), fill_problem, problems);
  gtk_tree_view_append_column (view, column);
  sw_signal_follow (problems, "changed", show_problem_column, column);
  show_problem_column (column, problems);
}

SwLayerCells *
sw_layer_cells_new (GtkTreeView *view, SwStageEditor *editor)
{
  SwLayerCells *self = g_new0 (SwLayerCells, 1);
  SwProblemList *problems = sw_stage_editor_get_problems (editor);
  GtkTreeViewColumn *column = g_object_new (GTK_TYPE_TREE_VIEW_COLUMN, "sizing",
                                            GTK_TREE_VIEW_COLUMN_FIXED, "expand", TRUE, NULL);

  self->view = view;
  self->editor = g_object_ref (editor);
  self->thumbnails = sw_thumbnails_new (GTK_WIDGET (view), THUMBNAIL_WIDTH, THUMBNAIL_HEIGHT);

  gtk_cell_renderer_set_fixed_size (
      add_cell (column, gtk_cell_renderer_pixbuf_new (), fill_picture, self), THUMBNAIL_WIDTH + 6,
      ROW_HEIGHT);
  g_object_set (add_cell (column, gtk_cell_renderer_text_new (), fill_text, self), "ellipsize",
                PANGO_ELLIPSIZE_END, "ypad", 0, "height", ROW_HEIGHT, NULL);
  gtk_tree_view_append_column (view, column);
  add_problem_column (view, problems);
  self->lock = add_mark_column (self, view, _("Lock"));
  self->eye = add_mark_column (self, view, _("Hide"));
  gtk_widget_set_has_tooltip (GTK_WIDGET (view), TRUE);
  g_signal_connect (view, "query-tooltip", G_CALLBACK (tooltip_cb), self);

  sw_signal_follow (problems, "changed", gtk_widget_queue_draw, view);
  sw_signal_follow (editor, "view-changed", gtk_widget_queue_draw, view);
  return self;
}
