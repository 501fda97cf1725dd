#pragma once

#include "model/stage/members.h"
#include "tests/support/documents.h"

/* A document in an open transaction, with the stage that it held at first. */
typedef struct
{
  SwDocument *document;
  SwStage *stage;
  GArray *ids;
} Edit;

static inline Edit
edit_begin_as (SwEngine engine, const char *utf8)
{
  SwDocument *document = test_document_new (&sw_dialect_def, utf8);

  sw_document_begin (document, "Test");
  return (Edit){ document, sw_stage_read (sw_document_get_text (document), engine, NULL),
                 sw_ids_new () };
}

#define edit_begin(utf8) edit_begin_as (SW_ENGINE_MUGEN, utf8)

static inline void
edit_clear (Edit *edit)
{
  sw_document_commit (edit->document);
  g_object_unref (edit->document);
  sw_stage_unref (edit->stage);
  g_array_unref (edit->ids);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Edit, edit_clear)

static inline void
edit_read_again (Edit *edit)
{
  g_autoptr (SwStage) old = edit->stage;

  edit->stage = sw_stage_read (sw_document_get_text (edit->document), old->engine, old);
}

/* The ids of sections whose titles are separated by `|`; lent until the next call. */
static inline const GArray *
edit_ids (Edit *edit, const char *titles)
{
  g_auto (GStrv) parts = g_strsplit (titles, "|", -1);

  g_array_set_size (edit->ids, 0);
  for (guint i = 0; parts[i]; i++)
    g_array_append_vals (edit->ids, &(SwSectionId){ test_section_id (edit->document, parts[i]) },
                         1);
  return edit->ids;
}
