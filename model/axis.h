#pragma once

/* Pairs are arrays of two, so that one loop serves both axes. x runs right and y down. */
typedef enum
{
  SW_X,
  SW_Y,
  SW_N_AXES,
} SwAxis;
