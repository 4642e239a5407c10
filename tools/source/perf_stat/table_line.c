// SPDX-License-Identifier: GPL-2.0
/* [TIME] [PLACE [CPUS]] VALUE [UNIT] EVENT [# REMARK] [( +- NOISE% )] [(SHARE%)] */
#include <ctype.h>
#include <string.h>

#include "source/perf_stat/record.h"

#define BLANKS " \t"
#define COMM_LENGTH 15

static struct slice peek_word(const char *at)
{
	at += strspn(at, BLANKS);
	return (struct slice){ at, strcspn(at, BLANKS) };
}

static struct slice take_word(const char **at)
{
	struct slice word = peek_word(*at);

	*at = word.text + word.len;
	return word;
}

/* A word, and those that continue it where the locale groups digits with a space. */
static struct slice take_value(const char **at)
{
	struct slice value = take_word(at);

	while (**at == ' ' && strspn(*at + 1, DIGITS) == 3 && strchr(" \t.,", (*at)[4]))
		take_word(at);
	value.len = *at - value.text;
	return value;
}

static bool is_time(struct slice word)
{
	size_t whole = strspn(word.text, DIGITS);

	return whole && word.len == whole + 1 + TIME_DECIMALS && strchr(".,", word.text[whole]) &&
	       strspn(word.text + whole + 1, DIGITS) == TIME_DECIMALS;
}

static bool is_value(struct slice word)
{
	return isdigit((u8)*word.text) || !strncmp(word.text, "<not_", strlen("<not_"));
}

/* "CPU3", a core or socket, or a thread as "name-1234". */
static bool is_place(struct slice word)
{
	const char *dash = memrchr(word.text, '-', word.len);

	if (slice__is_aggregate(word))
		return true;
	if (!strncmp(word.text, "CPU", strlen("CPU")))
		return isdigit((u8)word.text[strlen("CPU")]);
	return dash && dash > word.text && isdigit((u8)dash[1]) &&
	       dash + 1 + strspn(dash + 1, DIGITS) == word.text + word.len;
}

/* A thread's name may hold spaces, but no more than COMM_LENGTH characters in all. */
static struct slice take_place(const char **at)
{
	const char *start = peek_word(*at).text, *next = start;
	struct slice word;

	while ((word = take_word(&next)).len && word.text - start < COMM_LENGTH) {
		if (is_place(word)) {
			*at = next;
			return (struct slice){ start, next - start };
		}
		if (word.text == start && (is_value(word) || *start == '#'))
			break;
	}
	return (struct slice){ "", 0 };
}

static bool is_name(struct slice word)
{
	return word.len && !strchr("#([", *word.text);
}

/* A unit stands one space after the value, and perf pads where there is none. */
static bool starts_with_unit(const char *at)
{
	static const char *const units[] = { "msec", "ns", "Joules", "MiB", "Bytes" };
	bool adjacent = *at && !isblank((u8)at[1]);
	struct slice word = take_word(&at);

	if (!is_name(peek_word(at)))
		return false;
	for (size_t i = 0; i < ARRAY_SIZE(units); i++)
		if (slice__is(word, units[i]))
			return true;
	return adjacent && !memchr(word.text, '/', word.len);
}

static void read_parentheses(struct record *record, const char *at)
{
	while ((at = strchr(at, '('))) {
		bool is_noise;
		struct slice text;

		at += 1 + strspn(at + 1, " ");
		is_noise = !strncmp(at, "+-", 2);
		at += strspn(at, "+- ");
		text = (struct slice){ at, strspn(at, DIGITS ".,") };
		if (at[text.len] == '%')
			*(is_noise ? &record->noise : &record->share) = slice__percentage(text);
	}
}

static enum line_kind read_count(struct record *record, const char *at)
{
	struct slice value = take_value(&at), after;

	if (starts_with_unit(at))
		record->unit = take_word(&at);
	record->event = take_word(&at);
	if (!is_name(record->event))
		return record__refuse(record, "a count without an event");

	after = peek_word(at);
	if (slice__is(after, "(msec)"))
		record->unit = (struct slice){ "msec", strlen("msec") };
	else if (*after.text == '[' && !record->place.len)
		record->place = after; /* one of several like PMUs, under --no-merge */
	else if (is_name(after))
		return record__refuse_cgroup(record, after);

	read_parentheses(record, at);
	return record__set_value(record, value, true);
}

enum line_kind record__parse_table(struct record *record, const char *line)
{
	const char *at = line;

	if (is_time(peek_word(at)) && record__set_time(record, take_word(&at)) == LINE_BAD)
		return LINE_BAD;

	record->place = take_place(&at);
	if (slice__is_aggregate(record->place))
		take_word(&at);

	if (is_value(peek_word(at)))
		return read_count(record, at);
	return is_name(peek_word(at)) ? LINE_FOREIGN : LINE_IGNORED;
}
