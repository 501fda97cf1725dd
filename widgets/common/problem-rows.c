#include "widgets/common/problem-rows.h"

#include <glib/gi18n.h>

#include "widgets/common/controls.h"

#define PLACE_WIDTH 170

struct _SwProblemRows
{
  GtkTreeView parent_instance;

  SwDocument *document;
  GtkListStore *store; /* each row holds its own number */
  GPtrArray *problems;
  GPtrArray *shown; /* borrowed from those */
};

G_DEFINE_FINAL_TYPE (SwProblemRows, sw_problem_rows, GTK_TYPE_TREE_VIEW)

int
sw_problem_rows_count (SwProblemRows *self)
{
  return (int)self->shown->len;
}

const SwProblem *
sw_problem_rows_get (SwProblemRows *self, int index)
{
  return index >= 0 && index < sw_problem_rows_count (self) ? self->shown->pdata[index] : NULL;
}

static int
get_index (GtkTreeModel *model, GtkTreeIter *iter)
{
  int index;

  gtk_tree_model_get (model, iter, 0, &index, -1);
  return index;
}

int
sw_problem_rows_get_selected (SwProblemRows *self)
{
  GtkTreeSelection *selection = gtk_tree_view_get_selection (GTK_TREE_VIEW (self));
  GtkTreeModel *model;
  GtkTreeIter iter;

  return selection && gtk_tree_selection_get_selected (selection, &model, &iter)
             ? get_index (model, &iter)
             : -1;
}

void
sw_problem_rows_select (SwProblemRows *self, int index)
{
  if (index == sw_problem_rows_get_selected (self))
    return;
  if (index < 0)
    {
      gtk_tree_selection_unselect_all (gtk_tree_view_get_selection (GTK_TREE_VIEW (self)));
      return;
    }

  g_autoptr (GtkTreePath) path = gtk_tree_path_new_from_indices (index, -1);
  gtk_tree_view_set_cursor (GTK_TREE_VIEW (self), path, NULL, FALSE);
}

static gboolean
is_same (const SwProblem *a, const SwProblem *b)
{
  return a && b && g_str_equal (a->id, b->id) && a->section == b->section
         && g_strcmp0 (a->key, b->key) == 0 && a->hole == b->hole
         && (a->key || a->source == b->source);
}

void
sw_problem_rows_fill (SwProblemRows *self, GPtrArray *problems, SwSeverity least)
{
  g_autoptr (GPtrArray) earlier = self->problems;
  const SwProblem *selected = sw_problem_rows_get (self, sw_problem_rows_get_selected (self));
  int n_rows = sw_problem_rows_count (self), found = -1;
  GtkTreeIter iter;

  self->problems = g_ptr_array_ref (problems);
  g_ptr_array_set_size (self->shown, 0);
  for (SwSeverity severity = SW_SEVERITY_ERROR; severity >= least; severity--)
    for (guint i = 0; i < problems->len; i++)
      if (((const SwProblem *)problems->pdata[i])->severity == severity)
        {
          if (found < 0 && is_same (selected, problems->pdata[i]))
            found = sw_problem_rows_count (self);
          g_ptr_array_add (self->shown, problems->pdata[i]);
        }

  for (; n_rows < sw_problem_rows_count (self); n_rows++)
    gtk_list_store_insert_with_values (self->store, NULL, -1, 0, n_rows, -1);
  while (n_rows > sw_problem_rows_count (self)
         && gtk_tree_model_iter_nth_child (GTK_TREE_MODEL (self->store), &iter, NULL, --n_rows))
    gtk_list_store_remove (self->store, &iter);
  sw_problem_rows_select (self, found);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static void
fill_icon (GtkTreeViewColumn *column, GtkCellRenderer *cell, GtkTreeModel *model, GtkTreeIter *iter,
           gpointer self)
{
  static const char *const icons[SW_N_SEVERITIES] = {
    [SW_SEVERITY_NOTE] = "dialog-information-symbolic",
    [SW_SEVERITY_WARNING] = "dialog-warning-symbolic",
    [SW_SEVERITY_ERROR] = "dialog-error-symbolic",
  };
  const SwProblem *problem = sw_problem_rows_get (self, get_index (model, iter));

  g_object_set (cell, "icon-name", problem ? icons[problem->severity] : NULL, NULL);
}

static void
fill_message (GtkTreeViewColumn *column, GtkCellRenderer *cell, GtkTreeModel *model,
              GtkTreeIter *iter, gpointer self)
{
  const SwProblem *problem = sw_problem_rows_get (self, get_index (model, iter));

  g_object_set (cell, "text", problem ? problem->message : NULL, NULL);
}

static void
fill_place (GtkTreeViewColumn *column, GtkCellRenderer *cell, GtkTreeModel *model,
            GtkTreeIter *iter, gpointer data)
{
  SwProblemRows *self = data;
  const SwProblem *problem = sw_problem_rows_get (self, get_index (model, iter));
  const SwText *text = sw_document_get_text (self->document);
  const SwSection *section = problem ? sw_text_lookup (text, problem->section) : NULL;
  g_autofree char *title = section ? sw_text_decode (text, section->title) : NULL;
  g_autofree char *markup = section ? g_markup_printf_escaped ("<span alpha='60%%'>%s:%u</span>",
                                                               title, problem->line + 1)
                                    : NULL;

  g_object_set (cell, "markup", markup, NULL);
}

static GtkCellRenderer *
add_cell (SwProblemRows *self, GtkCellRenderer *cell, int width, GtkTreeCellDataFunc fill)
{
  GtkTreeViewColumn *column
      = g_object_new (GTK_TYPE_TREE_VIEW_COLUMN, "sizing", GTK_TREE_VIEW_COLUMN_FIXED,
                      "fixed-width", MAX (width, 1), "expand", width == 0, NULL);

  gtk_tree_view_column_pack_start (column, cell, TRUE);
  gtk_tree_view_column_set_cell_data_func (column, cell, fill, self, NULL);
  gtk_tree_view_append_column (GTK_TREE_VIEW (self), column);
  return cell;
}

/* A row that was chosen while the tab was hidden had no room to be scrolled to. */
static void
sw_problem_rows_size_allocate (GtkWidget *widget, GtkAllocation *allocation)
{
  gboolean is_resized = allocation->height != gtk_widget_get_allocated_height (widget);
  int selected = sw_problem_rows_get_selected (SW_PROBLEM_ROWS (widget));

  GTK_WIDGET_CLASS (sw_problem_rows_parent_class)->size_allocate (widget, allocation);
  if (!is_resized || selected < 0)
    return;

  g_autoptr (GtkTreePath) path = gtk_tree_path_new_from_indices (selected, -1);
  gtk_tree_view_scroll_to_cell (GTK_TREE_VIEW (widget), path, NULL, TRUE, 0.5f, 0);
}

static void
sw_problem_rows_finalize (GObject *object)
{
  SwProblemRows *self = SW_PROBLEM_ROWS (object);

  g_object_unref (self->document);
  g_object_unref (self->store);
  g_ptr_array_unref (self->shown);
  g_ptr_array_unref (self->problems);
  G_OBJECT_CLASS (sw_problem_rows_parent_class)->finalize (object);
}

static void
sw_problem_rows_class_init (SwProblemRowsClass *class)
{
  G_OBJECT_CLASS (class)->finalize = sw_problem_rows_finalize;
  GTK_WIDGET_CLASS (class)->size_allocate = sw_problem_rows_size_allocate;
}

static void
sw_problem_rows_init (SwProblemRows *self)
{
  self->store = gtk_list_store_new (1, G_TYPE_INT);
  self->problems = sw_problems_new ();
  self->shown = g_ptr_array_new ();

  add_cell (self, gtk_cell_renderer_pixbuf_new (), 32, fill_icon);
  g_object_set (add_cell (self, gtk_cell_renderer_text_new (), 0, fill_message), "ellipsize",
                PANGO_ELLIPSIZE_END, "single-paragraph-mode", TRUE, "ypad", 3, NULL);
  g_object_set (add_cell (self, gtk_cell_renderer_text_new (), PLACE_WIDTH, fill_place),
                "ellipsize", PANGO_ELLIPSIZE_MIDDLE, "xalign", 1.0f, "xpad", 10, NULL);
  g_object_set (self, "model", self->store, "headers-visible", FALSE, "fixed-height-mode", TRUE,
                "enable-search", FALSE, "visible", TRUE, NULL);
  atk_object_set_name (gtk_widget_get_accessible (GTK_WIDGET (self)), _("Problem list"));
}

SwProblemRows *
sw_problem_rows_new (SwDocument *document)
{
  SwProblemRows *self = g_object_new (SW_TYPE_PROBLEM_ROWS, NULL);

  self->document = g_object_ref (document);
  return self;
}
