#include "model/text/document.h"

#include "model/signals.h"
#include "model/text/undo-step.h"

struct _SwDocument
{
  GObject parent_instance;

  SwSnapshot now;
  SwSnapshot saved;
  GPtrArray *steps;
  guint n_done;
  gboolean is_orphan;

  GArray *origins; /* where each open transaction began, the outermost first */
  char *label;
  char *merge_key;
  char *last_merge_key;

  GQueue waiting; /* of Call */
  guint wake_source;
};

typedef struct
{
  SwWaitFunc func;
  GObject *object; /* weak */
} Call;

G_DEFINE_FINAL_TYPE (SwDocument, sw_document, G_TYPE_OBJECT)

static guint changed_signal;

static void
call_free (gpointer data)
{
  Call *call = data;

  g_clear_weak_pointer (&call->object);
  g_free (call);
}

static void
sw_document_finalize (GObject *object)
{
  SwDocument *self = SW_DOCUMENT (object);

  sw_snapshot_clear (&self->now);
  sw_snapshot_clear (&self->saved);
  g_ptr_array_unref (self->steps);
  g_array_unref (self->origins);
  g_free (self->label);
  g_free (self->merge_key);
  g_free (self->last_merge_key);
  g_queue_clear_full (&self->waiting, call_free);
  g_clear_handle_id (&self->wake_source, g_source_remove);
  G_OBJECT_CLASS (sw_document_parent_class)->finalize (object);
}

static void
sw_document_class_init (SwDocumentClass *class)
{
  G_OBJECT_CLASS (class)->finalize = sw_document_finalize;
  changed_signal = sw_signal_new (SW_TYPE_DOCUMENT, "changed");
}

static void
sw_document_init (SwDocument *self)
{
  self->steps = g_ptr_array_new_with_free_func ((GDestroyNotify)sw_undo_step_free);
  self->origins = g_array_new (FALSE, TRUE, sizeof (SwSnapshot));
  g_array_set_clear_func (self->origins, (GDestroyNotify)sw_snapshot_clear);
}

SwDocument *
sw_document_new (const SwText *text)
{
  SwDocument *self = g_object_new (SW_TYPE_DOCUMENT, NULL);

  self->now.text = sw_text_ref (text);
  self->saved.text = sw_text_ref (text);
  return self;
}

const SwText *
sw_document_get_text (SwDocument *self)
{
  return self->now.text;
}

static SwSnapshot *
innermost_origin (SwDocument *self)
{
  return &g_array_index (self->origins, SwSnapshot, self->origins->len - 1);
}

void
sw_document_begin_merging (SwDocument *self, const char *label, const char *merge_key)
{
  if (!sw_document_is_in_transaction (self))
    {
      g_free (self->label);
      g_free (self->merge_key);
      self->label = g_strdup (label);
      self->merge_key = g_strdup (merge_key);
    }
  g_array_set_size (self->origins, self->origins->len + 1);
  sw_snapshot_set (innermost_origin (self), &self->now);
}

void
sw_document_begin (SwDocument *self, const char *label)
{
  sw_document_begin_merging (self, label, NULL);
}

void
sw_document_stop_merging (SwDocument *self)
{
  g_clear_pointer (&self->last_merge_key, g_free);
}

/* Swapping two identical layers changes no byte, but later steps rely on which is where. */
static gboolean
differs (const SwSnapshot *a, const SwSnapshot *b)
{
  if (!sw_snapshot_equal (a, b))
    return TRUE;
  for (guint i = 0; i < sw_text_count_sections (a->text); i++)
    if (sw_text_get_section (a->text, i)->id != sw_text_get_section (b->text, i)->id)
      return TRUE;
  return FALSE;
}

static void
record_step (SwDocument *self, SwSnapshot *origin)
{
  if (self->merge_key && g_strcmp0 (self->merge_key, self->last_merge_key) == 0)
    sw_undo_step_apply (g_ptr_array_index (self->steps, --self->n_done), origin, SW_UNDO_BACK);
  g_ptr_array_set_size (self->steps, (int)self->n_done);
  sw_document_stop_merging (self);

  if (!differs (origin, &self->now))
    return;
  g_ptr_array_add (self->steps, sw_undo_step_new (self->label, origin, &self->now));
  self->n_done++;
  self->last_merge_key = g_steal_pointer (&self->merge_key);
}

static gboolean
wake_cb (gpointer data)
{
  g_autoptr (SwDocument) self = g_object_ref (data);

  self->wake_source = 0;
  while (self->waiting.length > 0 && !sw_document_is_in_transaction (self))
    {
      Call *call = g_queue_pop_head (&self->waiting);

      if (call->object)
        call->func (call->object);
      call_free (call);
    }
  return G_SOURCE_REMOVE;
}

void
sw_document_after_transaction (SwDocument *self, SwWaitFunc func, gpointer object)
{
  if (!sw_document_is_in_transaction (self))
    {
      func (object);
      return;
    }
  for (GList *link = self->waiting.head; link; link = link->next)
    if (((Call *)link->data)->func == func && ((Call *)link->data)->object == object)
      return;

  Call *call = g_new0 (Call, 1);

  call->func = func;
  g_set_weak_pointer (&call->object, object);
  g_queue_push_tail (&self->waiting, call);
}

void
sw_document_commit (SwDocument *self)
{
  g_return_if_fail (sw_document_is_in_transaction (self));

  gboolean is_outermost = self->origins->len == 1;

  if (is_outermost && differs (innermost_origin (self), &self->now))
    record_step (self, innermost_origin (self));
  g_array_set_size (self->origins, self->origins->len - 1);
  if (!is_outermost)
    return;

  /* Not from here: the tool that ends the drag is still at work. */
  if (self->waiting.length > 0 && !self->wake_source)
    self->wake_source = g_idle_add (wake_cb, self);
  sw_document_preview (self);
}

void
sw_document_rewind (SwDocument *self)
{
  g_return_if_fail (sw_document_is_in_transaction (self));

  sw_snapshot_set (&self->now, innermost_origin (self));
}

void
sw_document_cancel (SwDocument *self)
{
  sw_document_rewind (self);
  sw_document_commit (self);
}

gboolean
sw_document_finish (SwDocument *self, gboolean succeeded)
{
  if (succeeded)
    sw_document_commit (self);
  else
    sw_document_cancel (self);
  return succeeded;
}

void
sw_document_preview (SwDocument *self)
{
  g_signal_emit (self, changed_signal, 0);
}

gboolean
sw_document_is_in_transaction (SwDocument *self)
{
  return self->origins->len > 0;
}

void
sw_document_splice (SwDocument *self, guint first, guint n_removed, GPtrArray *lines)
{
  g_return_if_fail (sw_document_is_in_transaction (self));
  g_return_if_fail (first + n_removed <= sw_text_count_lines (self->now.text));

  self->now.text = sw_text_splice_lines (self->now.text, first, n_removed, lines);
}

void
sw_document_set_encoding (SwDocument *self, SwEncoding encoding)
{
  g_return_if_fail (sw_document_is_in_transaction (self));

  self->now.text = sw_text_with_encoding (self->now.text, encoding);
}

gpointer
sw_document_get_sprites (SwDocument *self)
{
  return self->now.sprites;
}

void
sw_document_set_sprites (SwDocument *self, gpointer sprites)
{
  g_return_if_fail (sw_document_is_in_transaction (self));

  g_set_object (&self->now.sprites, sprites);
}

static gboolean
has_sprite_steps (SwDocument *self)
{
  for (guint i = 0; i < self->steps->len; i++)
    if (sw_undo_step_changes_sprites (g_ptr_array_index (self->steps, i)))
      return TRUE;
  return FALSE;
}

void
sw_document_load_sprites (SwDocument *self, gpointer sprites)
{
  guint n_origins = has_sprite_steps (self) ? 0 : self->origins->len;

  g_set_object (&self->now.sprites, sprites);
  g_set_object (&self->saved.sprites, sprites);
  for (guint i = 0; i < n_origins; i++)
    g_set_object (&g_array_index (self->origins, SwSnapshot, i).sprites, sprites);
  sw_document_preview (self);
}

void
sw_document_reinterpret (SwDocument *self, const char *charset)
{
  SwEncoding before = sw_text_get_encoding (self->now.text);
  SwEncoding after = { charset, before.has_bom };

  g_return_if_fail (!sw_encoding_is_utf16 (before) && !sw_encoding_is_utf16 (after));

  if (sw_encoding_equal (sw_text_get_encoding (self->saved.text), before))
    self->saved.text = sw_text_with_encoding (self->saved.text, after);
  self->now.text = sw_text_with_encoding (self->now.text, after);
  sw_document_preview (self);
}

static SwSnapshot
edit_snapshot (const SwSnapshot *snapshot, void (*edit) (SwDocument *, gpointer), gpointer data)
{
  g_autoptr (SwDocument) scratch = sw_document_new (snapshot->text);
  SwSnapshot edited = { 0 };

  sw_document_begin (scratch, "");
  edit (scratch, data);
  sw_snapshot_set (&edited, &(SwSnapshot){ scratch->now.text, snapshot->sprites });
  return edited;
}

/* Makes the steps on one side of the present again, from the present outwards. */
static void
edit_steps (SwDocument *self, const SwSnapshot *edited_now, SwUndoDirection direction,
            void (*edit) (SwDocument *, gpointer), gpointer data)
{
  gboolean is_back = direction == SW_UNDO_BACK;
  guint count = is_back ? self->n_done : self->steps->len - self->n_done;
  SwSnapshot original = { 0 }, inner = { 0 };

  sw_snapshot_set (&original, &self->now);
  sw_snapshot_set (&inner, edited_now);
  for (guint i = 0; i < count; i++)
    {
      gpointer *slot = &self->steps->pdata[is_back ? self->n_done - 1 - i : self->n_done + i];
      SwUndoStep *step = *slot;

      sw_undo_step_apply (step, &original, direction);

      SwSnapshot outer = edit_snapshot (&original, edit, data);

      *slot = sw_undo_step_new (sw_undo_step_get_label (step), is_back ? &outer : &inner,
                                is_back ? &inner : &outer);
      sw_undo_step_free (step);
      sw_snapshot_clear (&inner);
      inner = outer;
    }
  sw_snapshot_clear (&original);
  sw_snapshot_clear (&inner);
}

void
sw_document_edit_history (SwDocument *self, void (*edit) (SwDocument *document, gpointer data),
                          gpointer data)
{
  g_return_if_fail (!sw_document_is_in_transaction (self));

  SwSnapshot now = edit_snapshot (&self->now, edit, data);

  edit_steps (self, &now, SW_UNDO_BACK, edit, data);
  edit_steps (self, &now, SW_UNDO_FORWARD, edit, data);
  sw_snapshot_clear (&self->now);
  self->now = now;
  sw_document_preview (self);
}

static const SwUndoStep *
next_step (SwDocument *self, SwUndoDirection direction)
{
  if (sw_document_is_in_transaction (self))
    return NULL;
  if (direction == SW_UNDO_BACK)
    return self->n_done > 0 ? g_ptr_array_index (self->steps, self->n_done - 1) : NULL;
  return self->n_done < self->steps->len ? g_ptr_array_index (self->steps, self->n_done) : NULL;
}

static gboolean
take_step (SwDocument *self, SwUndoDirection direction)
{
  const SwUndoStep *step = next_step (self, direction);

  if (!step)
    return FALSE;
  sw_undo_step_apply (step, &self->now, direction);
  self->n_done += direction == SW_UNDO_BACK ? -1 : 1;
  sw_document_stop_merging (self);
  sw_document_preview (self);
  return TRUE;
}

const char *
sw_document_get_undo_label (SwDocument *self)
{
  const SwUndoStep *step = next_step (self, SW_UNDO_BACK);

  return step ? sw_undo_step_get_label (step) : NULL;
}

const char *
sw_document_get_redo_label (SwDocument *self)
{
  const SwUndoStep *step = next_step (self, SW_UNDO_FORWARD);

  return step ? sw_undo_step_get_label (step) : NULL;
}

gboolean
sw_document_undo (SwDocument *self)
{
  return take_step (self, SW_UNDO_BACK);
}

gboolean
sw_document_redo (SwDocument *self)
{
  return take_step (self, SW_UNDO_FORWARD);
}

gboolean
sw_document_is_modified (SwDocument *self)
{
  return self->is_orphan || sw_document_has_edits (self);
}

gboolean
sw_document_has_edits (SwDocument *self)
{
  return !sw_snapshot_equal (&self->now, &self->saved);
}

gboolean
sw_document_is_orphan (SwDocument *self)
{
  return self->is_orphan;
}

void
sw_document_set_orphan (SwDocument *self, gboolean is_orphan)
{
  self->is_orphan = is_orphan;
  sw_document_preview (self);
}

gboolean
sw_document_has_sprite_edits (SwDocument *self)
{
  return self->now.sprites != self->saved.sprites;
}

const SwText *
sw_document_get_saved_text (SwDocument *self)
{
  return self->saved.text;
}

gpointer
sw_document_get_saved_sprites (SwDocument *self)
{
  return self->saved.sprites;
}

void
sw_document_set_saved (SwDocument *self, const SwText *text, gpointer sprites)
{
  sw_snapshot_set (&self->saved, &(SwSnapshot){ (SwText *)text, sprites });
  self->is_orphan = FALSE;
  sw_document_preview (self);
}

void
sw_document_mark_saved (SwDocument *self)
{
  sw_document_stop_merging (self);
  sw_document_set_saved (self, self->now.text, self->now.sprites);
}
