#pragma once

#include "model/stage-editor/layer-probe.h"
#include "tests/support/blocks.h"
#include "tests/support/documents.h"

/* An editor of this text, with the sprites of blocks.h. */
SwStageEditor *test_editor_new (SwEngine engine, const char *text);

/* Names are those of layers, without “BG”, and have spaces between them. */
const SwLayer *test_editor_get_layer (SwStageEditor *editor, const char *name);
void test_editor_select (SwStageEditor *editor, const char *names);

/* Selects them, and returns their ids in file order. */
GArray *test_editor_list (SwStageEditor *editor, const char *names);

/* From the editor's camera. */
SwLayerBounds test_editor_measure (SwStageEditor *editor, const char *name);

#define assert_editor_is(editor, expected)                                                         \
  assert_document_is (sw_stage_editor_get_document (editor), expected)

void assert_editor_has (SwStageEditor *editor, const char *part);

/* Adds a test that is run once for each engine. */
void test_add_for_engines (const char *path, void (*test) (SwEngine engine));
