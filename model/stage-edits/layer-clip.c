#include "model/stage-edits/layer-clip.h"

#include "model/stage-edits/anims.h"
#include "model/stage-edits/carry-sprites.h"
#include "model/stage-edits/folders.h"
#include "model/stage-edits/layers.h"
#include "model/stage-edits/link-repair.h"
#include "model/stage-edits/numbers.h"
#include "model/text/charsets.h"
#include "model/text/edit-entries.h"
#include "model/text/edit-sections.h"

struct _SwLayerClip
{
  GObject parent_instance;

  SwText *text; /* in the encoding of the file that it came from */
  SwSpriteBank *sprites;
  SwDocument *home; /* weak */
};

G_DEFINE_FINAL_TYPE (SwLayerClip, sw_layer_clip, G_TYPE_OBJECT)

static void
sw_layer_clip_finalize (GObject *object)
{
  SwLayerClip *self = SW_LAYER_CLIP (object);

  g_clear_pointer (&self->text, sw_text_unref);
  g_clear_object (&self->sprites);
  g_clear_weak_pointer (&self->home);
  G_OBJECT_CLASS (sw_layer_clip_parent_class)->finalize (object);
}

static void
sw_layer_clip_class_init (SwLayerClipClass *class)
{
  G_OBJECT_CLASS (class)->finalize = sw_layer_clip_finalize;
}

static void
sw_layer_clip_init (SwLayerClip *self)
{
}

/* A document to work in, whose transaction stays open. */
static SwDocument *
open_scratch (const SwText *text)
{
  SwDocument *scratch = sw_document_new (text);

  sw_document_begin (scratch, "");
  return scratch;
}

static GArray *
list_layers (const SwStage *stage)
{
  GArray *ids = sw_ids_new ();

  for (guint i = 0; i < stage->n_layers; i++)
    g_array_append_val (ids, stage->layers[i].section->id);
  return ids;
}

static SwStage *
read_scratch (SwDocument *scratch, SwEngine engine)
{
  return sw_stage_read (sw_document_get_text (scratch), engine, NULL);
}

SwLayerClip *
sw_layer_clip_new (SwDocument *document, const SwStage *stage, const GArray *ids)
{
  SwLayerClip *self = g_object_new (SW_TYPE_LAYER_CLIP, NULL);
  g_autoptr (GArray) sections = g_array_copy ((GArray *)ids);
  g_autoptr (GHashTable) anims = g_hash_table_new (NULL, NULL);

  for (guint i = 0; i < ids->len; i++)
    {
      const SwAnim *anim = sw_stage_get_listed_layer (stage, ids, i)->anim;

      if (anim && g_hash_table_add (anims, (gpointer)anim))
        g_array_append_val (sections, anim->section->id);
    }

  /* Comments on a text's very first line would count as the file's, not the layer's. */
  g_autoptr (SwText) blank = sw_text_new_utf8 (&sw_dialect_def, "\n");
  g_autoptr (SwDocument) scratch = open_scratch (blank);
  g_autoptr (GString) block
      = g_string_prepend_c (sw_text_copy_blocks (stage->text, sections), '\n');

  sw_document_set_encoding (scratch, sw_text_get_encoding (stage->text));
  sw_edit_insert_block (scratch, (SwSlice){ block->str, block->len }, SW_NO_SECTION);

  g_autoptr (SwStage) part = read_scratch (scratch, stage->engine);
  g_autoptr (GArray) copies = list_layers (part);
  g_autoptr (GHashTable) originals = sw_layers_map_copies (stage, ids, copies);

  /* In Ikemen GO an action may only point at another, which is the one that was copied. */
  for (guint i = 0; i < copies->len; i++)
    if (sw_stage_get_listed_layer (stage, ids, i)->anim)
      sw_stage_set_number (scratch, stage->engine, part->layers[i].section->id, "actionno",
                           sw_stage_get_listed_layer (stage, ids, i)->anim->number);
  sw_links_repair (scratch, stage, originals);

  self->text = sw_text_ref (sw_document_get_text (scratch));
  g_set_object (&self->sprites, sw_document_get_sprites (document));
  g_set_weak_pointer (&self->home, document);
  return self;
}

SwLayerClip *
sw_layer_clip_new_from_text (const char *utf8)
{
  g_autofree char *spaced = g_strconcat ("\n", utf8, NULL);
  g_autoptr (SwText) text = sw_text_new_utf8 (&sw_dialect_def, spaced);
  g_autoptr (SwStage) stage = text ? sw_stage_read (text, SW_ENGINE_MUGEN, NULL) : NULL;

  if (!stage || stage->n_layers == 0)
    return NULL;

  SwLayerClip *self = g_object_new (SW_TYPE_LAYER_CLIP, NULL);
  self->text = g_steal_pointer (&text);
  return self;
}

char *
sw_layer_clip_dup_text (SwLayerClip *self)
{
  g_autoptr (GString) utf8 = g_string_new (NULL);

  for (guint i = 0; i < sw_text_count_lines (self->text); i++)
    {
      g_autofree char *line = sw_text_decode (self->text, sw_text_get_line (self->text, i)->bytes);

      g_string_append_printf (utf8, "%s\n", line);
    }
  return g_strconcat (g_strstrip (utf8->str), "\n", NULL);
}

static gboolean
is_same_frame (const SwFrame *a, const SwFrame *b)
{
  for (SwAxis axis = 0; axis < SW_N_AXES; axis++)
    if (a->offset[axis] != b->offset[axis] || a->flip[axis] != b->flip[axis]
        || a->scale[axis] != b->scale[axis])
      return FALSE;
  return sw_sprite_number_equal (a->sprite, b->sprite) && a->time == b->time && a->angle == b->angle
         && a->interpolate == b->interpolate && a->blend.mode == b->blend.mode
         && a->blend.source == b->blend.source && a->blend.destination == b->blend.destination;
}

static gboolean
is_same_anim (const SwAnim *a, const SwAnim *b)
{
  gboolean is_same = b && a->frames->len == b->frames->len && a->loop_frame == b->loop_frame;

  for (guint i = 0; is_same && i < a->frames->len; i++)
    is_same = is_same_frame (sw_anim_get_frame (a, i), sw_anim_get_frame (b, i));
  return is_same;
}

/* The number under which `stage` has this animation, if it does. */
static gboolean
find_same_anim (const SwStage *stage, const SwAnim *anim, int *number)
{
  *number = anim->number;
  for (guint i = 0; !is_same_anim (anim, sw_stage_find_anim (stage, *number)); i++)
    {
      if (i == stage->n_anims)
        return FALSE;
      *number = stage->anims[i].number;
    }
  return TRUE;
}

/* The lowest number from `first` on that is free in both. */
static int
find_spare_number (const SwStage *part, const SwStage *stage, int first)
{
  int number = sw_anim_find_free_number (stage, first);

  while (sw_anim_find_free_number (part, number) != number)
    number = sw_anim_find_free_number (stage, number + 1);
  return number;
}

/* Gives the actions of `part` numbers that suit `stage`, and lists those that it lacks. */
static void
settle_anims (SwDocument *scratch, const SwStage *part, const SwStage *stage, GArray *missing)
{
  int spare = 0;

  for (const SwAnim *anim = part->anims; anim < part->anims + part->n_anims; anim++)
    {
      int number;

      if (sw_stage_find_anim (part, anim->number) != anim)
        continue;
      if (!find_same_anim (stage, anim, &number))
        {
          number = anim->number;
          if (sw_anim_find_free_number (stage, number) != number)
            number = spare = find_spare_number (part, stage, spare + 1);

          g_autofree char *title = g_strdup_printf ("Begin Action %d", number);
          if (number != anim->number)
            sw_edit_set_title (scratch, anim->section->id, title, NULL);
          g_array_append_val (missing, anim->section->id);
        }
      for (guint i = 0; i < part->n_layers; i++)
        if (part->layers[i].anim == anim)
          sw_stage_set_number (scratch, part->engine, part->layers[i].section->id, "actionno",
                               number);
    }
}

/* Another stage's controllers, or its floor, must not seize a layer that happens to have their id.
 */
static void
drop_clashing_ids (SwDocument *scratch, const SwStage *part, const SwStage *stage)
{
  for (const SwLayer *layer = part->layers; layer < part->layers + part->n_layers; layer++)
    {
      gboolean clashes = layer->id == stage->space.z_offset_link;

      for (guint i = 0; i < stage->n_controllers; i++)
        clashes |= stage->controllers[i].targets.kind == SW_TARGETS_LISTED
                   && sw_targets_include (&stage->controllers[i].targets, layer->id);
      if (clashes)
        sw_edit_unset (scratch, layer->section->id, "id");
    }
}

/* The file's own bytes are right, however it has been read since, unless it was converted. */
static gboolean
has_bytes_of (SwLayerClip *self, SwDocument *document)
{
  SwEncoding then = sw_text_get_encoding (self->text);
  SwEncoding now = sw_text_get_encoding (sw_document_get_text (document));

  return self->home == document
         && (sw_encoding_equal (then, now)
             || (then.is_guess && !g_str_equal (now.charset, "UTF-8")));
}

/* Names and comments are only labels, so they are spelt in ASCII where the encoding falls short. A
 * video's path cannot be. */
static GString *
recode (const GString *block, SwEncoding from, SwEncoding to, GError **error)
{
  if (g_str_equal (from.charset, to.charset))
    return g_string_new_len (block->str, (gssize)block->len);

  g_autoptr (GString) recoded = g_string_new (NULL);
  SwSlice rest = { block->str, block->len }, line;

  while (sw_slice_split (&rest, '\n', &line))
    {
      gboolean is_path = sw_slice_starts_with (sw_slice_trim (line), "path");
      g_autofree char *utf8 = sw_encoding_decode (from, line);
      g_autofree char *bytes = sw_encoding_encode (to, utf8, is_path ? error : NULL);

      if (!bytes && is_path)
        return NULL;
      if (!bytes)
        bytes = g_str_to_ascii (utf8, "C");
      g_string_append_printf (recoded, "%s%s", bytes, rest.start ? "\n" : "");
    }
  return g_steal_pointer (&recoded);
}

gboolean
sw_layer_clip_needs_encoding (SwLayerClip *self, SwDocument *document)
{
  g_autoptr (GArray) lines = sw_text_list_non_ascii_lines (self->text, 1);

  return lines->len > 0 && !has_bytes_of (self, document);
}

GArray *
sw_layer_clip_paste (SwLayerClip *self, SwDocument *document, const SwStage *stage,
                     SwSectionId before, GError **error)
{
  if (!sw_text_check_line_count (
          sw_text_count_lines (stage->text) + sw_text_count_lines (self->text), error)
      || (sw_layer_clip_needs_encoding (self, document)
          && !sw_encoding_check_known (sw_text_get_encoding (stage->text), error)))
    return NULL;

  g_autoptr (SwDocument) scratch = open_scratch (self->text);

  if (self->sprites && !sw_sprites_carry (scratch, self->sprites, document, stage, error))
    return NULL;

  g_autoptr (SwStage) part = read_scratch (scratch, stage->engine);
  g_autoptr (GArray) sections = list_layers (part);

  settle_anims (scratch, part, stage, sections);
  if (self->home != document)
    drop_clashing_ids (scratch, part, stage);

  g_autoptr (GString) block = sw_text_copy_blocks (sw_document_get_text (scratch), sections);
  SwEncoding encoding = sw_text_get_encoding (stage->text);
  g_autoptr (GString) recoded
      = recode (block, has_bytes_of (self, document) ? encoding : sw_text_get_encoding (self->text),
                encoding, error);
  if (!recoded)
    return NULL;

  GArray *ids = sw_layers_insert (document, stage, recoded, before);
  sw_links_repair (document, stage, NULL);
  sw_folders_take_in (document, stage);
  return ids;
}
