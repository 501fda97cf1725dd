#include "model/stage-edits/layers.h"

#include "model/stage-edits/link-repair.h"
#include "model/stage-edits/numbers.h"
#include "model/text/edit-lines.h"
#include "model/text/edit-sections.h"

#define FIRST_COPY_NUMBER 2

SwLinkRepair
sw_layers_delete (SwDocument *document, const SwStage *stage, const GArray *ids)
{
  sw_edit_remove_sections (document, (const SwSectionId *)ids->data, ids->len);
  return sw_links_repair_with_floor (document, stage);
}

gboolean
sw_layer_rename (SwDocument *document, SwSectionId id, const char *name, GError **error)
{
  const SwSection *section = sw_text_lookup (sw_document_get_text (document), id);
  g_autofree char *kind = sw_slice_dup (sw_slice_until (section->title, " "));
  g_autofree char *trimmed = g_strstrip (g_strdup (name));
  g_autofree char *title = g_strconcat (kind, *trimmed ? " " : "", trimmed, NULL);

  return sw_edit_set_title (document, id, title, error);
}

static SwSectionId
skip_anims (const SwStage *stage, SwSectionId id)
{
  do
    id = sw_text_get_next_section (stage->text, id);
  while (sw_stage_lookup_anim (stage, id));
  return id;
}

SwSectionId
sw_layers_find_room (const SwStage *stage, const SwLayer *layer)
{
  const SwSection *heading = stage->sections[SW_SECTION_BG_DEF];

  if (stage->n_layers == 0)
    return heading ? skip_anims (stage, heading->id) : SW_NO_SECTION;

  const SwLayer *last = &stage->layers[stage->n_layers - 1];
  for (layer = layer ? layer : last; layer < last && layer[1].position_link;)
    layer++;
  return skip_anims (stage, layer->section->id);
}

GString *
sw_text_copy_blocks (const SwText *text, const GArray *ids)
{
  GString *blocks = g_string_new (NULL);

  for (guint i = 0; i < ids->len; i++)
    {
      g_autoptr (GString) block = sw_text_copy_block (text, sw_ids_get (ids, i));

      g_string_append (blocks, i > 0 ? "\n\n" : "");
      g_string_append_len (blocks, block->str, (gssize)block->len);
    }
  return blocks;
}

/* Less a closing number, so that the copy of “Lamp 2” is “Lamp 3”. */
static char *
dup_stem (SwSlice title)
{
  gsize end = title.length;

  while (end > 0 && g_ascii_isdigit (title.start[end - 1]))
    end--;
  if (end == 0 || end == title.length || title.start[end - 1] != ' ')
    return sw_slice_dup (title);
  return g_strndup (title.start, end - 1);
}

/* `taken` maps each title to the next number worth trying for it as a stem. */
static void
give_free_title (SwDocument *document, SwSectionId id, GHashTable *taken)
{
  const SwText *text = sw_document_get_text (document);
  SwSlice old = sw_slice_trim (sw_text_lookup (text, id)->title);
  g_autofree char *stem = dup_stem (old);
  guint number = MAX (GPOINTER_TO_UINT (g_hash_table_lookup (taken, stem)), FIRST_COPY_NUMBER);
  char *title = sw_slice_dup (old);

  if (g_hash_table_contains (taken, title))
    {
      do
        {
          g_free (title);
          title = g_strdup_printf ("%s %u", stem, number++);
        }
      while (g_hash_table_contains (taken, title));
      sw_edit_replace_part (document, sw_text_get_first_line (text, id), old, sw_slice (title));
      g_hash_table_insert (taken, g_strdup (stem), GUINT_TO_POINTER (number));
    }
  g_hash_table_insert (taken, title, NULL);
}

GArray *
sw_layers_insert (SwDocument *document, const SwStage *stage, const GString *block,
                  SwSectionId before)
{
  g_autoptr (GHashTable) taken = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  GArray *ids = sw_ids_new ();

  for (guint i = 0; i < stage->n_layers; i++)
    g_hash_table_insert (taken, sw_slice_dup (sw_slice_trim (stage->layers[i].section->title)),
                         NULL);

  for (SwSectionId id
       = sw_edit_insert_block (document, (SwSlice){ block->str, block->len }, before);
       id != before && id != SW_NO_SECTION;
       id = sw_text_get_next_section (sw_document_get_text (document), id))
    {
      if (sw_section_get_kind (sw_text_lookup (sw_document_get_text (document), id))
          != SW_SECTION_LAYER)
        continue;
      give_free_title (document, id, taken);
      g_array_append_val (ids, id);
    }
  return ids;
}

GHashTable *
sw_layers_map_copies (const SwStage *stage, const GArray *ids, const GArray *copies)
{
  GHashTable *originals = g_hash_table_new (NULL, NULL);

  for (guint i = 0; i < MIN (ids->len, copies->len); i++)
    g_hash_table_insert (originals, GUINT_TO_POINTER (sw_ids_get (copies, i)),
                         (gpointer)sw_stage_get_listed_layer (stage, ids, i));
  return originals;
}

GArray *
sw_layers_duplicate (SwDocument *document, const SwStage *stage, const GArray *ids)
{
  const SwLayer *first = sw_stage_get_listed_layer (stage, ids, 0);
  const SwLayer *last = sw_stage_get_listed_layer (stage, ids, ids->len - 1);
  gboolean stays_in_chain = first->leader != SW_NO_LEADER && first->leader == last->leader;
  g_autoptr (GString) block = sw_text_copy_blocks (stage->text, ids);
  GArray *copies = sw_layers_insert (document, stage, block,
                                     stays_in_chain ? skip_anims (stage, last->section->id)
                                                    : sw_layers_find_room (stage, last));
  g_autoptr (GHashTable) originals = sw_layers_map_copies (stage, ids, copies);

  sw_links_repair (document, stage, originals);
  return copies;
}

int
sw_layer_get_plane (const SwLayer *layer)
{
  return CLAMP (layer->layer_no, -1, 1);
}

SwLayerSlot
sw_slot_beside_layer (const SwStage *stage, const SwLayer *layer, gboolean in_front)
{
  return (SwLayerSlot){ sw_layer_get_plane (layer), layer - stage->layers + (in_front ? 1 : 0) };
}

SwLayerSlot
sw_slot_beside_players (const SwStage *stage, gboolean in_front)
{
  return in_front ? (SwLayerSlot){ 1, 0 } : (SwLayerSlot){ 0, stage->n_layers };
}

static int
compare_depths (gconstpointer first, gconstpointer second)
{
  const SwLayer *a = *(const SwLayer *const *)first, *b = *(const SwLayer *const *)second;
  int planes = sw_layer_get_plane (a) - sw_layer_get_plane (b);

  return planes != 0 ? planes : (int)(a - b);
}

static GPtrArray *
list_back_to_front (const SwStage *stage, const GArray *ids)
{
  GPtrArray *layers = g_ptr_array_new ();

  for (guint i = 0; i < ids->len; i++)
    g_ptr_array_add (layers, (gpointer)sw_stage_get_listed_layer (stage, ids, i));
  g_ptr_array_sort (layers, compare_depths);
  return layers;
}

const SwLayer *
sw_slot_find_neighbour (const SwStage *stage, SwLayerSlot slot, gboolean in_front,
                        GHashTable *moving)
{
  for (int i = (int)slot.index - !in_front; i >= 0 && i < (int)stage->n_layers;
       i += in_front ? 1 : -1)
    if (sw_layer_get_plane (&stage->layers[i]) == slot.plane
        && !(moving && g_hash_table_contains (moving, &stage->layers[i])))
      return &stage->layers[i];
  return NULL;
}

const SwLayer *
sw_layer_get_neighbour (const SwStage *stage, const SwLayer *layer, gboolean in_front)
{
  return sw_slot_find_neighbour (stage, sw_slot_beside_layer (stage, layer, in_front), in_front,
                                 NULL);
}

GHashTable *
sw_layers_make_set (const SwStage *stage, const GArray *ids)
{
  GHashTable *set = g_hash_table_new (NULL, NULL);

  for (guint i = 0; i < ids->len; i++)
    g_hash_table_add (set, (gpointer)sw_stage_get_listed_layer (stage, ids, i));
  return set;
}

SwLayerSlot
sw_slot_beyond (const SwStage *stage, const GArray *ids, gboolean forward, gboolean all_the_way)
{
  g_autoptr (GPtrArray) layers = list_back_to_front (stage, ids);
  SwLayerSlot slot
      = sw_slot_beside_layer (stage, layers->pdata[forward ? layers->len - 1 : 0], forward);
  const SwLayer *next = sw_slot_find_neighbour (stage, slot, forward, NULL);
  SwLayerSlot over = { slot.plane + (forward ? 1 : -1), forward ? 0 : stage->n_layers };

  if (all_the_way)
    return (SwLayerSlot){ slot.plane, forward ? stage->n_layers : 0 };
  if (next)
    return sw_slot_beside_layer (stage, next, forward);

  /* Not every engine draws plane -1, so only a stage that already uses it leads there. */
  return over.plane == 0 || over.plane == 1
                 || (!forward && sw_slot_find_neighbour (stage, over, FALSE, NULL))
             ? over
             : slot;
}

static gboolean
lie_between (GPtrArray *layers, const SwLayer *behind, const SwLayer *in_front)
{
  for (guint i = 0; i < layers->len; behind = layers->pdata[i++])
    if (behind && (const SwLayer *)layers->pdata[i] < behind)
      return FALSE;
  return !in_front || behind < in_front;
}

SwLinkRepair
sw_layers_reorder (SwDocument *document, const SwStage *stage, const GArray *ids, SwLayerSlot slot)
{
  g_autoptr (GPtrArray) layers = list_back_to_front (stage, ids);
  g_autoptr (GHashTable) moving = sw_layers_make_set (stage, ids);
  const SwLayer *behind = sw_slot_find_neighbour (stage, slot, FALSE, moving);
  const SwLayer *in_front = sw_slot_find_neighbour (stage, slot, TRUE, moving);
  SwSectionId before = in_front ? in_front->section->id
                       : behind ? skip_anims (stage, behind->section->id)
                                : sw_ids_get (ids, 0);

  while (g_hash_table_contains (moving, sw_stage_lookup_layer (stage, before)))
    before = skip_anims (stage, before);

  g_autoptr (GArray) in_order = sw_ids_new ();

  for (guint i = 0; i < layers->len; i++)
    g_array_append_val (in_order, ((const SwLayer *)layers->pdata[i])->section->id);
  if (!lie_between (layers, behind, in_front))
    sw_edit_move_sections (document, (const SwSectionId *)in_order->data, in_order->len, before);

  for (guint i = 0; i < layers->len; i++)
    {
      const SwLayer *layer = layers->pdata[i];

      if (sw_layer_get_plane (layer) != slot.plane)
        sw_stage_set_number (document, stage->engine, layer->section->id, "layerno", slot.plane);
    }
  return sw_links_repair_with_floor (document, stage);
}
