#include <glib/gi18n.h>

#include "app/commands/commands.h"
#include "app/commands/progress.h"
#include "io/sff/sff.h"
#include "io/sprite-folder.h"

static SwFolderReport
start_report (const char *label)
{
  SwFolderReport report = sw_folder_report_start ();

  report.progress = sw_progress_on_terminal (label);
  return report;
}

static SwExit
export_sprites (const char *path, const char *folder)
{
  g_autoptr (GError) error = NULL;
  g_auto (SwFolderReport) report = start_report (_("Exporting sprites…"));
  g_autoptr (SwSpriteBank) bank = sw_sff_load (path, &error);
  gboolean exported = bank && sw_sprite_folder_export (bank, folder, &report, &error);

  sw_progress_clear ();
  if (!exported)
    return sw_command_fail (error);
  for (guint i = 0; i < report.complaints->len; i++)
    sw_print_message ("%s: %s", path, (char *)report.complaints->pdata[i]);
  return report.complaints->len > 0 ? SW_EXIT_FOUND_WANTING : SW_EXIT_SUCCESS;
}

static void
print_sentence (gpointer sentence, gpointer unused)
{
  sw_print_message ("%s", (char *)sentence);
}

static SwExit
pack_sprites (const char *table, const char *output, SwSffVersion version)
{
  g_autoptr (GError) error = NULL;
  g_auto (SwFolderReport) report = start_report (_("Reading pictures…"));
  g_autoptr (SwSpriteBank) bank = sw_sprite_folder_load (table, version, &report, &error);

  sw_progress_clear ();
  g_ptr_array_foreach (report.remarks, print_sentence, NULL);
  g_ptr_array_foreach (report.complaints, print_sentence, NULL);
  if (!bank || !sw_sff_save (output, bank, &error))
    return sw_command_fail (error);
  return report.complaints->len > 0 ? SW_EXIT_FOUND_WANTING : SW_EXIT_SUCCESS;
}

static SwExit
run (const SwCommand *self, GStrv *words)
{
  g_autofree char *output = NULL;
  int major = 2;
  const GOptionEntry options[] = {
    { "output", 'o', 0, G_OPTION_ARG_FILENAME, &output, N_("The sprite file to pack into"),
      "FILE.sff" },
    { "sff", 0, 0, G_OPTION_ARG_INT, &major,
      N_("Pack as version 1.01, for old engines, or 2.01 (the default)"), "1|2" },
    { NULL },
  };

  if (!sw_command_parse (self, words, options, 2, 3))
    return SW_EXIT_FAILURE;

  GStrv operands = *words + 1;
  if (g_str_equal (operands[0], "export") && operands[2] && !output)
    return export_sprites (operands[1], operands[2]);
  if (g_str_equal (operands[0], "pack") && !operands[2] && output && (major == 1 || major == 2))
    return pack_sprites (operands[1], output, major == 1 ? SW_SFF_1_01 : SW_SFF_2_01);
  return sw_command_fail_usage (self);
}

const SwCommand sw_command_sprites = {
  .name = "sprites",
  .operands = "export FILE.sff DIR | pack DIR/sprites.tsv -o FILE.sff [--sff 1|2]",
  .summary = N_("Turn a sprite file into pictures, or pictures into one"),
  .run = run,
};
