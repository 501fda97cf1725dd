#include "model/common/arithmetic.h"

#include <float.h>

#include "model/text/number.h"

#define MAX_DEPTH 32

typedef struct
{
  const char *at;
  guint depth;
  gboolean has_operator;
  SwArithmeticResult result;
} Parser;

static gboolean
take (Parser *parser, const char *symbol)
{
  parser->at += strspn (parser->at, " \t");
  if (parser->result != SW_ARITHMETIC_SOLVED || !g_str_has_prefix (parser->at, symbol))
    return FALSE;
  parser->at += strlen (symbol);
  return TRUE;
}

static gboolean
take_minus (Parser *parser)
{
  return take (parser, "-") || take (parser, "−");
}

static double
fail (Parser *parser)
{
  if (parser->result == SW_ARITHMETIC_SOLVED)
    parser->result = *parser->at == '\0' || g_str_equal (parser->at, ".") ? SW_ARITHMETIC_UNFINISHED
                                                                          : SW_ARITHMETIC_WRONG;
  return 0;
}

static double read_sum (Parser *parser);

static double
read_bracket (Parser *parser)
{
  if (++parser->depth > MAX_DEPTH)
    return fail (parser);

  double number = read_sum (parser);

  parser->depth--;
  return take (parser, ")") ? number : fail (parser);
}

static double
read_number (Parser *parser)
{
  double single;
  gsize length = sw_number_scan_real (sw_slice (parser->at), &single);
  g_autofree char *digits = g_strndup (parser->at, length);

  parser->at += length;
  /* In double precision, so that large whole numbers stay exact. */
  return length > 0 ? g_ascii_strtod (digits, NULL) : fail (parser);
}

static double
read_factor (Parser *parser)
{
  double sign = 1;

  for (;;)
    if (take_minus (parser))
      sign = -sign;
    else if (!take (parser, "+"))
      return sign * (take (parser, "(") ? read_bracket (parser) : read_number (parser));
}

static double
read_product (Parser *parser)
{
  for (double number = read_factor (parser);; parser->has_operator = TRUE)
    if (take (parser, "*") || take (parser, "×"))
      number *= read_factor (parser);
    else if (take (parser, "/") || take (parser, "÷"))
      {
        double divisor = read_factor (parser);

        number = divisor != 0 ? number / divisor : fail (parser);
      }
    else
      return number;
}

static double
read_sum (Parser *parser)
{
  for (double number = read_product (parser);; parser->has_operator = TRUE)
    if (take (parser, "+"))
      number += read_product (parser);
    else if (take_minus (parser))
      number -= read_product (parser);
    else
      return number;
}

SwArithmeticResult
sw_arithmetic_solve (const char *utf8, gboolean whole, double *number)
{
  /* Normalising turns the full-width digits of a Japanese keyboard into plain ones. */
  g_autofree char *text = g_utf8_normalize (utf8, -1, G_NORMALIZE_ALL);

  if (!text)
    return SW_ARITHMETIC_WRONG;

  Parser parser = { g_strdelimit (text, ",", '.') };
  double found = read_sum (&parser);

  if (parser.result != SW_ARITHMETIC_SOLVED)
    return parser.result;
  if (*parser.at != '\0' || isnan (found)
      || (whole && !parser.has_operator && found != round (found)))
    return SW_ARITHMETIC_WRONG;

  /* Without this, 0.1+0.2-0.3 would be written with seventeen zeros and a remainder. */
  if (parser.has_operator && fabs (found) < 1)
    found = sw_number_round (found, 12);
  *number = whole ? CLAMP (round (found), G_MININT, G_MAXINT)
                  : sw_number_tidy (CLAMP (found, -FLT_MAX, FLT_MAX));
  return SW_ARITHMETIC_SOLVED;
}
