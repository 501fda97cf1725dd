#include "widgets/common/source-buffer.h"

#include <glib/gi18n.h>

#include "model/signals.h"
#include "model/text/changes.h"
#include "model/text/end-mark.h"
#include "model/text/glyphs.h"

/* A place that stays the same when the file is read in another encoding. */
typedef struct
{
  guint line;
  gsize byte;
} Place;

struct _SwSourceBuffer
{
  GtkSourceBuffer parent_instance;

  SwDocument *document;
  SwText *shown; /* as of the last user action or catching up */
  gboolean is_awake;
  gboolean is_catching_up;
  guint idle;

  gboolean is_typing; /* the user action has opened its transaction */
  SwSeam seam;
  GError *refusal;

  /* The last user action: the text that it began with, what it replaced, and what was refused. */
  SwText *before;
  Place replaced[2];
  char *refused;

  GArray *taken; /* the spellings of what was last cut, copied or moved, or NULL */
  SwEncoding taken_encoding;

  /* The file may read typed bytes otherwise than they were meant, as when one joins a damaged
   * neighbour. The lines between these many at the top and the bottom are looked at again. */
  guint n_sure_above, n_sure_below;
};

G_DEFINE_FINAL_TYPE (SwSourceBuffer, sw_source_buffer, GTK_SOURCE_TYPE_BUFFER)

static guint refused_signal, caught_up_signal;

SwCaret
sw_caret_from_iter (const GtkTextIter *iter)
{
  return (SwCaret){ gtk_text_iter_get_line (iter), gtk_text_iter_get_line_offset (iter) };
}

/* Touches only the characters that differ, so that the caret and the view stay where they are.
 * Returns the offset of their end, or -1 if there are none. */
static int
show_change (SwSourceBuffer *self, SwLineChange change)
{
  GtkTextBuffer *buffer = GTK_TEXT_BUFFER (self);
  GtkTextIter start, end;

  gtk_text_buffer_get_iter_at_line (buffer, &start, (int)change.first);
  gtk_text_buffer_get_iter_at_line (buffer, &end, (int)(change.first + change.n_removed));

  g_autofree char *old = gtk_text_iter_get_slice (&start, &end);
  g_autofree char *new = sw_glyphs_show (self->shown, change.first, change.n_added);
  const char *old_start = old, *old_end = old + strlen (old);
  const char *new_start = new, *new_end = new + strlen (new);
  int n_before = 0, n_after = 0;

  if (g_str_equal (old, new))
    return -1;
  for (; g_utf8_get_char (old_start) == g_utf8_get_char (new_start); n_before++)
    {
      old_start = g_utf8_next_char (old_start);
      new_start = g_utf8_next_char (new_start);
    }
  for (; old_end > old_start && new_end > new_start
         && g_utf8_get_char (g_utf8_prev_char (old_end))
                == g_utf8_get_char (g_utf8_prev_char (new_end));
       n_after++)
    {
      old_end = g_utf8_prev_char (old_end);
      new_end = g_utf8_prev_char (new_end);
    }

  gtk_text_iter_forward_chars (&start, n_before);
  gtk_text_iter_backward_chars (&end, n_after);
  gtk_text_buffer_delete (buffer, &start, &end);
  gtk_text_buffer_insert (buffer, &start, new_start, (int)(new_end - new_start));
  return gtk_text_iter_get_offset (&start);
}

static void
check_typed_lines (SwSourceBuffer *self)
{
  guint n_lines = sw_text_count_lines (self->shown);

  if (self->n_sure_above < n_lines)
    {
      guint count = n_lines - self->n_sure_above - self->n_sure_below;

      show_change (self, (SwLineChange){ self->n_sure_above, count, count });
    }
  self->n_sure_above = self->n_sure_below = G_MAXUINT;
}

static void
catch_up (SwSourceBuffer *self)
{
  if (!self->is_awake || self->is_typing || self->idle)
    return;

  self->is_catching_up = TRUE;
  check_typed_lines (self);

  g_autoptr (SwText) before = self->shown;
  self->shown = sw_text_ref (sw_document_get_text (self->document));

  g_autoptr (GArray) changes = sw_text_list_changes (before, self->shown);
  int offset = -1;
  for (guint i = 0; i < changes->len; i++)
    {
      int end = show_change (self, g_array_index (changes, SwLineChange, i));

      offset = offset < 0 ? end : offset;
    }
  self->is_catching_up = FALSE;

  GtkTextIter iter;
  gtk_text_buffer_get_iter_at_offset (GTK_TEXT_BUFFER (self), &iter, offset);
  if (offset >= 0)
    g_signal_emit (self, caught_up_signal, 0, &iter);
}

/* Whoever made the edit may still hold iterators, so the buffer is left alone until here. */
static gboolean
after_typing_cb (gpointer data)
{
  SwSourceBuffer *self = data;
  g_autoptr (GError) refusal = g_steal_pointer (&self->refusal);

  self->idle = 0;
  catch_up (self);
  if (refusal)
    g_signal_emit (self, refused_signal, 0, refusal);
  return G_SOURCE_REMOVE;
}

const SwText *
sw_source_buffer_get_text (SwSourceBuffer *self)
{
  return !self->is_catching_up && self->shown == sw_document_get_text (self->document) ? self->shown
                                                                                       : NULL;
}

static Place
get_place (const SwText *text, SwCaret caret)
{
  return (Place){
    caret.line,
    sw_glyphs_take (text, sw_text_get_line (text, caret.line)->bytes, caret.column).length
  };
}

static gboolean
send_edit (SwSourceBuffer *self, const GtkTextIter *start, const GtkTextIter *end, const char *utf8)
{
  SwCaret from = sw_caret_from_iter (start);
  SwCaret to = sw_caret_from_iter (end);
  guint n_lines = gtk_text_buffer_get_line_count (GTK_TEXT_BUFFER (self));

  if (self->refusal || !(self->is_typing || sw_source_buffer_get_text (self)))
    return FALSE;
  if (!self->is_typing)
    {
      g_autofree char *merge_key = g_strdup_printf ("typing %u", from.line);

      sw_document_begin_merging (self->document, _("Typing"), merge_key);
      self->is_typing = TRUE;
      self->seam = (SwSeam){ 0 };
      g_clear_pointer (&self->refused, g_free);
      g_clear_pointer (&self->before, sw_text_unref);
      self->before = sw_text_ref (self->shown);
      self->replaced[0] = get_place (self->before, from);
      self->replaced[1] = get_place (self->before, to);
      if (self->taken
          && sw_encoding_equal (self->taken_encoding, sw_text_get_encoding (self->shown)))
        self->seam.spellings = self->taken;
    }
  if (!sw_edit_type (self->document, from, to, utf8, &self->seam, &self->refusal))
    {
      self->refused = g_strdup (utf8);
      return FALSE;
    }
  self->n_sure_above = MIN (self->n_sure_above, from.line);
  self->n_sure_below = MIN (self->n_sure_below, n_lines - 1 - to.line);
  return TRUE;
}

static void
sw_source_buffer_end_user_action (GtkTextBuffer *buffer)
{
  SwSourceBuffer *self = SW_SOURCE_BUFFER (buffer);

  if (!self->is_typing)
    return;
  self->is_typing = FALSE;
  sw_text_unref (self->shown);
  self->shown = sw_text_ref (sw_document_get_text (self->document));
  if (!self->idle)
    self->idle = g_idle_add_full (G_PRIORITY_HIGH, after_typing_cb, self, NULL);
  sw_edit_uncover_typed (self->document, self->before);
  sw_document_finish (self->document, self->refusal == NULL);
}

/* These two run before all other handlers, which must not hear of an edit that is refused. */
static void
insert_cb (GtkTextBuffer *buffer, GtkTextIter *at, const char *text, int length)
{
  SwSourceBuffer *self = SW_SOURCE_BUFFER (buffer);

  if (self->is_catching_up)
    return;

  g_autofree char *typed = g_strndup (text, length);
  g_autofree char *unified = sw_glyphs_unify_breaks (typed);

  if (!g_str_equal (typed, unified))
    {
      g_signal_stop_emission_by_name (buffer, "insert-text");
      gtk_text_buffer_insert (buffer, at, unified, -1);
      return;
    }
  gtk_text_buffer_begin_user_action (buffer);
  if (send_edit (self, at, at, typed))
    return;
  g_signal_stop_emission_by_name (buffer, "insert-text");
  gtk_text_buffer_end_user_action (buffer);
}

static void
delete_cb (GtkTextBuffer *buffer, GtkTextIter *start, GtkTextIter *end)
{
  SwSourceBuffer *self = SW_SOURCE_BUFFER (buffer);

  if (self->is_catching_up)
    return;
  gtk_text_buffer_begin_user_action (buffer);
  if (send_edit (self, start, end, ""))
    return;
  g_signal_stop_emission_by_name (buffer, "delete-range");
  gtk_text_buffer_end_user_action (buffer);
}

static void
edited_cb (SwSourceBuffer *self)
{
  if (!self->is_catching_up)
    gtk_text_buffer_end_user_action (GTK_TEXT_BUFFER (self));
}

static void
sw_source_buffer_finalize (GObject *object)
{
  SwSourceBuffer *self = SW_SOURCE_BUFFER (object);

  g_clear_handle_id (&self->idle, g_source_remove);
  g_clear_error (&self->refusal);
  g_clear_pointer (&self->before, sw_text_unref);
  g_free (self->refused);
  g_clear_pointer (&self->taken, g_array_unref);
  g_clear_pointer (&self->shown, sw_text_unref);
  g_clear_object (&self->document);
  G_OBJECT_CLASS (sw_source_buffer_parent_class)->finalize (object);
}

static void
sw_source_buffer_class_init (SwSourceBufferClass *class)
{
  G_OBJECT_CLASS (class)->finalize = sw_source_buffer_finalize;
  GTK_TEXT_BUFFER_CLASS (class)->end_user_action = sw_source_buffer_end_user_action;
  refused_signal = g_signal_new ("refused", SW_TYPE_SOURCE_BUFFER, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                 NULL, G_TYPE_NONE, 1, G_TYPE_ERROR);
  caught_up_signal = g_signal_new ("caught-up", SW_TYPE_SOURCE_BUFFER, G_SIGNAL_RUN_LAST, 0, NULL,
                                   NULL, NULL, G_TYPE_NONE, 1, GTK_TYPE_TEXT_ITER);
}

static void
sw_source_buffer_init (SwSourceBuffer *self)
{
  self->n_sure_above = self->n_sure_below = G_MAXUINT;
  g_signal_connect (self, "insert-text", G_CALLBACK (insert_cb), NULL);
  g_signal_connect (self, "delete-range", G_CALLBACK (delete_cb), NULL);
  g_signal_connect_after (self, "insert-text", G_CALLBACK (edited_cb), NULL);
  g_signal_connect_after (self, "delete-range", G_CALLBACK (edited_cb), NULL);
}

/* Hands the source view's Undo and Redo to the document. */
#define SW_TYPE_SOURCE_HISTORY (sw_source_history_get_type ())
G_DECLARE_FINAL_TYPE (SwSourceHistory, sw_source_history, SW, SOURCE_HISTORY, GObject)

struct _SwSourceHistory
{
  GObject parent_instance;

  SwDocument *document;
};

static gboolean
can_undo (GtkSourceUndoManager *manager)
{
  return sw_document_get_undo_label (SW_SOURCE_HISTORY (manager)->document) != NULL;
}

static gboolean
can_redo (GtkSourceUndoManager *manager)
{
  return sw_document_get_redo_label (SW_SOURCE_HISTORY (manager)->document) != NULL;
}

static void
undo (GtkSourceUndoManager *manager)
{
  sw_document_undo (SW_SOURCE_HISTORY (manager)->document);
}

static void
redo (GtkSourceUndoManager *manager)
{
  sw_document_redo (SW_SOURCE_HISTORY (manager)->document);
}

static void
undo_manager_init (GtkSourceUndoManagerIface *interface)
{
  interface->can_undo = can_undo;
  interface->can_redo = can_redo;
  interface->undo = undo;
  interface->redo = redo;
}

G_DEFINE_FINAL_TYPE_WITH_CODE (SwSourceHistory, sw_source_history, G_TYPE_OBJECT,
                               G_IMPLEMENT_INTERFACE (GTK_SOURCE_TYPE_UNDO_MANAGER,
                                                      undo_manager_init))

static void
sw_source_history_finalize (GObject *object)
{
  g_clear_object (&SW_SOURCE_HISTORY (object)->document);
  G_OBJECT_CLASS (sw_source_history_parent_class)->finalize (object);
}

static void
sw_source_history_class_init (SwSourceHistoryClass *class)
{
  G_OBJECT_CLASS (class)->finalize = sw_source_history_finalize;
}

static void
sw_source_history_init (SwSourceHistory *self)
{
}

static GtkSourceUndoManager *
sw_source_history_new (SwDocument *document)
{
  SwSourceHistory *self = g_object_new (SW_TYPE_SOURCE_HISTORY, NULL);

  self->document = g_object_ref (document);
  return GTK_SOURCE_UNDO_MANAGER (self);
}

SwSourceBuffer *
sw_source_buffer_new (SwDocument *document)
{
  g_autoptr (GtkSourceUndoManager) history = sw_source_history_new (document);
  SwSourceBuffer *self = g_object_new (SW_TYPE_SOURCE_BUFFER, "undo-manager", history,
                                       "highlight-matching-brackets", FALSE, NULL);

  self->document = g_object_ref (document);
  self->shown = sw_text_new_utf8 (sw_text_get_dialect (sw_document_get_text (document)), "");
  sw_signal_follow (document, "changed", catch_up, self);
  return self;
}

void
sw_source_buffer_set_awake (SwSourceBuffer *self, gboolean awake)
{
  self->is_awake = awake;
  catch_up (self);
}

void
sw_source_buffer_keep_bytes (SwSourceBuffer *self, SwCaret from, SwCaret to)
{
  const SwText *text = self->is_typing ? NULL : sw_source_buffer_get_text (self);
  g_autoptr (GArray) spellings = text ? sw_text_list_spellings (text, from, to) : NULL;

  if (!spellings || spellings->len == 0)
    return;
  g_clear_pointer (&self->taken, g_array_unref);
  self->taken = g_steal_pointer (&spellings);
  self->taken_encoding = sw_text_get_encoding (text);
}

void
sw_source_buffer_type_again (SwSourceBuffer *self)
{
  GtkTextBuffer *buffer = GTK_TEXT_BUFFER (self);
  const SwText *text = sw_source_buffer_get_text (self);
  g_autofree char *typed = g_steal_pointer (&self->refused);
  GtkTextIter ends[2];

  if (!text || !typed)
    return;
  for (guint i = 0; i < G_N_ELEMENTS (ends); i++)
    {
      Place place = self->replaced[i];
      const SwLine *line = sw_text_get_line (self->before, place.line);

      /* The file has been reloaded meanwhile. */
      if (place.line >= sw_text_count_lines (text) || sw_text_get_line (text, place.line) != line)
        return;
      gtk_text_buffer_get_iter_at_line_offset (
          buffer, &ends[i], (int)place.line,
          (int)sw_glyphs_count (text, (SwSlice){ line->bytes.start, place.byte }));
    }
  gtk_text_buffer_select_range (buffer, &ends[1], &ends[0]);
  gtk_text_buffer_begin_user_action (buffer);
  gtk_text_buffer_delete_selection (buffer, FALSE, TRUE);
  gtk_text_buffer_insert_at_cursor (buffer, typed, -1);
  gtk_text_buffer_end_user_action (buffer);
}

SwDocument *
sw_source_buffer_get_document (SwSourceBuffer *self)
{
  return self->document;
}
