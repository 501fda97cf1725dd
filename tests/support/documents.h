#pragma once

#include "model/stage/stage.h"
#include "model/text/document.h"

SwDocument *test_document_new (const SwDialect *dialect, const char *utf8);
SwStage *test_stage_new (SwEngine engine, const char *utf8);
SwSectionId test_section_id (SwDocument *document, const char *title);
char *test_document_dup_bytes (SwDocument *document);

#define assert_document_is(document, expected)                                                     \
  G_STMT_START                                                                                     \
  {                                                                                                \
    g_autofree char *actual = test_document_dup_bytes (document);                                  \
    g_assert_cmpstr (actual, ==, expected);                                                        \
  }                                                                                                \
  G_STMT_END
