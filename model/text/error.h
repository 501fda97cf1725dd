#pragma once

#include <glib.h>

#define SW_TEXT_ERROR (sw_text_error_quark ())

typedef enum
{
  SW_TEXT_ERROR_CHARSET,   /* the file's encoding lacks a character */
  SW_TEXT_ERROR_STRUCTURE, /* the words would be read as more than a key, value or title */
  SW_TEXT_ERROR_KIND,      /* the file is not what it was opened as */
  SW_TEXT_ERROR_GUESS,     /* the user has to say first which encoding the file has */
  SW_TEXT_ERROR_LIMIT,     /* too many lines */
} SwTextError;

GQuark sw_text_error_quark (void);
