#include "widgets/stage/layer-cells.h"

#include <glib/gi18n.h>

#include "model/common/problem-list.h"
#include "model/signals.h"
#include "model/text/ids.h"
#include "widgets/common/thumbnails.h"

#define THUMBNAIL_WIDTH 32
#define THUMBNAIL_HEIGHT 20
#define ROW_HEIGHT 22
#define ARROW_WIDTH 16
#define INDENT 14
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

static gboolean
has_arrow (const SwOutlineRow *row)
{
  return row->type == SW_ROW_HEADING || sw_outline_row_holds_layers (row);
}

/* Under a folder or run, the arrow's room indents the layers. */
static void
fill_arrow (GtkTreeViewColumn *column, GtkCellRenderer *cell, GtkTreeModel *model,
            GtkTreeIter *iter, gpointer data)
{
  const SwOutlineRow *row = sw_layer_cells_get_row (model, iter);
  const char *arrow = row->is_open ? "pan-down-symbolic" : "pan-end-symbolic";

  g_object_set (cell, "icon-name", has_arrow (row) ? arrow : NULL, "width",
                row->under != SW_ROW_SECTION ? ARROW_WIDTH + INDENT : ARROW_WIDTH, NULL);
}

static const char *
choose_icon (const SwOutlineRow *row)
{
  if (row->type == SW_ROW_FOLDER)
    return "folder-symbolic";
  if (row->type == SW_ROW_PLAYERS)
    return "system-users-symbolic";
  return row->kind == SW_SECTION_GROUP ? "view-list-symbolic" : NULL;
}

static const SwSprite *
find_sprite (SwLayerCells *self, const SwOutlineRow *row)
{
  return row->type == SW_ROW_SECTION || row->type == SW_ROW_RUN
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

  g_object_set (cell, "icon-name", choose_icon (row), "visible",
                row->n_layers > 0 || sprite || choose_icon (row), NULL);
  if (sprite)
    g_object_set (cell, "surface",
                  sw_thumbnails_get_icon (
                      self->thumbnails, sprite,
                      sw_outline_adds_light (sw_stage_editor_get_stage (self->editor), row->id)),
                  NULL);
}

static char *
make_markup (const SwStage *stage, const SwOutlineRow *row, gboolean for_tooltip)
{
  if (row->type == SW_ROW_HEADING)
    return g_markup_printf_escaped ("<b>%s</b>", sw_heading_get_label (row->id));
  if (row->type == SW_ROW_PLAYERS)
    return g_markup_printf_escaped ("<span alpha='60%%'>── %s ──</span>", _("Players"));
  if (sw_outline_row_holds_layers (row))
    {
      g_autofree char *name = sw_outline_row_dup_name (stage, row);

      return g_markup_escape_text (name, -1);
    }

  g_autofree char *title = sw_outline_dup_title (stage, row->kind, row->id);
  g_autofree char *detail = sw_outline_dup_detail (stage, row->kind, row->id);

  /* A layer's picture tells more than its numbers, and its name needs the room. */
  if (!for_tooltip && (row->kind == SW_SECTION_LAYER || row->kind < SW_N_SETTINGS_SECTIONS))
    return g_markup_escape_text (title, -1);
  return g_markup_printf_escaped ("%s%s<span size='smaller' alpha='60%%'>%s</span>", title,
                                  for_tooltip ? "\n" : "  ", detail);
}

static GArray *
list_layers (SwLayerCells *self, const SwOutlineRow *row)
{
  return sw_outline_row_list_layers (sw_stage_editor_get_stage (self->editor), row);
}

static gboolean
shows_any (SwLayerCells *self, const SwOutlineRow *row)
{
  g_autoptr (GArray) ids = list_layers (self, row);

  for (guint i = 0; i < ids->len; i++)
    if (sw_stage_editor_is_shown (self->editor, sw_ids_get (ids, i)))
      return TRUE;
  return FALSE;
}

static gboolean
all_have_mark (SwLayerCells *self, const SwOutlineRow *row, SwLayerMark mark)
{
  g_autoptr (GArray) ids = list_layers (self, row);

  for (guint i = 0; i < ids->len; i++)
    if (!sw_stage_editor_has_mark (self->editor, sw_ids_get (ids, i), mark))
      return FALSE;
  return TRUE;
}

static void
fill_count (GtkTreeViewColumn *column, GtkCellRenderer *cell, GtkTreeModel *model,
            GtkTreeIter *iter, gpointer data)
{
  const SwOutlineRow *row = sw_layer_cells_get_row (model, iter);
  g_autofree char *markup
      = g_strdup_printf ("<span size='smaller' alpha='60%%'>%u</span>", row->n_layers);

  g_object_set (cell, "visible", sw_outline_row_holds_layers (row), "markup", markup, NULL);
}

static void
fill_text (GtkTreeViewColumn *column, GtkCellRenderer *cell, GtkTreeModel *model, GtkTreeIter *iter,
           gpointer data)
{
  SwLayerCells *self = data;
  const SwOutlineRow *row = sw_layer_cells_get_row (model, iter);
  g_autofree char *markup = make_markup (sw_stage_editor_get_stage (self->editor), row, FALSE);

  g_object_set (cell, "markup", markup, "sensitive", row->n_layers == 0 || shows_any (self, row),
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
      g_autofree char *markup = make_markup (stage, row, FALSE);

      g_string_append_printf (text, "%s %p %p %d\n", markup, bank, find_sprite (self, row),
                              sw_outline_adds_light (stage, row->id));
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

/* A closed folder or run shows the worst of its layers' problems. */
static void
fill_problem (GtkTreeViewColumn *column, GtkCellRenderer *cell, GtkTreeModel *model,
              GtkTreeIter *iter, gpointer data)
{
  SwLayerCells *self = data;
  const SwOutlineRow *row = sw_layer_cells_get_row (model, iter);
  g_autoptr (GArray) ids = row->is_open ? sw_ids_new () : list_layers (self, row);
  const char *icon = NULL;

  if (row->type == SW_ROW_SECTION && ids->len == 0)
    g_array_append_val (ids, row->id);
  for (guint i = 0; i < ids->len; i++)
    {
      const SwProblem *problem = sw_problem_list_find (sw_stage_editor_get_problems (self->editor),
                                                       sw_ids_get (ids, i), NULL);

      if (problem && problem->severity == SW_SEVERITY_ERROR)
        icon = "dialog-error-symbolic";
      else if (problem && problem->severity != SW_SEVERITY_NOTE && !icon)
        icon = "dialog-warning-symbolic";
    }
  g_object_set (cell, "icon-name", icon, "visible", icon != NULL, NULL);
}

static void
fill_mark (GtkTreeViewColumn *column, GtkCellRenderer *cell, GtkTreeModel *model, GtkTreeIter *iter,
           gpointer data)
{
  SwLayerCells *self = data;
  const SwOutlineRow *row = sw_layer_cells_get_row (model, iter);
  gboolean is_locked = all_have_mark (self, row, SW_MARK_LOCKED);
  gboolean is_shown = shows_any (self, row);
  const char *eye = all_have_mark (self, row, SW_MARK_SOLO) ? "starred-symbolic"
                    : is_shown                              ? "view-reveal-symbolic"
                                                            : "view-conceal-symbolic";
  /* A column of open padlocks would look much like one of closed ones. */
  const char *lock = is_locked ? "changes-prevent-symbolic"
                     : sw_selection_contains (sw_stage_editor_get_selection (self->editor), row->id)
                         ? "changes-allow-symbolic"
                         : NULL;

  g_object_set (cell, "visible", row->n_layers > 0, "icon-name", column == self->eye ? eye : lock,
                "sensitive", column == self->eye ? is_shown : is_locked, NULL);
}

/* While some layer is solo, the eyes choose which others are too. */
static SwLayerMark
choose_eye_mark (SwLayerCells *self, const SwOutlineRow *row, GdkModifierType modifiers)
{
  return (modifiers & (GDK_MOD1_MASK | GDK_CONTROL_MASK)) || all_have_mark (self, row, SW_MARK_SOLO)
                 || (!all_have_mark (self, row, SW_MARK_HIDDEN) && !shows_any (self, row))
             ? SW_MARK_SOLO
             : SW_MARK_HIDDEN;
}

gboolean
sw_layer_cells_is_on_arrow (const SwOutlineRow *row, double x)
{
  return has_arrow (row) && x < ARROW_WIDTH * 1.5;
}

gboolean
sw_layer_cells_press (SwLayerCells *self, const SwOutlineRow *row, const GdkEventButton *event)
{
  GtkTreeViewColumn *column = NULL;

  gtk_tree_view_get_path_at_pos (self->view, (int)event->x, (int)event->y, NULL, &column, NULL,
                                 NULL);
  if (column != self->eye && column != self->lock)
    return FALSE;

  SwLayerMark mark
      = column == self->lock ? SW_MARK_LOCKED : choose_eye_mark (self, row, event->state);
  g_autoptr (GArray) ids = list_layers (self, row);

  if (event->type == GDK_BUTTON_PRESS)
    sw_stage_editor_set_mark (self->editor, (SwSectionId *)ids->data, ids->len, mark,
                              !all_have_mark (self, row, mark));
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
      || sw_layer_cells_get_row (model, &iter)->n_layers == 0)
    return FALSE;

  g_autofree char *markup = make_markup (sw_stage_editor_get_stage (self->editor),
                                         sw_layer_cells_get_row (model, &iter), TRUE);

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
  gtk_tree_view_column_pack_start (column, cell, fill == fill_text);
  /* Or every row would get the widths of the first. */
  gtk_cell_area_cell_set (gtk_cell_layout_get_area (GTK_CELL_LAYOUT (column)), cell, "align", FALSE,
                          "fixed-size", FALSE, NULL);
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

  add_cell (column, gtk_cell_renderer_pixbuf_new (), fill_arrow, self);
  gtk_cell_renderer_set_fixed_size (
      add_cell (column, gtk_cell_renderer_pixbuf_new (), fill_picture, self), THUMBNAIL_WIDTH + 4,
      ROW_HEIGHT);
  g_object_set (add_cell (column, gtk_cell_renderer_text_new (), fill_text, self), "ellipsize",
                PANGO_ELLIPSIZE_END, "ypad", 0, "height", ROW_HEIGHT, NULL);
  add_cell (column, gtk_cell_renderer_pixbuf_new (), fill_problem, self);
  g_object_set (add_cell (column, gtk_cell_renderer_text_new (), fill_count, self), "ypad", 0,
                NULL);
  gtk_tree_view_append_column (view, column);
  self->lock = add_mark_column (self, view, _("Lock"));
  self->eye = add_mark_column (self, view, _("Hide"));
  gtk_widget_set_has_tooltip (GTK_WIDGET (view), TRUE);
  g_signal_connect (view, "query-tooltip", G_CALLBACK (tooltip_cb), self);

  sw_signal_follow (problems, "changed", gtk_widget_queue_draw, view);
  sw_signal_follow (editor, "view-changed", gtk_widget_queue_draw, view);
  return self;
}
