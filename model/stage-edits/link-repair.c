#include "model/stage-edits/link-repair.h"

#include "model/stage-edits/numbers.h"
#include "model/stage/camera.h"
#include "model/stage/links.h"
#include "model/text/edit-entries.h"
#include "model/text/edit-sections.h"

/* The layer that now leads those below it. */
typedef struct
{
  gboolean exists;
  const SwLayer *moves_like; /* a layer of the stage before, or NULL */
  double start[SW_N_AXES];
} Lead;

static gboolean
is_controlled (const SwStage *stage, const SwLayer *layer, guint types)
{
  for (guint i = 0; i < stage->n_controllers; i++)
    if ((types & SW_BIT (stage->controllers[i].type))
        && sw_targets_include (&stage->controllers[i].targets, layer->id))
      return TRUE;
  return FALSE;
}

#define WAVE_CONTROLLERS (SW_BIT (SW_CONTROLLER_SIN_X) | SW_BIT (SW_CONTROLLER_SIN_Y))

static gboolean
sways (const SwStage *stage, const SwLayer *layer)
{
  return layer->wave[SW_X][0] != 0 || layer->wave[SW_Y][0] != 0
         || is_controlled (stage, layer, WAVE_CONTROLLERS);
}

/* A layer has room for one wave, which runs on its own counter and, under `hires`, at its own size.
 */
static gboolean
can_take_wave (const SwStage *stage, const SwLayer *layer, const SwLayer *leader)
{
  return !sways (stage, layer) && !stage->space.hires
         && !is_controlled (stage, layer, SW_BIT (SW_CONTROLLER_ENABLE))
         && !is_controlled (stage, leader, SW_BIT (SW_CONTROLLER_ENABLE) | WAVE_CONTROLLERS);
}

static void
write_motion (SwDocument *document, SwEngine engine, SwSectionId id, const SwLayer *motion)
{
  sw_stage_set_numbers (document, engine, id, "start", motion->start);
  sw_stage_set_numbers (document, engine, id, "delta", motion->delta);
  sw_stage_set_numbers (document, engine, id, "velocity", motion->velocity);
  sw_stage_set_numbers (document, engine, id, "sin.x", motion->wave[SW_X]);
  sw_stage_set_numbers (document, engine, id, "sin.y", motion->wave[SW_Y]);
}

static Lead
lead_like (const SwLayer *layer, const double start[SW_N_AXES])
{
  return (Lead){ TRUE, layer, { start[SW_X], start[SW_Y] } };
}

static SwSectionId
add_stand_in (SwDocument *document, SwEngine engine, const char *title, const SwLayer *layer,
              SwSectionId before)
{
  SwSectionId id = sw_edit_add_section (document, title, before, NULL);

  sw_edit_set_plain (document, id, "type", "dummy");
  sw_stage_set_number (document, engine, id, "id", layer->id);
  write_motion (document, engine, id, layer);
  return id;
}

static Lead
unlink_layer (SwDocument *document, const SwStage *stage, const SwLayer *layer, SwSectionId id)
{
  const SwLayer *leader = sw_layer_get_leader (stage, layer);
  gboolean is_ikemen = stage->engine == SW_ENGINE_IKEMEN;
  SwLayer motion = *layer;
  Lead lead = { TRUE, sways (stage, layer) ? NULL : leader };

  for (SwAxis axis = 0; axis < SW_N_AXES; axis++)
    {
      lead.start[axis] = motion.start[axis] = sw_number_tidy (layer->start[axis])
                                              + (leader ? sw_number_tidy (leader->start[axis]) : 0);
      motion.delta[axis] = leader ? leader->delta[axis] : is_ikemen;
      if (!is_ikemen || !layer->has_velocity[axis])
        motion.velocity[axis] = leader ? leader->velocity[axis] : 0;
      else if (leader && leader->velocity[axis] != layer->velocity[axis])
        lead.moves_like = NULL;
    }
  if (leader && sways (stage, leader))
    memcpy (motion.wave, leader->wave, sizeof motion.wave);

  sw_edit_unset (document, id, "positionlink");
  write_motion (document, stage->engine, id, &motion);
  return lead;
}

static gboolean
rebase (SwDocument *document, SwEngine engine, const SwLayer *layer, const Lead *lead)
{
  double start[SW_N_AXES];
  gboolean has_moved = FALSE;

  for (SwAxis axis = 0; axis < SW_N_AXES; axis++)
    {
      double shift
          = sw_number_tidy (lead->moves_like->start[axis]) - sw_number_tidy (lead->start[axis]);

      start[axis] = sw_number_round (sw_number_tidy (layer->start[axis]) + shift, 6);
      has_moved |= shift != 0;
    }
  if (has_moved)
    sw_stage_set_numbers (document, engine, layer->section->id, "start", start);
  return has_moved;
}

static gboolean
repair_follower (SwDocument *document, const SwStage *stage, const SwLayer *layer,
                 const SwLayer *now, Lead *lead)
{
  SwSectionId id = now->section->id;
  const SwLayer *leader = sw_layer_get_leader (stage, layer);

  if (!leader && !lead->exists)
    return FALSE;
  if (leader && lead->moves_like == leader)
    return rebase (document, stage->engine, now, lead);

  if (leader && sways (stage, leader) && !can_take_wave (stage, layer, leader))
    {
      add_stand_in (document, stage->engine, "BG link", leader, id);
      *lead = lead_like (leader, leader->start);
    }
  else
    *lead = unlink_layer (document, stage, layer, id);
  return TRUE;
}

guint
sw_links_repair (SwDocument *document, const SwStage *before, GHashTable *originals)
{
  g_autoptr (SwStage) now = sw_stage_read (sw_document_get_text (document), before->engine, before);
  Lead lead = { FALSE };
  guint n_repaired = 0;

  for (guint i = 0; i < now->n_layers; i++)
    {
      SwSectionId id = now->layers[i].section->id;
      const SwLayer *copied
          = originals ? g_hash_table_lookup (originals, GUINT_TO_POINTER (id)) : NULL;
      const SwLayer *old = copied ? copied : sw_stage_lookup_layer (before, id);

      if (!now->layers[i].position_link)
        lead = lead_like (old, now->layers[i].start);
      else if (old)
        n_repaired += repair_follower (document, before, old, &now->layers[i], &lead) && !copied;
    }
  return n_repaired;
}

/* A dummy is there only to carry the floor, so whoever deletes it means to set the floor free. */
static gboolean
has_lost_floor (const SwStage *before, const SwStage *now)
{
  const SwLayer *old = sw_stage_find_floor_layer (before), *new = sw_stage_find_floor_layer (now);

  return old && (!new || new->section->id != old->section->id)
         && (old->type != SW_LAYER_DUMMY || sw_stage_lookup_layer (now, old->section->id));
}

SwLinkRepair
sw_links_repair_with_floor (SwDocument *document, const SwStage *before)
{
  g_autoptr (SwStage) now = sw_stage_read (sw_document_get_text (document), before->engine, before);
  g_autoptr (GHashTable) originals = g_hash_table_new (NULL, NULL);
  SwLinkRepair repair = { .has_new_floor = has_lost_floor (before, now) };

  if (repair.has_new_floor)
    {
      const SwLayer *carrier = sw_stage_find_floor_layer (before);
      SwSectionId id
          = add_stand_in (document, before->engine, "BG floor link", carrier,
                          now->n_layers > 0 ? now->layers[0].section->id : SW_NO_SECTION);

      /* As a copy of a linked layer, it gets its leader's motion below. */
      if (carrier->position_link)
        sw_edit_set_plain (document, id, "positionlink", "1");
      g_hash_table_insert (originals, GUINT_TO_POINTER (id), (gpointer)carrier);
    }
  repair.n_rewritten = sw_links_repair (document, before, originals);
  return repair;
}
