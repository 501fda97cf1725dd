#include "widgets/common/problem-rows.h"

#include <glib/gi18n.h>

#include "widgets/common/controls.h"

#define PLACE_WIDTH 130
#define ICON_SIZE 16

typedef struct
{
  int index;        /* the problem's; for a heading, its first one's */
  int first, count; /* the problems of its kind */
  gboolean is_heading;
} Row;

struct _SwProblemRows
{
  GtkTreeView parent_instance;

  SwDocument *document;
  GtkListStore *store; /* each row holds its own number */
  GPtrArray *problems;
  GPtrArray *shown; /* borrowed from those */
  GArray *rows;
  GHashTable *open_ids[SW_N_SEVERITIES];
  cairo_surface_t *icons[SW_N_SEVERITIES];
  gboolean is_taking_focus;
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

static const Row *
get_row (SwProblemRows *self, GtkTreeIter *iter)
{
  guint number;

  gtk_tree_model_get (GTK_TREE_MODEL (self->store), iter, 0, &number, -1);
  return number < self->rows->len ? &g_array_index (self->rows, Row, number) : NULL;
}

static const Row *
get_selected_row (SwProblemRows *self)
{
  GtkTreeSelection *selection = gtk_tree_view_get_selection (GTK_TREE_VIEW (self));
  GtkTreeIter iter;

  return selection && gtk_tree_selection_get_selected (selection, NULL, &iter)
             ? get_row (self, &iter)
             : NULL;
}

int
sw_problem_rows_get_selected (SwProblemRows *self)
{
  const Row *row = get_selected_row (self);

  return row && !row->is_heading ? row->index : -1;
}

int
sw_problem_rows_get_selected_kind (SwProblemRows *self, int *first)
{
  const Row *row = get_selected_row (self);

  *first = row ? row->first : -1;
  return row ? row->count : 0;
}

static gboolean
is_open (SwProblemRows *self, const SwProblem *problem)
{
  return g_hash_table_contains (self->open_ids[problem->severity], problem->id);
}

static void
list_rows (SwProblemRows *self)
{
  gpointer *shown = self->shown->pdata;
  int n_stored = gtk_tree_model_iter_n_children (GTK_TREE_MODEL (self->store), NULL);
  GtkTreeIter iter;

  g_array_set_size (self->rows, 0);
  for (int first = 0, count; first < sw_problem_rows_count (self); first += count)
    {
      for (count = 1; first + count < sw_problem_rows_count (self)
                      && sw_problem_is_same_kind (shown[first], shown[first + count]);)
        count++;
      g_array_append_vals (self->rows, &(Row){ first, first, count, count > 1 }, 1);
      for (int i = 0; count > 1 && i < count && is_open (self, shown[first]); i++)
        g_array_append_vals (self->rows, &(Row){ first + i, first, count }, 1);
    }

  for (; n_stored < (int)self->rows->len; n_stored++)
    gtk_list_store_insert_with_values (self->store, NULL, -1, 0, n_stored, -1);
  while (n_stored > (int)self->rows->len
         && gtk_tree_model_iter_nth_child (GTK_TREE_MODEL (self->store), &iter, NULL, --n_stored))
    gtk_list_store_remove (self->store, &iter);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static void
select_row (SwProblemRows *self, int index, gboolean is_heading)
{
  for (guint i = 0; i < self->rows->len; i++)
    {
      const Row *row = &g_array_index (self->rows, Row, i);

      if (row->index != index || row->is_heading != is_heading)
        continue;

      g_autoptr (GtkTreePath) path = gtk_tree_path_new_from_indices ((int)i, -1);
      if (row != get_selected_row (self))
        gtk_tree_view_set_cursor (GTK_TREE_VIEW (self), path, NULL, FALSE);
      return;
    }
  gtk_tree_selection_unselect_all (gtk_tree_view_get_selection (GTK_TREE_VIEW (self)));
}

void
sw_problem_rows_select (SwProblemRows *self, int index)
{
  const SwProblem *problem = sw_problem_rows_get (self, index);

  if (problem && g_hash_table_add (self->open_ids[problem->severity], (gpointer)problem->id))
    list_rows (self);
  select_row (self, index, FALSE);
}

/* The heading is selected first, so that no row of the group is when it goes. */
static void
set_open (SwProblemRows *self, int first, gboolean opens)
{
  const SwProblem *problem = sw_problem_rows_get (self, first);

  select_row (self, first, TRUE);
  if (opens)
    g_hash_table_add (self->open_ids[problem->severity], (gpointer)problem->id);
  else
    g_hash_table_remove (self->open_ids[problem->severity], problem->id);
  list_rows (self);
}

static void
toggle (SwProblemRows *self, const Row *row)
{
  if (row && row->is_heading)
    set_open (self, row->first, !is_open (self, sw_problem_rows_get (self, row->first)));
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
  const Row *row = get_selected_row (self);
  const SwProblem *selected = row ? sw_problem_rows_get (self, row->index) : NULL;
  gboolean is_heading = row && row->is_heading;
  int found = -1;

  self->problems = g_ptr_array_ref (problems);
  g_ptr_array_unref (self->shown);
  self->shown = sw_problems_group (problems, least);
  for (int i = 0; selected && found < 0 && i < sw_problem_rows_count (self); i++)
    if ((is_heading ? sw_problem_is_same_kind : is_same) (selected, self->shown->pdata[i]))
      found = i;

  list_rows (self);
  if (is_heading)
    select_row (self, found, TRUE);
  else
    sw_problem_rows_select (self, found);
}

static GdkRGBA
get_colour (SwProblemRows *self, SwSeverity severity)
{
  g_autofree char *name = g_strconcat ("problem_", sw_severity_get_id (severity), NULL);
  GdkRGBA colour = { 0.5, 0.5, 0.5, 1 };

  gtk_style_context_lookup_color (gtk_widget_get_style_context (GTK_WIDGET (self)), name, &colour);
  return colour;
}

/* A cell would draw a symbolic icon in the colour of the text. */
static cairo_surface_t *
get_icon (SwProblemRows *self, SwSeverity severity)
{
  static const char *const names[SW_N_SEVERITIES] = {
    [SW_SEVERITY_NOTE] = "dialog-information-symbolic",
    [SW_SEVERITY_WARNING] = "dialog-warning-symbolic",
    [SW_SEVERITY_ERROR] = "dialog-error-symbolic",
  };

  if (self->icons[severity])
    return self->icons[severity];

  int scale = gtk_widget_get_scale_factor (GTK_WIDGET (self));
  GdkRGBA colour = get_colour (self, severity);
  g_autoptr (GtkIconInfo) info = gtk_icon_theme_lookup_icon_for_scale (
      gtk_icon_theme_get_default (), names[severity], ICON_SIZE, scale, GTK_ICON_LOOKUP_FORCE_SIZE);
  g_autoptr (GdkPixbuf) picture
      = info ? gtk_icon_info_load_symbolic (info, &colour, &colour, &colour, &colour, NULL, NULL)
             : NULL;

  if (picture)
    self->icons[severity] = gdk_cairo_surface_create_from_pixbuf (picture, scale, NULL);
  return self->icons[severity];
}

static void
forget_icons (SwProblemRows *self)
{
  for (SwSeverity severity = 0; severity < SW_N_SEVERITIES; severity++)
    g_clear_pointer (&self->icons[severity], cairo_surface_destroy);
}

/* Tints the cell, and returns its row's problem. */
static const SwProblem *
prepare_cell (SwProblemRows *self, GtkCellRenderer *cell, const Row *row)
{
  const SwProblem *problem = row ? sw_problem_rows_get (self, row->index) : NULL;
  gboolean is_grave = problem && problem->severity > SW_SEVERITY_NOTE;
  GdkRGBA tint = is_grave ? get_colour (self, problem->severity) : (GdkRGBA){ 0 };

  tint.alpha *= row && row->count > 1 && !row->is_heading ? 0.04 : 0.12;
  g_object_set (cell, "cell-background-rgba", &tint, NULL);
  return problem;
}

static void
fill_arrow (GtkTreeViewColumn *column, GtkCellRenderer *cell, GtkTreeModel *model,
            GtkTreeIter *iter, gpointer self)
{
  const Row *row = get_row (self, iter);
  const SwProblem *problem = prepare_cell (self, cell, row);

  g_object_set (cell, "icon-name",
                !problem || !row->is_heading ? NULL
                : is_open (self, problem)    ? "pan-down-symbolic"
                                             : "pan-end-symbolic",
                NULL);
}

static void
fill_icon (GtkTreeViewColumn *column, GtkCellRenderer *cell, GtkTreeModel *model, GtkTreeIter *iter,
           gpointer self)
{
  const Row *row = get_row (self, iter);
  const SwProblem *problem = prepare_cell (self, cell, row);

  g_object_set (cell, "surface",
                problem && (row->is_heading || row->count == 1) ? get_icon (self, problem->severity)
                                                                : NULL,
                NULL);
}

static void
fill_message (GtkTreeViewColumn *column, GtkCellRenderer *cell, GtkTreeModel *model,
              GtkTreeIter *iter, gpointer self)
{
  const Row *row = get_row (self, iter);
  const SwProblem *problem = prepare_cell (self, cell, row);
  g_autofree char *markup
      = !problem ? NULL
        : row->is_heading
            ? g_markup_printf_escaped ("<b>%d ×</b>  %s", row->count, problem->message)
            : g_markup_escape_text (problem->message, -1);

  g_object_set (cell, "markup", markup, NULL);
}

static void
fill_place (GtkTreeViewColumn *column, GtkCellRenderer *cell, GtkTreeModel *model,
            GtkTreeIter *iter, gpointer data)
{
  SwProblemRows *self = data;
  const Row *row = get_row (self, iter);
  const SwProblem *problem = prepare_cell (self, cell, row);
  const SwText *text = sw_document_get_text (self->document);
  const SwSection *section
      = problem && !row->is_heading ? sw_text_lookup (text, problem->section) : NULL;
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
  SwProblemRows *self = SW_PROBLEM_ROWS (widget);

  GTK_WIDGET_CLASS (sw_problem_rows_parent_class)->size_allocate (widget, allocation);
  if (!is_resized || !get_selected_row (self))
    return;

  g_autoptr (GtkTreePath) path = gtk_tree_path_new_from_indices (
      (int)(get_selected_row (self) - (const Row *)self->rows->data), -1);
  gtk_tree_view_scroll_to_cell (GTK_TREE_VIEW (widget), path, NULL, TRUE, 0.5f, 0);
}

/* A tree view selects its first row when it gets the focus, and that would go to the problem. */
static void
sw_problem_rows_grab_focus (GtkWidget *widget)
{
  SW_PROBLEM_ROWS (widget)->is_taking_focus = TRUE;
  GTK_WIDGET_CLASS (sw_problem_rows_parent_class)->grab_focus (widget);
  SW_PROBLEM_ROWS (widget)->is_taking_focus = FALSE;
}

static gboolean
may_select (GtkTreeSelection *selection, GtkTreeModel *model, GtkTreePath *path,
            gboolean is_selected, gpointer self)
{
  return !SW_PROBLEM_ROWS (self)->is_taking_focus;
}

static gboolean
sw_problem_rows_button_press (GtkWidget *widget, GdkEventButton *event)
{
  SwProblemRows *self = SW_PROBLEM_ROWS (widget);
  g_autoptr (GtkTreePath) path = NULL;
  GtkTreeIter iter;

  if (event->type == GDK_BUTTON_PRESS && event->button == GDK_BUTTON_PRIMARY
      && gtk_tree_view_get_path_at_pos (GTK_TREE_VIEW (self), (int)event->x, (int)event->y, &path,
                                        NULL, NULL, NULL)
      && gtk_tree_model_get_iter (GTK_TREE_MODEL (self->store), &iter, path))
    toggle (self, get_row (self, &iter));
  return GTK_WIDGET_CLASS (sw_problem_rows_parent_class)->button_press_event (widget, event);
}

static gboolean
sw_problem_rows_key_press (GtkWidget *widget, GdkEventKey *event)
{
  SwProblemRows *self = SW_PROBLEM_ROWS (widget);
  const Row *row = get_selected_row (self);

  if (!row || row->count == 1 || (event->keyval != GDK_KEY_Left && event->keyval != GDK_KEY_Right))
    return GTK_WIDGET_CLASS (sw_problem_rows_parent_class)->key_press_event (widget, event);
  if (row->is_heading || event->keyval == GDK_KEY_Left)
    set_open (self, row->first, event->keyval == GDK_KEY_Right);
  return GDK_EVENT_STOP;
}

static void
sw_problem_rows_row_activated (GtkTreeView *view, GtkTreePath *path, GtkTreeViewColumn *column)
{
  toggle (SW_PROBLEM_ROWS (view), get_selected_row (SW_PROBLEM_ROWS (view)));
}

static void
sw_problem_rows_finalize (GObject *object)
{
  SwProblemRows *self = SW_PROBLEM_ROWS (object);

  g_object_unref (self->document);
  g_object_unref (self->store);
  g_ptr_array_unref (self->shown);
  g_ptr_array_unref (self->problems);
  g_array_unref (self->rows);
  for (SwSeverity severity = 0; severity < SW_N_SEVERITIES; severity++)
    g_hash_table_unref (self->open_ids[severity]);
  forget_icons (self);
  G_OBJECT_CLASS (sw_problem_rows_parent_class)->finalize (object);
}

static void
sw_problem_rows_class_init (SwProblemRowsClass *class)
{
  G_OBJECT_CLASS (class)->finalize = sw_problem_rows_finalize;
  GTK_WIDGET_CLASS (class)->size_allocate = sw_problem_rows_size_allocate;
  GTK_WIDGET_CLASS (class)->grab_focus = sw_problem_rows_grab_focus;
  GTK_WIDGET_CLASS (class)->button_press_event = sw_problem_rows_button_press;
  GTK_WIDGET_CLASS (class)->key_press_event = sw_problem_rows_key_press;
  GTK_TREE_VIEW_CLASS (class)->row_activated = sw_problem_rows_row_activated;
}

static void
sw_problem_rows_init (SwProblemRows *self)
{
  self->store = gtk_list_store_new (1, G_TYPE_UINT);
  self->problems = sw_problems_new ();
  self->shown = g_ptr_array_new ();
  self->rows = g_array_new (FALSE, FALSE, sizeof (Row));
  for (SwSeverity severity = 0; severity < SW_N_SEVERITIES; severity++)
    self->open_ids[severity] = g_hash_table_new (g_str_hash, g_str_equal);
  gtk_tree_selection_set_select_function (gtk_tree_view_get_selection (GTK_TREE_VIEW (self)),
                                          may_select, self, NULL);
  g_signal_connect (self, "notify::scale-factor", G_CALLBACK (forget_icons), NULL);

  add_cell (self, gtk_cell_renderer_pixbuf_new (), 22, fill_arrow);
  add_cell (self, gtk_cell_renderer_pixbuf_new (), 22, fill_icon);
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
