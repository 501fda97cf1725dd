#include "model/calibration/stock.h"

#define MAX_STATE 11

typedef struct
{
  int width, height, duck_height;
} Size;

static const struct
{
  const char *prefix;
  Size small, big;
} characters[] = {
  { "mario-", { 24, 30, 30 }, { 24, 54, 30 } }, { "luigi-", { 24, 30, 30 }, { 24, 60, 30 } },
  { "peach-", { 24, 38, 26 }, { 24, 60, 30 } }, { "toad-", { 24, 30, 26 }, { 24, 50, 30 } },
  { "link-", { 22, 54, 44 }, { 22, 54, 44 } },
};

SwStockName
sw_stock_name_parse (const char *stem)
{
  for (SwStockCharacter i = 0; i < G_N_ELEMENTS (characters); i++)
    {
      const char *prefix = characters[i].prefix;
      guint64 state;

      if (sw_slice_starts_with (sw_slice (stem), prefix)
          && g_ascii_string_to_unsigned (stem + strlen (prefix), 10, 1, MAX_STATE, &state, NULL))
        return (SwStockName){ i, (int)state };
    }
  return (SwStockName){ 0 };
}

SwCalibrationSource *
sw_stock_source_new (const char *stem)
{
  SwStockName name = sw_stock_name_parse (stem);

  if (name.state == 0)
    return NULL;

  Size size = name.state == 1 ? characters[name.character].small : characters[name.character].big;
  g_autofree char *ini = g_strdup_printf ("[common]\nwidth=%d\nheight=%d\nheight-duck=%d\n",
                                          size.width, size.height, size.duck_height);
  g_autoptr (SwText) text = sw_text_new_utf8 (&sw_dialect_ini, ini);

  return sw_calibration_source_new (text);
}
