#include "widgets/common/fix-preview.h"

#include <glib/gi18n.h>

#include "model/signals.h"
#include "model/text/changes.h"
#include "widgets/common/controls.h"
#include "widgets/common/popover.h"

#define MAX_LINES 8
#define MAX_CHARACTERS 56

#define SW_TYPE_FIX_PREVIEW (sw_fix_preview_get_type ())
G_DECLARE_FINAL_TYPE (SwFixPreview, sw_fix_preview, SW, FIX_PREVIEW, GtkBox)

struct _SwFixPreview
{
  GtkBox parent_instance;

  SwDocument *document; /* for as long as the preview's transaction is open */
};

G_DEFINE_FINAL_TYPE (SwFixPreview, sw_fix_preview, GTK_TYPE_BOX)

static void
sw_fix_preview_class_init (SwFixPreviewClass *class)
{
}

static void
sw_fix_preview_init (SwFixPreview *self)
{
}

static void
finish (GtkWidget *preview, gboolean keeps)
{
  g_autoptr (SwDocument) document = g_steal_pointer (&SW_FIX_PREVIEW (preview)->document);

  if (document)
    sw_document_finish (document, keeps);
}

static void
apply_cb (GtkWidget *preview)
{
  finish (preview, TRUE);
  sw_popover_close (preview);
}

static void
cancel_cb (GtkWidget *preview)
{
  finish (preview, FALSE);
}

/* Before the window offers to save what is only a preview. */
static gboolean
delete_cb (GtkWidget *preview)
{
  sw_popover_close (preview);
  return GDK_EVENT_PROPAGATE;
}

/* The window passes over all keys during a transaction, so the usual ones are worked here. */
static gboolean
key_cb (GtkWidget *preview, GdkEventKey *event)
{
  GtkWidget *focus = gtk_window_get_focus (GTK_WINDOW (gtk_widget_get_toplevel (preview)));

  switch (event->keyval)
    {
    case GDK_KEY_Return:
    case GDK_KEY_KP_Enter:
    case GDK_KEY_space:
      if (GTK_IS_BUTTON (focus) && gtk_widget_is_ancestor (focus, preview))
        gtk_button_clicked (GTK_BUTTON (focus));
      break;
    case GDK_KEY_Tab:
    case GDK_KEY_ISO_Left_Tab:
    case GDK_KEY_Left:
    case GDK_KEY_Right:
      if (!gtk_widget_child_focus (preview, GTK_DIR_TAB_FORWARD))
        gtk_widget_child_focus (preview, GTK_DIR_TAB_BACKWARD);
      break;
    default:
      if (!event->is_modifier)
        sw_popover_close (preview);
    }
  return GDK_EVENT_STOP;
}

static GtkWidget *
make_line (const SwText *text, guint number, gboolean is_added)
{
  g_autofree char *content = sw_text_decode (text, sw_text_get_line (text, number)->bytes);
  g_autofree char *shown = g_strdup_printf ("%4u %s %s", number + 1, is_added ? "+" : "−",
                                            g_strdelimit (content, "\t\r", ' '));
  GtkWidget *label = sw_label_new (shown, is_added ? "added" : "removed");

  g_object_set (label, "max-width-chars", MAX_CHARACTERS, "width-chars",
                (int)MIN (g_utf8_strlen (shown, -1), MAX_CHARACTERS), NULL);
  return label;
}

/* An edit shares the lines that it leaves alone. */
static gboolean
is_kept (const SwText *text, guint number, const SwText *other)
{
  const SwSection *own = sw_text_get_section (text, sw_text_get_section_index_at (text, number));
  const SwSection *section = sw_text_lookup (other, own->id);
  const SwLine *line = sw_text_get_line (text, number);

  for (guint i = 0; section && i < section->n_lines; i++)
    if (section->lines[i] == line)
      return TRUE;
  return FALSE;
}

static GtkWidget *
make_changes (const SwText *before, const SwText *after)
{
  GtkWidget *box = sw_box_new (GTK_ORIENTATION_VERTICAL, 0, "changes");
  g_autoptr (GArray) changes = sw_text_list_changes (before, after);
  guint count = 0;

  for (guint i = 0, n_removed = 0, n_added = 0; i < changes->len; i++)
    {
      SwLineChange change = g_array_index (changes, SwLineChange, i);
      guint was_first = change.first + n_removed - n_added;

      for (guint line = was_first; line < was_first + change.n_removed; line++)
        if (!is_kept (before, line, after) && count++ < MAX_LINES)
          gtk_container_add (GTK_CONTAINER (box), make_line (before, line, FALSE));
      for (guint line = change.first; line < change.first + change.n_added; line++)
        if (!is_kept (after, line, before) && count++ < MAX_LINES)
          gtk_container_add (GTK_CONTAINER (box), make_line (after, line, TRUE));
      n_removed += change.n_removed;
      n_added += change.n_added;
    }
  if (count > MAX_LINES)
    {
      guint rest = count - MAX_LINES;
      g_autofree char *more
          = g_strdup_printf (ngettext ("and %u more line", "and %u more lines", rest), rest);

      gtk_container_add (GTK_CONTAINER (box), sw_label_new (more, "caption"));
    }
  return box;
}

static GtkWidget *
add_button (GtkWidget *box, GtkWidget *preview, const char *label, void (*run) (GtkWidget *))
{
  GtkWidget *button = g_object_new (GTK_TYPE_BUTTON, "label", label, "visible", TRUE, NULL);

  sw_widget_describe (button, label, NULL);
  g_signal_connect_swapped (button, "clicked", G_CALLBACK (run), preview);
  gtk_box_pack_end (GTK_BOX (box), button, FALSE, FALSE, 0);
  return button;
}

void
sw_fix_preview_pop (GtkWidget *relative_to, SwDocument *document, GPtrArray *problems,
                    gboolean only_safe)
{
  if (sw_document_is_in_transaction (document))
    return;

  g_autoptr (GPtrArray) kept = g_ptr_array_ref (problems);
  g_autoptr (SwText) before = sw_text_ref (sw_document_get_text (document));
  const char *title = only_safe || problems->len > 1
                          ? _("Fix Problems")
                          : ((const SwProblem *)problems->pdata[0])->fix.label;

  sw_document_begin (document, title);
  if (only_safe)
    sw_problems_apply_certain_fixes (kept, document);
  else
    sw_problems_apply_fixes (kept, document);
  sw_document_preview (document);

  GtkWidget *box = g_object_new (SW_TYPE_FIX_PREVIEW, "orientation", GTK_ORIENTATION_VERTICAL,
                                 "spacing", 8, "visible", TRUE, NULL);
  GtkWidget *buttons = sw_box_new (GTK_ORIENTATION_HORIZONTAL, 6, NULL);
  GtkWidget *apply = add_button (buttons, box, _("Apply"), apply_cb);

  sw_widget_set_class (box, "fix-preview", TRUE);
  add_button (buttons, box, _("Cancel"), sw_popover_close);
  sw_widget_set_class (apply, GTK_STYLE_CLASS_SUGGESTED_ACTION, TRUE);
  gtk_container_add (GTK_CONTAINER (box), sw_label_new (title, "heading"));
  gtk_container_add (GTK_CONTAINER (box), make_changes (before, sw_document_get_text (document)));
  gtk_container_add (GTK_CONTAINER (box), buttons);

  GtkWidget *popover = sw_popover_show (relative_to, box);
  SW_FIX_PREVIEW (box)->document = g_object_ref (document);
  sw_signal_follow (popover, "closed", cancel_cb, box);
  sw_signal_follow (popover, "hide", cancel_cb, box);
  sw_signal_follow (popover, "key-press-event", key_cb, box);
  sw_signal_follow (gtk_widget_get_toplevel (relative_to), "delete-event", delete_cb, box);
  sw_signal_follow (gtk_widget_get_toplevel (relative_to), "hide", cancel_cb, box);
  g_signal_connect (box, "unmap", G_CALLBACK (cancel_cb), NULL);
  gtk_widget_grab_focus (apply);
}
