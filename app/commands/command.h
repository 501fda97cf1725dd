#pragma once

#include <glib/gi18n.h>

#include "model/stage/engine.h"
#include "model/text/text.h"

typedef enum
{
  SW_EXIT_SUCCESS,
  SW_EXIT_FOUND_WANTING, /* problems found, or no such key */
  SW_EXIT_FAILURE,       /* bad usage, or a file that cannot be read or written */
} SwExit;

typedef struct SwCommand SwCommand;

/* A subcommand. Its texts are marked with N_(); `run` gets the words from its own name on. */
struct SwCommand
{
  const char *name;
  const char *operands;
  const char *summary;
  SwExit (*run) (const SwCommand *self, GStrv *words);
};

/* Rows for the options that several commands take. */
// clang-format off
#define SW_ENGINE_OPTION(id) \
  { "engine", 0, 0, G_OPTION_ARG_STRING, id, N_("Read it as this engine does"), "E" }
#define SW_ENCODING_OPTION \
  { "encoding", 0, 0, G_OPTION_ARG_CALLBACK, (gpointer)sw_command_take_encoding, \
    N_("The encoding of text files that are not UTF-8"), "NAME" }
#define SW_JSON_OPTION(flag) { "json", 0, 0, G_OPTION_ARG_NONE, flag, N_("Print JSON") }
#define SW_OUTPUT_OPTION(path) \
  { "output", 'o', 0, G_OPTION_ARG_FILENAME, path, N_("Write to OUT, not in place"), "OUT" }
// clang-format on

gboolean sw_command_take_encoding (const char *option, const char *name, gpointer unused,
                                   GError **error);

/* Takes the options out of `words`, leaving the name and from `min` to `max` operands, or says what
 * is wrong. `options` may be NULL. */
gboolean sw_command_parse (const SwCommand *self, GStrv *words, const GOptionEntry *options,
                           guint min, guint max);

/* The engine that --engine names or, for NULL, the one that the stage is meant for. */
gboolean sw_command_choose_engine (const char *id, const SwText *text, SwEngine *engine,
                                   GError **error);

/* A line on standard output, as UTF-8 in any locale so that scripts can read it. */
void sw_print_result (const char *format, ...) G_GNUC_PRINTF (1, 2);

/* One line on standard error. Control characters, which users' text may hold, are escaped. */
void sw_print_message (const char *format, ...) G_GNUC_PRINTF (1, 2);
SwExit sw_command_fail (const GError *error);
SwExit sw_command_fail_usage (const SwCommand *self);
