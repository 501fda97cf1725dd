#include "widgets/common/source-history.h"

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

GtkSourceUndoManager *
sw_source_history_new (SwDocument *document)
{
  SwSourceHistory *self = g_object_new (SW_TYPE_SOURCE_HISTORY, NULL);

  self->document = g_object_ref (document);
  return GTK_SOURCE_UNDO_MANAGER (self);
}
