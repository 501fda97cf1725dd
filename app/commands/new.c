#include <glib/gi18n.h>

#include "app/commands/commands.h"
#include "app/commands/input.h"
#include "io/disk/file.h"
#include "io/disk/path.h"
#include "io/files/output.h"
#include "io/files/save.h"
#include "io/picture-file.h"
#include "model/stage-edits/new-stage.h"

static GPtrArray *
load_pictures (GStrv paths)
{
  GPtrArray *artworks = sw_artworks_new ();

  for (guint i = 0; paths[i]; i++)
    {
      g_autoptr (GError) error = NULL;

      sw_progress_show (_("Reading pictures…"), (double)i / g_strv_length (paths));
      SwArtwork *artwork = sw_picture_load (paths[i], &error);
      sw_progress_clear ();
      if (artwork)
        g_ptr_array_add (artworks, artwork);
      else
        sw_command_fail (error);
    }
  return artworks;
}

/* A forgotten OUT.def would otherwise make the first picture the file to write. */
static gboolean
check_output (const char *path, gboolean force, GError **error)
{
  if (!sw_path_has_suffix (path, ".def"))
    g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_INVALID_FILENAME,
                         _("A stage’s name must end in .def"));
  else if (!force && g_file_test (path, G_FILE_TEST_EXISTS))
    g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_EXISTS,
                         _("The file exists; --force replaces it and its sprites"));
  else
    return TRUE;
  sw_file_prefix_error (error, path);
  return FALSE;
}

static gboolean
parse_size (const char *typed, SwStageSize *size, GError **error)
{
  g_autoptr (SwText) text = sw_text_new_utf8 (&sw_dialect_def, "");
  g_autoptr (SwStage) stage = sw_stage_read (text, SW_ENGINE_MUGEN, NULL);
  SwView view;

  if (!sw_command_choose_view (stage, typed, &view, error))
    return FALSE;
  *size = (SwStageSize){ view.width, view.height };
  return TRUE;
}

static SwExit
run (const SwCommand *self, GStrv *words)
{
  g_autofree char *typed_size = NULL;
  gboolean force = FALSE;
  const GOptionEntry options[] = {
    { "size", 0, 0, G_OPTION_ARG_STRING, &typed_size, N_("The size of the game’s screen"), "WxH" },
    { "force", 0, 0, G_OPTION_ARG_NONE, &force, N_("Replace a stage of that name"), NULL },
    { NULL },
  };
  g_autoptr (GError) error = NULL;
  SwStageSize size = { 0 };

  if (!sw_command_parse (self, words, options, 2, G_MAXUINT))
    return SW_EXIT_FAILURE;

  const char *path = (*words)[1];
  if (!check_output (path, force, &error)
      || (typed_size && !parse_size (typed_size, &size, &error)))
    return sw_command_fail (error);

  g_autoptr (GPtrArray) artworks = load_pictures (*words + 2);
  if (artworks->len == 0)
    return SW_EXIT_FAILURE;

  g_autofree char *name = sw_path_get_display_stem (path);
  g_autoptr (SwDocument) document
      = sw_new_stage (name, typed_size ? size : sw_stage_size_suggest (artworks), artworks, &error);

  if (!document || !sw_output_check_text (path, sw_document_get_text (document), NULL, NULL, &error)
      || !sw_save_new_stage (document, path, &error))
    return sw_command_fail (error);
  return artworks->len < g_strv_length (*words + 2) ? SW_EXIT_FOUND_WANTING : SW_EXIT_SUCCESS;
}

const SwCommand sw_command_new = {
  .name = "new",
  .operands = "OUT.def IMAGE...",
  .summary = N_("Make a playable stage from pictures, back to front"),
  .run = run,
};
