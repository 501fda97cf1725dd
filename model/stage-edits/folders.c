#include "model/stage-edits/folders.h"

#include <glib/gi18n.h>

#include "model/text/annotations.h"
#include "model/text/error.h"

#define KEY "folder"

/* Not translated, as every file's encoding must hold it. */
#define USUAL_NAME "Folder"

SwSlice
sw_layer_get_folder (const SwLayer *layer)
{
  return layer ? sw_section_get_annotation (layer->section, KEY) : sw_slice ("");
}

static gboolean
have_one_folder (const SwLayer *a, const SwLayer *b)
{
  SwSlice name = sw_layer_get_folder (a);

  return name.length > 0 && sw_slice_equal (name, sw_layer_get_folder (b));
}

static const SwLayer *
find_end (const SwStage *stage, const SwLayer *member, gboolean in_front)
{
  const SwLayer *next;

  while (have_one_folder (member, next = sw_layer_get_neighbour (stage, member, in_front)))
    member = next;
  return member;
}

GArray *
sw_folder_list_layers (const SwStage *stage, const SwLayer *member)
{
  GArray *ids = sw_ids_new ();

  for (const SwLayer *layer = find_end (stage, member, FALSE); have_one_folder (member, layer);
       layer = sw_layer_get_neighbour (stage, layer, TRUE))
    g_array_append_val (ids, layer->section->id);
  return ids;
}

static void
put_in (SwDocument *document, const GArray *ids, SwSlice name)
{
  for (guint i = 0; i < ids->len; i++)
    sw_edit_copy_annotation (document, sw_ids_get (ids, i), KEY, name);
}

static gboolean
has_folder (const SwStage *stage, const char *name)
{
  for (guint i = 0; i < stage->n_layers; i++)
    if (sw_slice_equal (sw_layer_get_folder (&stage->layers[i]), sw_slice (name)))
      return TRUE;
  return FALSE;
}

void
sw_folder_name_anew (SwDocument *document, const SwStage *stage, const GArray *ids, SwSlice stem)
{
  g_autofree char *first = stem.length > 0 ? sw_slice_dup (stem) : g_strdup (USUAL_NAME);
  g_autoptr (GString) name = g_string_new (first);

  for (guint number = 2; has_folder (stage, name->str); number++)
    g_string_printf (name, "%s %u", first, number);
  put_in (document, ids, sw_slice (name->str));
}

/* Empty unless they all have the same. */
static SwSlice
get_shared_name (const SwStage *stage, const GArray *ids)
{
  SwSlice name = sw_section_get_name (sw_stage_get_listed_layer (stage, ids, 0)->section);

  for (guint i = 1; i < ids->len; i++)
    if (!sw_slice_equal (name,
                         sw_section_get_name (sw_stage_get_listed_layer (stage, ids, i)->section)))
      return sw_slice ("");
  return name;
}

static SwStage *
read_again (SwDocument *document, const SwStage *before)
{
  return sw_stage_read (sw_document_get_text (document), before->engine, before);
}

/* Just in front of the foremost, or of the folder that they would cut in two there. */
static SwLayerSlot
find_gathering_slot (const SwStage *stage, const GArray *ids)
{
  const SwLayer *foremost = sw_stage_get_listed_layer (stage, ids, ids->len - 1);
  SwLayerSlot slot = sw_slot_beside_layer (stage, foremost, TRUE);
  g_autoptr (GHashTable) moving = sw_layers_make_set (stage, ids);
  const SwLayer *behind = sw_slot_find_neighbour (stage, slot, FALSE, moving);
  const SwLayer *in_front = sw_slot_find_neighbour (stage, slot, TRUE, moving);

  return have_one_folder (behind, in_front)
             ? sw_slot_beside_layer (stage, find_end (stage, in_front, TRUE), TRUE)
             : slot;
}

SwLinkRepair
sw_folder_make (SwDocument *document, const SwStage *stage, const GArray *ids)
{
  SwLinkRepair all = { 0 };

  for (int plane = -1; plane <= 1; plane++)
    {
      g_autoptr (SwStage) now = read_again (document, stage);
      g_autoptr (GArray) part = sw_ids_new ();

      for (guint i = 0; i < ids->len; i++)
        if (sw_layer_get_plane (sw_stage_get_listed_layer (now, ids, i)) == plane)
          g_array_append_val (part, g_array_index (ids, SwSectionId, i));
      if (part->len == 0)
        continue;

      SwLinkRepair repair
          = sw_layers_reorder (document, now, part, find_gathering_slot (now, part));

      all.n_rewritten += repair.n_rewritten;
      all.has_new_floor |= repair.has_new_floor;
    }
  sw_folder_name_anew (document, stage, ids, get_shared_name (stage, ids));
  sw_folders_take_in (document, stage);
  return all;
}

gboolean
sw_folder_rename (SwDocument *document, const SwStage *stage, const SwLayer *member,
                  const char *name, GError **error)
{
  g_autoptr (GArray) ids = sw_folder_list_layers (stage, member);

  if (sw_slice_trim (sw_slice (name)).length == 0)
    {
      g_set_error_literal (error, SW_TEXT_ERROR, SW_TEXT_ERROR_STRUCTURE,
                           _("A folder needs a name."));
      return FALSE;
    }
  for (guint i = 0; i < ids->len; i++)
    if (!sw_edit_set_annotation (document, sw_ids_get (ids, i), KEY, name, error))
      return FALSE;
  return TRUE;
}

void
sw_folders_dissolve (SwDocument *document, const SwStage *stage, const GArray *ids)
{
  for (guint i = 0; i < ids->len; i++)
    {
      const SwSection *now = sw_text_lookup (sw_document_get_text (document), sw_ids_get (ids, i));

      if (sw_section_get_annotation (now, KEY).length == 0)
        continue;

      g_autoptr (GArray) members
          = sw_folder_list_layers (stage, sw_stage_get_listed_layer (stage, ids, i));
      put_in (document, members, sw_slice (""));
    }
}

/* Maps each of these layers whose whole folder is among them to that folder's hindmost. */
static GHashTable *
map_whole_folders (const SwStage *stage, const GArray *ids, gboolean keeps_folders)
{
  g_autoptr (GHashTable) listed = sw_layers_make_set (stage, ids);
  GHashTable *whole = g_hash_table_new (NULL, NULL);

  for (guint i = 0; keeps_folders && i < ids->len; i++)
    {
      const SwLayer *layer = sw_stage_get_listed_layer (stage, ids, i);

      if (have_one_folder (layer, sw_layer_get_neighbour (stage, layer, FALSE)))
        continue;

      g_autoptr (GArray) members = sw_folder_list_layers (stage, layer);
      gboolean is_whole = TRUE;

      for (guint k = 0; k < members->len; k++)
        is_whole &= g_hash_table_contains (listed, sw_stage_get_listed_layer (stage, members, k));
      for (guint k = 0; is_whole && k < members->len; k++)
        g_hash_table_insert (whole, (gpointer)sw_stage_get_listed_layer (stage, members, k),
                             (gpointer)layer);
    }
  return whole;
}

SwLinkRepair
sw_folders_reorder (SwDocument *document, const SwStage *stage, const GArray *ids, SwLayerSlot slot,
                    const SwLayer *member, gboolean keeps_folders)
{
  g_autoptr (GHashTable) whole = map_whole_folders (stage, ids, keeps_folders);

  if (g_hash_table_size (whole) > 0 && sw_layer_get_folder (member).length > 0)
    {
      const SwLayer *first = sw_stage_get_listed_layer (stage, ids, 0);
      int planes = slot.plane - sw_layer_get_plane (first);
      gboolean forward = planes != 0 ? planes > 0 : first < member;

      slot = sw_slot_beside_layer (stage, find_end (stage, member, forward), forward);
      member = NULL;
    }

  SwLinkRepair repair = sw_layers_reorder (document, stage, ids, slot);

  for (guint i = 0; i < ids->len; i++)
    if (!g_hash_table_contains (whole, sw_stage_get_listed_layer (stage, ids, i)))
      sw_edit_copy_annotation (document, sw_ids_get (ids, i), KEY, sw_layer_get_folder (member));
  sw_folders_take_in (document, stage);
  return repair;
}

const SwLayer *
sw_folder_find_at (const SwStage *stage, const GArray *ids, SwLayerSlot slot)
{
  g_autoptr (GHashTable) moving = sw_layers_make_set (stage, ids);
  const SwLayer *first = sw_stage_get_listed_layer (stage, ids, 0);
  const SwLayer *behind = sw_slot_find_neighbour (stage, slot, FALSE, moving);
  const SwLayer *in_front = sw_slot_find_neighbour (stage, slot, TRUE, moving);

  if (have_one_folder (behind, in_front) || have_one_folder (behind, first))
    return behind;
  return have_one_folder (in_front, first) ? in_front : NULL;
}

void
sw_folders_take_in (SwDocument *document, const SwStage *before)
{
  g_autoptr (SwStage) stage = read_again (document, before);

  for (int plane = -1; plane <= 1; plane++)
    {
      g_autoptr (GArray) added = sw_ids_new ();
      const SwLayer *behind = NULL;

      for (const SwLayer *layer = stage->layers; layer < stage->layers + stage->n_layers; layer++)
        {
          if (sw_layer_get_plane (layer) != plane)
            continue;
          if (!sw_stage_lookup_layer (before, layer->section->id))
            {
              g_array_append_val (added, layer->section->id);
              continue;
            }
          if (have_one_folder (behind, layer))
            put_in (document, added, sw_layer_get_folder (layer));
          g_array_set_size (added, 0);
          behind = layer;
        }
    }
}

GArray *
sw_folders_duplicate (SwDocument *document, const SwStage *stage, const GArray *ids,
                      gboolean keeps_folders)
{
  GArray *copies = sw_layers_duplicate (document, stage, ids);
  g_autoptr (GHashTable) whole = map_whole_folders (stage, ids, keeps_folders);

  for (guint i = 0; i < ids->len; i++)
    {
      const SwLayer *hindmost = sw_stage_get_listed_layer (stage, ids, i);

      if (g_hash_table_lookup (whole, hindmost) != hindmost)
        continue;

      g_autoptr (GArray) members = sw_ids_new ();

      for (guint k = i; k < MIN (ids->len, copies->len); k++)
        if (g_hash_table_lookup (whole, sw_stage_get_listed_layer (stage, ids, k)) == hindmost)
          g_array_append_val (members, g_array_index (copies, SwSectionId, k));
      sw_folder_name_anew (document, stage, members, sw_layer_get_folder (hindmost));
    }
  sw_folders_take_in (document, stage);
  return copies;
}
