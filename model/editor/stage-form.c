#include "model/editor/stage-form.h"

#include <glib/gi18n.h>

#include "model/editor/outline.h"
#include "model/stage/edit.h"

struct _SwStageForm
{
  SwForm parent_instance;

  SwStageEditor *editor;
  SwSectionKind kind;
  GArray *ids;
};

G_DEFINE_FINAL_TYPE (SwStageForm, sw_stage_form, SW_TYPE_FORM)

static const SwSection *
find_section (SwForm *form, guint target, const char *key)
{
  SwStageForm *self = SW_STAGE_FORM (form);
  SwSectionId id = g_array_index (self->ids, SwSectionId, target);
  const SwStage *stage = sw_stage_editor_get_stage (self->editor);

  if (self->kind < SW_N_SETTINGS_SECTIONS && stage->sections[self->kind])
    id = stage->sections[self->kind]->id;
  return sw_text_lookup (sw_document_get_text (sw_form_get_document (form)), id);
}

static SwSectionId
ensure_section (SwForm *form, guint target, const char *key)
{
  SwStageForm *self = SW_STAGE_FORM (form);

  if (self->kind >= SW_N_SETTINGS_SECTIONS)
    return SW_FORM_CLASS (sw_stage_form_parent_class)->ensure_section (form, target, key);
  return sw_stage_ensure_settings (sw_form_get_document (form),
                                   sw_stage_editor_get_stage (self->editor), self->kind);
}

/* A layer shows a sprite or an action, and the key of the other would only puzzle. */
static gboolean
is_unused_content (const SwLayer *layer, const SwKey *key)
{
  gboolean is_animated = layer->shows == SW_SHOWS_ACTION || layer->type == SW_LAYER_ANIM;
  gboolean is_still = layer->shows == SW_SHOWS_SPRITE || !is_animated;

  return (!is_still && g_str_equal (key->name, "spriteno"))
         || (!is_animated && g_str_equal (key->name, "actionno"));
}

static gboolean
shows (SwForm *form, const SwKey *key)
{
  SwStageForm *self = SW_STAGE_FORM (form);
  const SwLayer *layer = sw_stage_lookup_layer (sw_stage_editor_get_stage (self->editor),
                                                g_array_index (self->ids, SwSectionId, 0));

  if (layer && is_unused_content (layer, key) && sw_form_read (form, key).origin != SW_ORIGIN_OWN)
    return FALSE;
  /* Such a section would otherwise be an empty page. */
  return self->kind == SW_SECTION_SCALING || self->kind == SW_SECTION_MODEL
         || SW_FORM_CLASS (sw_stage_form_parent_class)->shows (form, key);
}

static const char *
get_caveat (SwForm *form, const SwKey *key)
{
  return key->engines == SW_BIT (SW_ENGINE_IKEMEN) ? _("Only Ikemen GO obeys this.") : NULL;
}

static void
sw_stage_form_finalize (GObject *object)
{
  SwStageForm *self = SW_STAGE_FORM (object);

  g_clear_object (&self->editor);
  g_array_unref (self->ids);
  G_OBJECT_CLASS (sw_stage_form_parent_class)->finalize (object);
}

static void
sw_stage_form_class_init (SwStageFormClass *class)
{
  G_OBJECT_CLASS (class)->finalize = sw_stage_form_finalize;
  SW_FORM_CLASS (class)->find_section = find_section;
  SW_FORM_CLASS (class)->ensure_section = ensure_section;
  SW_FORM_CLASS (class)->shows = shows;
  SW_FORM_CLASS (class)->get_caveat = get_caveat;
}

static void
sw_stage_form_init (SwStageForm *self)
{
}

SwForm *
sw_stage_form_new (SwStageEditor *editor)
{
  SwSectionId current = sw_selection_get_current (sw_stage_editor_get_selection (editor));

  if (current == SW_NO_SECTION)
    return NULL;

  SwStageForm *self = g_object_new (SW_TYPE_STAGE_FORM, NULL);
  const SwStage *stage = sw_stage_editor_get_stage (editor);

  self->editor = g_object_ref (editor);
  self->kind = sw_stage_editor_get_kind (editor, current);
  self->ids = sw_stage_editor_list_selected (editor, self->kind);

  guint count = self->ids->len;
  g_autofree char *title
      = count > 1 ? g_strdup_printf (ngettext ("%u selected", "%u selected", count), count)
                  : sw_outline_dup_title (stage, self->kind, current);

  sw_form_setup (SW_FORM (self), sw_stage_editor_get_document (editor),
                 sw_stage_schema (self->kind), sw_engine_get_reading (stage->engine), count, title);
  return SW_FORM (self);
}
