/* SPDX-License-Identifier: GPL-2.0 */
/* Numbers in the page's data, no longer than a reader needs. */
#ifndef A4XX_VIEW_HTML_NUMBERS_H
#define A4XX_VIEW_HTML_NUMBERS_H

#include <math.h>

#include "core/row.h"
#include "util/json_writer.h"

/* NAN for n/a */
static inline double value__number(const struct value *value)
{
	return value->reason ? NAN : value->number;
}

/* Counts keep every digit. NAN is null. */
static inline void jsonw__short(struct jsonw *json, const char *key, double number)
{
	if (isfinite(number))
		out__number(jsonw__value(json, key), number);
	else
		jsonw__null(json, key);
}

#endif
