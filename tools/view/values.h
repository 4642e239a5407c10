/* SPDX-License-Identifier: GPL-2.0 */
/* One value in each of the formats. */
#ifndef A4XX_VIEW_VALUES_H
#define A4XX_VIEW_VALUES_H

#include "core/row.h"

/* False if the term's value has a fraction that matters. An estimate's does not. */
bool term_value__whole(const struct value *value, u64 *whole);

static inline double to_ms(u64 ns)
{
	return (double)ns / NSEC_PER_MSEC;
}

#define VALUE_TEXT_SIZE 32
/* For people: a whole count, a few digits of anything else, or "n/a". Returns @text. */
const char *value__format(const struct value *value, bool is_term, char text[VALUE_TEXT_SIZE]);

/* For programs: an empty cell or null if it is n/a, and a count with every digit. */
void value__write_csv(struct out *out, const struct value *value, bool is_term);
void value__write_json(struct jsonw *writer, const char *key, const struct value *value,
		       bool is_term);
/* "estimated", "split" and "impossible", each only if it is true. */
void value__write_json_flags(struct jsonw *writer, unsigned int flags);

#endif
