#pragma once

#include <json-glib/json-glib.h>

#include "model/text/schema.h"
#include "model/text/text.h"

/* Whole numbers have no point, others their shortest form, and SW_ABSENT is null. */
void sw_json_add_number (JsonBuilder *builder, double number);
void sw_json_add_numbers (JsonBuilder *builder, const double *numbers, guint count);

/* These add a member to the open object. */
void sw_json_set_number (JsonBuilder *builder, const char *name, double number);
void sw_json_set_string (JsonBuilder *builder, const char *name, const char *utf8);
void sw_json_set_slice (JsonBuilder *builder, const char *name, const SwText *text, SwSlice bytes);
void sw_json_set_value (JsonBuilder *builder, const SwText *text, const SwKey *key,
                        const SwReading *reading, const SwValue *value);

void sw_json_print (JsonBuilder *builder);
