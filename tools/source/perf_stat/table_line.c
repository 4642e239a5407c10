// SPDX-License-Identifier: GPL-2.0
/* [TIME] [PLACE [CPUS]] VALUE [UNIT] EVENT [[PMU]] [# METRIC] [( +- NOISE% )] [(SHARE%)] */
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

/* A thread's name may hold spaces, but no more than COMM_LENGTH characters in all. */
static struct slice take_place(const char **at)
{
	const char *start = peek_word(*at).text, *next = start;
	struct slice word;

	while ((word = take_word(&next)).len && word.text - start < COMM_LENGTH) {
		if (slice__is_place(word)) {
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
	bool adjacent = *at && !isblank((u8)at[1]);
	struct slice word = take_word(&at);

	if (!is_name(peek_word(at)))
		return false;
	return slice__is_unit(word) || (adjacent && !memchr(word.text, '/', word.len));
}

/* Reads "( +- 0.5% )", "(50.00%)", or the "[50.00%]" and "(scaled from 50.00%)" of old. */
static bool read_note(struct record *record, const char *at)
{
	bool is_noise;
	struct slice number;

	at += 1 + strspn(at + 1, BLANKS);
	is_noise = !strncmp(at, "+-", strlen("+-"));
	if (is_noise)
		at += strlen("+-");
	else if (!strncmp(at, "scaled from", strlen("scaled from")))
		at += strlen("scaled from");
	at += strspn(at, BLANKS);

	number = (struct slice){ at, strcspn(at, "%)]") };
	if (at[number.len] != '%' || !strchr(")]", *peek_word(at + number.len + 1).text))
		return false;
	/* The noise of a count of zero is nan. */
	if (slice__percentage(number) < 0)
		return is_noise;

	*(is_noise ? &record->noise : &record->share) = slice__percentage(number);
	return true;
}

/* Reads the notes that end the line, and returns where they begin. */
static const char *read_notes(struct record *record, const char *start)
{
	for (const char *end = strchr(start, '\0');;) {
		const char *open;

		while (end > start && isblank((u8)end[-1]))
			end--;
		if (end == start || !strchr(")]", end[-1]))
			return end;

		open = memrchr(start, end[-1] == ')' ? '(' : '[', end - start);
		if (!open || !read_note(record, open))
			return end;
		record->is_unmistakable = true;
		end = open;
	}
}

/* All that follows the event's name. */
static enum line_kind read_tail(struct record *record, const char *at)
{
	struct slice word = peek_word(at);
	const char *notes = read_notes(record, at);

	if (slice__is(word, "(msec)")) {
		record->unit = (struct slice){ "msec", strlen("msec") };
		take_word(&at);
	} else if (*word.text == '[' && isalpha((u8)word.text[1])) {
		/* One of several like PMUs, under --no-merge. */
		record->pmu = take_word(&at);
	}

	word = peek_word(at);
	if (word.text >= notes || *word.text == '#')
		return LINE_COUNT;
	if (is_name(word))
		return record__refuse_cgroup(record, word);
	return record__refuse_text(record, (struct slice){ word.text, notes - word.text },
				   "follows the event, and is nothing that perf stat prints");
}

static enum line_kind read_count(struct record *record, const char *at)
{
	struct slice value = take_value(&at);

	if (starts_with_unit(at))
		record->unit = take_word(&at);
	record->event = take_word(&at);
	if (!is_name(record->event))
		return record__refuse(record, "a count without an event");
	if (!slice__is_event(record->event))
		return record__refuse_text(record, record->event, "is not the name of an event");

	if (read_tail(record, at) == LINE_BAD)
		return LINE_BAD;
	return record__set_value(record, value, true);
}

/* A group of metrics has its name, and perhaps "(PMU)", where a count would stand. */
static bool is_group_heading(const char *at)
{
	if (!slice__is_event(take_word(&at)))
		return false;
	if (*peek_word(at).text == '(')
		take_word(&at);
	return slice__is(peek_word(at), "#");
}

enum line_kind record__parse_table(struct record *record, const char *line)
{
	const char *at = line;
	struct slice word;

	if (is_time(peek_word(at)) && record__set_time(record, take_word(&at)) == LINE_BAD)
		return LINE_BAD;
	record->is_unmistakable = record->has_time;

	record->place = take_place(&at);
	if (slice__is_aggregate(record->place))
		take_word(&at);

	word = peek_word(at);
	if (is_value(word))
		return read_count(record, at);
	if (*word.text == '#' || *word.text == '(' || *word.text == '[') {
		read_notes(record, at);
		return *word.text == '#' || record->is_unmistakable ? LINE_SEQUEL : LINE_FOREIGN;
	}
	return !word.len || is_group_heading(at) ? LINE_IGNORED : LINE_FOREIGN;
}

bool table__is_aligned(const struct record *record, const char *line)
{
	return isblank((u8)*line) || record->place.len || record->is_unmistakable ||
	       slice__is_unit(record->unit) || strstr(line, "  ") || strchr(line, '\t');
}
