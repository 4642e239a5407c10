// SPDX-License-Identifier: GPL-2.0
#include <math.h>

#include "util/json_writer.h"

struct out *jsonw__value(struct jsonw *writer, const char *key)
{
	if (writer->after_value)
		out__char(writer->out, ',');
	if (key) {
		out__json_string(writer->out, key);
		out__char(writer->out, ':');
	}
	writer->after_value = true;
	return writer->out;
}

static void punctuate(struct jsonw *writer, char c, bool ends_value)
{
	out__char(writer->out, c);
	writer->after_value = ends_value;
}

void jsonw__object(struct jsonw *writer, const char *key)
{
	jsonw__value(writer, key);
	punctuate(writer, '{', false);
}

void jsonw__end_object(struct jsonw *writer)
{
	punctuate(writer, '}', true);
}

void jsonw__array(struct jsonw *writer, const char *key)
{
	jsonw__value(writer, key);
	punctuate(writer, '[', false);
}

void jsonw__end_array(struct jsonw *writer)
{
	punctuate(writer, ']', true);
}

void jsonw__string(struct jsonw *writer, const char *key, const char *text)
{
	if (text)
		out__json_string(jsonw__value(writer, key), text);
	else
		jsonw__null(writer, key);
}

void jsonw__double(struct jsonw *writer, const char *key, double value)
{
	if (!isfinite(value))
		jsonw__null(writer, key);
	else if (value == trunc(value) && fabs(value) < 1e14)
		out__fixed(jsonw__value(writer, key), value, 1);
	else
		out__printf(jsonw__value(writer, key), "%.15g", value);
}

void jsonw__u64(struct jsonw *writer, const char *key, u64 value)
{
	out__u64(jsonw__value(writer, key), value);
}

void jsonw__seconds(struct jsonw *writer, const char *key, u64 ns)
{
	out__seconds(jsonw__value(writer, key), ns);
}

void jsonw__bool(struct jsonw *writer, const char *key, bool value)
{
	out__str(jsonw__value(writer, key), value ? "true" : "false");
}

void jsonw__null(struct jsonw *writer, const char *key)
{
	out__str(jsonw__value(writer, key), "null");
}

void jsonw__end_line(struct jsonw *writer)
{
	punctuate(writer, '\n', false);
}
