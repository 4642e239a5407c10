/* SPDX-License-Identifier: GPL-2.0 */
/* What every view says about a row besides its numbers, worded once. */
#ifndef A4XX_VIEW_NOTES_H
#define A4XX_VIEW_NOTES_H

#include "core/row.h"
#include "util/json_writer.h"

/* "interval", "job", "total", "process" or "unattributed" */
const char *row__kind(const struct row *row);
/* "every process" or "selected jobs"; NULL if the run has no GPU event. */
const char *row__scope(const struct row *row, const struct run *run);
/* False if the term's value has a fraction that matters. An estimate's does not. */
bool term_value__whole(const struct value *value, u64 *whole);

#define VALUE_TEXT_SIZE 32
/* For people: a whole count, a few digits of anything else, or "n/a". Returns @text. */
const char *value__format(const struct value *value, bool is_term, char text[VALUE_TEXT_SIZE]);

/* For programs: an empty cell or null if it is n/a, and a count with every digit. */
void value__write_csv(struct out *out, const struct value *value, bool is_term);
void value__write_json(struct jsonw *writer, const char *key, const struct value *value,
		       bool is_term);
/* "estimated", "split" and "impossible", each only if it is true. */
void value__write_json_flags(struct jsonw *writer, unsigned int flags);

/* The warnings that the total row calls for, as lines of text. */
void notes__write_warnings(struct out *out, const struct run *run, const struct row *total);
/* The same on stderr, each after "@origin: " unless that is NULL. */
void notes__warn(const char *origin, const struct run *run, const struct row *total);

#endif
