#include "tests/support/documents.h"

SwDocument *
test_document_new (const SwDialect *dialect, const char *utf8)
{
  g_autoptr (SwText) text = sw_text_new_utf8 (dialect, utf8);

  return sw_document_new (text);
}

SwStage *
test_stage_new (SwEngine engine, const char *utf8)
{
  g_autoptr (SwText) text = sw_text_new_utf8 (&sw_dialect_def, utf8);

  return sw_stage_read (text, engine, NULL);
}

SwSectionId
test_section_id (SwDocument *document, const char *title)
{
  const SwSection *section = sw_text_find_section (sw_document_get_text (document), title, 0);

  g_assert_nonnull (section);
  return section->id;
}

char *
test_document_dup_bytes (SwDocument *document)
{
  g_autoptr (GBytes) bytes = sw_text_to_bytes (sw_document_get_text (document));

  return sw_slice_dup ((SwSlice){ g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes) });
}
