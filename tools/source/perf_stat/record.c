// SPDX-License-Identifier: GPL-2.0
/* What the three forms share: above all, numbers as any locale prints them. */
#include <ctype.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "source/perf_stat/record.h"

#define MAX_QUOTED 60

void record__init(struct record *record)
{
	*record = (struct record){ .place.text = "", .pmu.text = "", .unit.text = "", .share = -1 };
}

enum line_kind record__refuse(struct record *record, const char *fmt, ...)
{
	va_list args;

	va_start(args, fmt);
	vsnprintf(record->fault, sizeof(record->fault), fmt, args);
	va_end(args);
	return LINE_BAD;
}

enum line_kind record__refuse_text(struct record *record, struct slice text, const char *why)
{
	return record__refuse(record, "'%.*s' %s",
			      (int)(text.len < MAX_QUOTED ? text.len : MAX_QUOTED), text.text, why);
}

enum line_kind record__refuse_cgroup(struct record *record, struct slice name)
{
	return record__refuse_text(
		record, name, "follows the event: if it is a cgroup, run perf stat without -G");
}

bool slice__is(struct slice slice, const char *text)
{
	return slice.len == strlen(text) && !memcmp(slice.text, text, slice.len);
}

bool slice__is_aggregate(struct slice slice)
{
	return slice.len > 1 && strchr("SN", *slice.text) && isdigit((u8)slice.text[1]) &&
	       strspn(slice.text, DIGITS "SNDCLI-") >= slice.len;
}

bool slice__is_place(struct slice word)
{
	const char *dash = memrchr(word.text, '-', word.len);

	if (slice__is_aggregate(word))
		return true;
	if (!strncmp(word.text, "CPU", strlen("CPU")) && isdigit((u8)word.text[strlen("CPU")]))
		return true;
	return dash && dash > word.text && isdigit((u8)dash[1]) &&
	       dash + 1 + strspn(dash + 1, DIGITS) >= word.text + word.len;
}

bool slice__is_event(struct slice name)
{
	bool has_letter = false, in_terms = false;

	if (!name.len || !(isalnum((u8)*name.text) || *name.text == '_'))
		return false;
	for (size_t i = 0; i < name.len; i++) {
		u8 c = name.text[i];

		has_letter |= isalpha(c);
		in_terms ^= c == '/';
		if (!isalnum(c) && !strchr(in_terms ? "_-.:/@=,+*?!'[]" : "_-.:/@=,+*?[]", c))
			return false;
	}
	return has_letter && !strchr(".,:=", name.text[name.len - 1]);
}

bool slice__is_unit(struct slice slice)
{
	static const char *const units[] = { "msec",  "ns",    "Joules", "MiB", "KiB", "MB",
					     "Bytes", "Watts", "MHz",	 "M",	"C" };

	for (size_t i = 0; i < ARRAY_SIZE(units); i++)
		if (slice__is(slice, units[i]))
			return true;
	return false;
}

bool slice__is_clock(struct slice name)
{
	const char *colon = memchr(name.text, ':', name.len);

	if (colon)
		name.len = colon - name.text;
	return slice__is(name, "task-clock") || slice__is(name, "cpu-clock");
}

/* The length of the mark between groups of digits at @text, or 0. */
static size_t group_mark_length(const char *text)
{
	/* The last four: no-break, narrow no-break and thin spaces, and an apostrophe. */
	static const char *const marks[] = {
		",", ".", "'", " ", "\xc2\xa0", "\xe2\x80\xaf", "\xe2\x80\x89", "\xe2\x80\x99",
	};

	for (size_t i = 0; i < ARRAY_SIZE(marks); i++)
		if (!strncmp(text, marks[i], strlen(marks[i])))
			return strlen(marks[i]);
	return 0;
}

/* How many digits there are from @at on. */
static size_t digits_at(struct slice text, size_t at)
{
	size_t len = 0;

	while (at + len < text.len && isdigit((u8)text.text[at + len]))
		len++;
	return len;
}

static bool append_digits(u64 *whole, const char *digits, size_t len)
{
	for (size_t i = 0; i < len; i++)
		if (__builtin_mul_overflow(*whole, 10, whole) ||
		    __builtin_add_overflow(*whole, digits[i] - '0', whole))
			return false;
	return true;
}

/* The rest of @text from @at: nothing, or a decimal mark and digits. */
static bool parse_fraction(struct number *number, struct slice text, size_t at)
{
	u32 weight = NSEC_PER_SEC;

	number->nanos = 0;
	number->has_decimals = at < text.len;
	if (at == text.len)
		return true;
	if (!strchr(".,", text.text[at]) || at + 1 == text.len ||
	    at + 1 + digits_at(text, at + 1) != text.len)
		return false;

	while (++at < text.len && (weight /= 10))
		number->nanos += weight * (text.text[at] - '0');
	return true;
}

/* A spreadsheet's "1.2345E+04", unless it has dropped digits before the decimal mark. */
static bool parse_scientific(struct number *number, struct slice text)
{
	size_t decimals = digits_at(text, 2);
	const char *mark = text.text + 2 + decimals;
	u32 weight = NSEC_PER_SEC;
	long nr_whole;

	if (!isdigit((u8)*text.text) || !strchr(".,", text.text[1]) ||
	    text.len != 2 + decimals + strlen("E+00") || *mark != 'E' || !strchr("+-", mark[1]) ||
	    digits_at(text, text.len - 2) != 2)
		return false;

	nr_whole = 1 + (mark[1] == '-' ? -1 : 1) * ((mark[2] - '0') * 10 + mark[3] - '0');
	if (nr_whole > (long)decimals + 1)
		return false;

	*number = (struct number){};
	for (long i = nr_whole < 0 ? nr_whole : 0; i <= (long)decimals; i++) {
		const char *digit = i < 0 ? "0" : text.text + i + !!i;

		if (i >= nr_whole)
			number->nanos += (weight /= 10) * (*digit - '0');
		else if (!append_digits(&number->whole, digit, 1))
			return false;
	}
	number->has_decimals = number->nanos;
	return true;
}

bool number__parse_plain(struct number *number, struct slice text)
{
	size_t len = digits_at(text, 0);

	if (text.len > 2 && memchr(text.text, 'E', text.len))
		return parse_scientific(number, text);

	number->whole = 0;
	return len && append_digits(&number->whole, text.text, len) &&
	       parse_fraction(number, text, len);
}

/*
 * perf prints a count with no decimals or with two, and every locale's last group has
 * three digits, so no locale need be known. Inner groups have two in India. Returns the
 * number of marks, or 0 if @text is not grouped like that.
 */
static unsigned int parse_grouped(struct number *number, struct slice text)
{
	size_t at = digits_at(text, 0), group = 0;
	const char *mark = text.text + at;
	size_t mark_len = at < text.len ? group_mark_length(mark) : 0;
	unsigned int nr = 0;

	if (!at || at > 3 || *text.text == '0' || !mark_len)
		return 0;

	number->whole = 0;
	append_digits(&number->whole, text.text, at);
	for (; at + mark_len < text.len && !memcmp(text.text + at, mark, mark_len); nr++) {
		at += mark_len;
		group = digits_at(text, at);
		if (group < 2 || group > 3 || !append_digits(&number->whole, text.text + at, group))
			return 0;
		at += group;
	}
	return group == 3 && parse_fraction(number, text, at) ? nr : 0;
}

bool number__parse(struct number *number, struct slice text)
{
	return parse_grouped(number, text) || number__parse_plain(number, text);
}

enum line_kind record__set_value(struct record *record, struct slice text, bool grouped)
{
	bool may_have_decimals = record->unit.len && !slice__is(record->unit, "ns");
	struct number plain;
	bool is_plain = number__parse_plain(&plain, text);

	if (slice__is(text, NOT_COUNTED) || slice__is(text, NOT_SUPPORTED)) {
		record->state = slice__is(text, NOT_COUNTED) ? UNCOUNTED : UNSUPPORTED;
		return LINE_COUNT;
	}

	if (slice__is_clock(record->event) && record->unit.len && !slice__is(record->unit, "ns") &&
	    !slice__is(record->unit, "msec"))
		return record__refuse_text(record, record->unit,
					   "is no unit of a clock: perf stat prints msec or ns");

	if (grouped && parse_grouped(&record->value, text)) {
		if (is_plain && may_have_decimals)
			return record__refuse_text(
				record, text,
				"is ambiguous: the mark may be decimal or separate thousands. Run perf stat with LC_ALL=C");
		return LINE_COUNT;
	}

	record->value = plain;
	if (is_plain)
		return LINE_COUNT;
	if (memchr(text.text, 'E', text.len) && memchr(text.text, '+', text.len))
		return record__refuse_text(
			record, text,
			"was rounded, as by a spreadsheet: use the file that perf wrote");
	return record__refuse_text(record, text, "is not a count from 0 to 2^64-1");
}

enum line_kind record__set_time(struct record *record, struct slice text)
{
	struct number seconds;

	if (!number__parse_plain(&seconds, text) || seconds.whole > UINT32_MAX)
		return record__refuse_text(record, text, "is not a time in seconds");

	record->has_time = true;
	record->time_ns = seconds.whole * NSEC_PER_SEC + seconds.nanos;
	return LINE_COUNT;
}

double slice__percentage(struct slice text)
{
	struct number number;

	if (text.len && text.text[text.len - 1] == '%')
		text.len--;
	if (!number__parse_plain(&number, text))
		return -1;
	return (number.whole + (double)number.nanos / NSEC_PER_SEC) / 100;
}
