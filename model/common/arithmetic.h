#pragma once

#include <glib.h>

typedef enum
{
  SW_ARITHMETIC_SOLVED,
  SW_ARITHMETIC_UNFINISHED, /* more typing can mend it, as with “200*” */
  SW_ARITHMETIC_WRONG,
} SwArithmeticResult;

/* Works out what is typed into a field for one number: numbers, + - * / and brackets. A decimal
 * comma is taken as a point. For a `whole` number a result is rounded, and a lone fraction is
 * wrong. Only when it is solved is `number` set, to one that a file can hold. */
SwArithmeticResult sw_arithmetic_solve (const char *utf8, gboolean whole, double *number);
