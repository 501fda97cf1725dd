#pragma once

#include "model/calibration/source.h"

/* The engines know their five characters without any file. `stem` is a name such as "mario-2". */

typedef enum
{
  SW_CHARACTER_MARIO,
  SW_CHARACTER_LUIGI,
  SW_CHARACTER_PEACH,
  SW_CHARACTER_TOAD,
  SW_CHARACTER_LINK,
} SwStockCharacter;

typedef struct
{
  SwStockCharacter character;
  int state; /* from 1; 0 if the name is none of theirs */
} SwStockName;

SwStockName sw_stock_name_parse (const char *stem);

/* A source with that character's hitbox size, or NULL if it is none of them. */
SwCalibrationSource *sw_stock_source_new (const char *stem);
