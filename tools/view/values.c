// SPDX-License-Identifier: GPL-2.0
#include <inttypes.h>
#include <math.h>
#include <stdio.h>

#include "view/values.h"

bool term_value__whole(const struct value *value, u64 *whole)
{
	if (value->flags & VALUE_INTEGER) {
		*whole = value->integer;
		return true;
	}
	if (!(value->number >= 0 && value->number < 0x1p64))
		return false;

	*whole = round(value->number);
	return value->flags & VALUE_ESTIMATED || *whole == value->number;
}

const char *value__format(const struct value *value, bool is_term, char text[VALUE_TEXT_SIZE])
{
	double size = fabs(value->number);
	u64 whole;

	if (value->reason)
		snprintf(text, VALUE_TEXT_SIZE, "n/a");
	else if (is_term && term_value__whole(value, &whole))
		snprintf(text, VALUE_TEXT_SIZE, "%" PRIu64, whole);
	else if (size >= 1e18 || (size != 0 && size < 0.1))
		snprintf(text, VALUE_TEXT_SIZE, "%.3g", value->number);
	else
		snprintf(text, VALUE_TEXT_SIZE, "%.*f", size < 1e6 ? 2 : 0, value->number);
	return text;
}

void value__write_csv(struct out *out, const struct value *value, bool is_term)
{
	u64 whole;

	if (value->reason)
		return;
	if (is_term && term_value__whole(value, &whole))
		out__u64(out, whole);
	else
		out__number(out, value->number);
}

void value__write_json(struct jsonw *writer, const char *key, const struct value *value,
		       bool is_term)
{
	u64 whole;

	if (value->reason)
		jsonw__null(writer, key);
	else if (is_term && term_value__whole(value, &whole))
		jsonw__u64(writer, key, whole);
	else
		jsonw__double(writer, key, value->number);
}

void value__write_json_flags(struct jsonw *writer, unsigned int flags)
{
	if (flags & VALUE_ESTIMATED)
		jsonw__bool(writer, "estimated", true);
	if (flags & VALUE_SPLIT)
		jsonw__bool(writer, "split", true);
	if (flags & VALUE_IMPOSSIBLE)
		jsonw__bool(writer, "impossible", true);
}
