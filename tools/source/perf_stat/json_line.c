// SPDX-License-Identifier: GPL-2.0
/*
 * perf stat -j. This is no job for a JSON library, since perf's lines are often not JSON:
 * they hold the locale's decimal commas, nan, and in some versions no closing brace.
 */
#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "source/perf_stat/record.h"

#define NUMBER_SIZE 32

struct member {
	struct slice key;
	struct slice value;
};

/* Undoes the escapes in place. Returns false at a string that does not end. */
static bool take_string(char **at, struct slice *string)
{
	char *from = *at + 1, *to = from;

	string->text = to;
	for (; *from && *from != '"'; from++) {
		from += *from == '\\' && from[1];
		*to++ = *from;
	}
	string->len = to - string->text;
	*at = from + !!*from;
	return *from;
}

static bool take_member(char **at, struct member *member)
{
	char *end;

	*at += strspn(*at, "[{, \t");
	if (**at != '"' || !take_string(at, &member->key))
		return false;

	*at += strspn(*at, ": \t");
	if (**at == '"')
		return take_string(at, &member->value);

	end = *at + strcspn(*at, ",} \t");
	if (*end == ',' && isdigit((u8)end[1]))
		end += 1 + strspn(end + 1, DIGITS);
	member->value = (struct slice){ *at, end - *at };
	*at = end;
	return *end;
}

/* A JSON tool may have rewritten a number with an exponent. */
static struct slice without_exponent(struct slice number, char text[NUMBER_SIZE])
{
	char *end;
	double value = strtod(number.text, &end);

	if (!isdigit((u8)*number.text) || end != number.text + number.len || value >= 0x1p64 ||
	    strspn(number.text, DIGITS ".") >= number.len)
		return number;
	return (struct slice){ text, snprintf(text, NUMBER_SIZE, "%.9f", value) };
}

static bool names_place(struct slice key)
{
	static const char *const keys[] = { "cpu",    "core", "cache", "cluster",
					    "socket", "die",  "node",  "thread" };

	for (size_t i = 0; i < ARRAY_SIZE(keys); i++)
		if (slice__is(key, keys[i]))
			return true;
	return false;
}

static enum line_kind apply_member(struct record *record, const struct member *member)
{
	struct slice key = member->key, value = member->value;
	char text[NUMBER_SIZE];
	struct number number;

	if (slice__is(key, "interval") || slice__is(key, "timestamp"))
		return record__set_time(record, without_exponent(value, text));
	if (slice__is(key, "cgroup") && value.len)
		return record__refuse_cgroup(record, value);

	if (slice__is(key, "event"))
		record->event = value;
	else if (slice__is(key, "unit") && !slice__is(value, "null"))
		record->unit = value;
	else if (slice__is(key, "pcnt-running"))
		record->share = slice__percentage(without_exponent(value, text));
	else if (slice__is(key, "variance"))
		record->noise = slice__percentage(value);
	else if (slice__is(key, "event-runtime") &&
		 number__parse_plain(&number, without_exponent(value, text)))
		record->running_ns = number.whole;
	else if (names_place(key))
		record->place = value;
	return LINE_COUNT;
}

enum line_kind record__parse_json(struct record *record, char *line)
{
	char *at = line + strspn(line, "[ \t");
	struct slice value = {};
	char text[NUMBER_SIZE];
	struct member member;

	if (*at != '{')
		return LINE_FOREIGN;
	if (!strstr(at, "\"counter-value\""))
		return strstr(at, "\"metric") ? LINE_IGNORED : LINE_FOREIGN;

	while (take_member(&at, &member)) {
		if (slice__is(member.key, "counter-value"))
			value = member.value;
		else if (apply_member(record, &member) == LINE_BAD)
			return LINE_BAD;
	}

	if (!value.text || !record->event.len)
		return record__refuse(record, "the line lacks its \"counter-value\" or \"event\"");
	record->is_unmistakable = true;
	if (record__set_value(record, without_exponent(value, text), false) == LINE_BAD)
		return LINE_BAD;

	/* Only this form keeps the fraction of a mean, so the others' rounding is matched. */
	if (!record->unit.len) {
		u32 half = NSEC_PER_SEC / 2, nanos = record->value.nanos;

		record->value.whole += nanos > half || (nanos == half && record->value.whole % 2);
		record->value.nanos = 0;
		record->value.has_decimals = false;
	}
	return LINE_COUNT;
}
