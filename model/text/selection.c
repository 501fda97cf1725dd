#include "model/text/selection.h"

#include "model/signals.h"

struct _SwSelection
{
  GObject parent_instance;

  GArray *ids;
  GHashTable *members;
};

G_DEFINE_FINAL_TYPE (SwSelection, sw_selection, G_TYPE_OBJECT)

static guint changed_signal;

static void
sw_selection_finalize (GObject *object)
{
  SwSelection *self = SW_SELECTION (object);

  g_array_unref (self->ids);
  g_hash_table_unref (self->members);
  G_OBJECT_CLASS (sw_selection_parent_class)->finalize (object);
}

static void
sw_selection_class_init (SwSelectionClass *class)
{
  G_OBJECT_CLASS (class)->finalize = sw_selection_finalize;
  changed_signal = sw_signal_new (SW_TYPE_SELECTION, "changed");
}

static void
sw_selection_init (SwSelection *self)
{
  self->ids = g_array_new (FALSE, FALSE, sizeof (SwSectionId));
  self->members = g_hash_table_new (NULL, NULL);
}

SwSelection *
sw_selection_new (void)
{
  return g_object_new (SW_TYPE_SELECTION, NULL);
}

const SwSectionId *
sw_selection_get (SwSelection *self, guint *count)
{
  *count = self->ids->len;
  return (const SwSectionId *)self->ids->data;
}

guint
sw_selection_count (SwSelection *self)
{
  return self->ids->len;
}

gboolean
sw_selection_contains (SwSelection *self, SwSectionId id)
{
  return g_hash_table_contains (self->members, GUINT_TO_POINTER (id));
}

SwSectionId
sw_selection_get_current (SwSelection *self)
{
  return self->ids->len > 0 ? g_array_index (self->ids, SwSectionId, self->ids->len - 1)
                            : SW_NO_SECTION;
}

void
sw_selection_set (SwSelection *self, const SwSectionId *ids, guint count)
{
  if (count == self->ids->len
      && (count == 0 || memcmp (ids, self->ids->data, count * sizeof *ids) == 0))
    return;

  /* `ids` may point into the old array. */
  GArray *chosen = g_array_new (FALSE, FALSE, sizeof (SwSectionId));

  g_hash_table_remove_all (self->members);
  for (guint i = 0; i < count; i++)
    if (g_hash_table_add (self->members, GUINT_TO_POINTER (ids[i])))
      g_array_append_val (chosen, ids[i]);
  g_array_unref (self->ids);
  self->ids = chosen;
  g_signal_emit (self, changed_signal, 0);
}

void
sw_selection_set_one (SwSelection *self, SwSectionId id)
{
  sw_selection_set (self, &id, id != SW_NO_SECTION);
}

void
sw_selection_toggle (SwSelection *self, SwSectionId id)
{
  g_autoptr (GArray) ids = g_array_new (FALSE, FALSE, sizeof (SwSectionId));

  for (guint i = 0; i < self->ids->len; i++)
    if (g_array_index (self->ids, SwSectionId, i) != id)
      g_array_append_val (ids, g_array_index (self->ids, SwSectionId, i));
  if (ids->len == self->ids->len)
    g_array_append_val (ids, id);
  sw_selection_set (self, (const SwSectionId *)ids->data, ids->len);
}
