#include "model/text/number.h"

#include <float.h>

/* Enough for the smallest number that single precision holds. */
#define MAX_DECIMALS 46

static gsize
skip_digits (SwSlice bytes, gsize at)
{
  while (at < bytes.length && g_ascii_isdigit (bytes.start[at]))
    at++;
  return at;
}

static gsize
skip_sign (SwSlice bytes, gsize at)
{
  return at + (at < bytes.length && (bytes.start[at] == '-' || bytes.start[at] == '+'));
}

static double
convert (SwSlice bytes, gsize length)
{
  g_autofree char *token = g_strndup (bytes.start, length);

  return g_ascii_strtod (token, NULL);
}

gsize
sw_number_scan_integer (SwSlice bytes, double *number)
{
  gsize first = skip_sign (bytes, 0);
  gsize end = skip_digits (bytes, first);

  if (end == first)
    return 0;
  *number = fmin (fmax (convert (bytes, end), G_MININT), G_MAXINT);
  return end;
}

gsize
sw_number_scan_real (SwSlice bytes, double *number)
{
  gsize first = skip_sign (bytes, 0);
  gsize end = skip_digits (bytes, first);
  gboolean has_point = end < bytes.length && bytes.start[end] == '.';

  if (has_point)
    end = skip_digits (bytes, end + 1);
  if (end == first + has_point)
    return 0;

  if (end < bytes.length && g_ascii_tolower (bytes.start[end]) == 'e')
    {
      gsize exponent = skip_sign (bytes, end + 1);

      if (skip_digits (bytes, exponent) > exponent)
        end = skip_digits (bytes, exponent);
    }
  *number = (float)fmin (fmax (convert (bytes, end), -FLT_MAX), FLT_MAX);
  return end;
}

char *
sw_number_format (double number)
{
  char digits[128];

  if (!isfinite (number) || number == 0)
    return g_strdup ("0");

  number = CLAMP (number, -FLT_MAX, FLT_MAX);
  for (int decimals = 0; decimals <= MAX_DECIMALS; decimals++)
    {
      char format[8];

      g_snprintf (format, sizeof format, "%%.%df", decimals);
      g_ascii_formatd (digits, sizeof digits, format, number);
      if ((float)g_ascii_strtod (digits, NULL) == (float)number)
        break;
    }
  return g_strdup (g_str_equal (digits, "-0") ? "0" : digits);
}

double
sw_number_tidy (double number)
{
  if (!sw_is_given (number))
    return number;

  g_autofree char *digits = sw_number_format (number);
  return g_ascii_strtod (digits, NULL);
}

double
sw_number_round (double number, int decimals)
{
  double scale = pow (10, decimals);

  return round (number * scale) / scale;
}

gboolean
sw_number_same (double a, double b)
{
  if (!sw_is_given (a) || !sw_is_given (b))
    return sw_is_given (a) == sw_is_given (b);
  /* Large integers are exact in the file, and single precision would confuse them. */
  return a == b || (fabs (a) < 1 << FLT_MANT_DIG && (float)a == (float)b);
}

char *
sw_pair_format (const double pair[2], int decimals)
{
  g_autofree char *first = sw_number_format (sw_number_round (pair[0], decimals));
  g_autofree char *second = sw_number_format (sw_number_round (pair[1], decimals));

  return g_strconcat (first, ",\u00a0", second, NULL);
}
