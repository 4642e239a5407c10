// SPDX-License-Identifier: GPL-2.0
/*
 * [TIME] [PLACE [CPUS]] VALUE UNIT EVENT [NOISE%] RUNNING SHARE ...
 *
 * perf quotes nothing, so the separator may also stand inside an event's name, or be
 * the decimal comma. Fields are therefore told apart by what they hold.
 */
#include <ctype.h>
#include <string.h>

#include "source/perf_stat/record.h"

#define MAX_FIELDS 64

static const char *const usual_separators[] = { ",", ";", "\t", "|" };

struct fields {
	struct slice items[MAX_FIELDS];
	size_t nr;
	bool commas; /* the separator is a comma */
	bool usual; /* no event's name holds it, except between slashes */
};

static struct slice trim(const char *start, const char *end)
{
	while (start < end && isblank((u8)*start))
		start++;
	while (start < end && isblank((u8)end[-1]))
		end--;
	return (struct slice){ start, end - start };
}

static void split(struct fields *fields, const char *line, const char *separator)
{
	const char *at = line + strspn(line, " ");

	*fields = (struct fields){ .commas = !strcmp(separator, ",") };
	for (size_t i = 0; i < ARRAY_SIZE(usual_separators); i++)
		fields->usual |= !strcmp(separator, usual_separators[i]);

	while (fields->nr < MAX_FIELDS) {
		/* Quotes come from a spreadsheet that has saved the file. */
		const char *quote = *at == '"' ? strchr(at + 1, '"') : NULL;
		const char *end = strstr(quote ? quote : at, separator);

		fields->items[fields->nr++] = quote ? trim(at + 1, quote) :
						      trim(at, end ? end : strchr(at, '\0'));
		if (!end)
			return;
		at = end + strlen(separator);
	}
}

static struct slice field(const struct fields *fields, size_t i)
{
	return i < fields->nr ? fields->items[i] : (struct slice){ "", 0 };
}

/* The fields from @first to @last, with the separators between them. */
static struct slice join(const struct fields *fields, size_t first, size_t last)
{
	const struct slice *items = fields->items;

	return (struct slice){ items[first].text,
			       items[last].text + items[last].len - items[first].text };
}

static bool is_digits(struct slice text)
{
	return text.len && strspn(text.text, DIGITS) >= text.len;
}

static bool is_numeric(struct slice text)
{
	if (slice__is(text, NOT_COUNTED) || slice__is(text, NOT_SUPPORTED))
		return true;
	for (size_t i = 0; i < text.len; i++)
		if (isalpha((u8)text.text[i]) && text.text[i] != 'E')
			return false;
	return text.len && isdigit((u8)*text.text);
}

static bool ends_in_percent(struct slice text)
{
	return text.len && text.text[text.len - 1] == '%';
}

/* The first number that a unit and a name follow. Returns the number of fields if none does. */
static size_t find_value(const struct fields *fields)
{
	size_t i = 0;

	while (i < fields->nr &&
	       !(is_numeric(field(fields, i)) && !is_numeric(field(fields, i + 1)) &&
		 field(fields, i + 2).len && !is_numeric(field(fields, i + 2))))
		i++;
	return i;
}

/* How many fields the time takes, before the value that ends in field @last. */
static size_t time_fields(const struct fields *fields, size_t last)
{
	struct slice first = field(fields, 0), second = field(fields, 1);

	if (!last || !is_numeric(first))
		return 0;
	if (!fields->commas || !is_digits(first))
		return 1;
	if (last > 1 && is_digits(second) && second.len == TIME_DECIMALS)
		return 2;
	/* Old versions print a clock's milliseconds with six decimals, and no unit. */
	if (last == 1 && second.len == 6 && slice__is_clock(field(fields, last + 2)))
		return 0;
	/* Whole seconds, unless these are the pieces of one number. */
	return !(is_digits(second) && (second.len == 3 || (second.len == 2 && last > 1) ||
				       (second.len == 2 && field(fields, last + 1).len)));
}

static enum line_kind read_value(struct record *record, const struct fields *fields, size_t last)
{
	size_t first = time_fields(fields, last);

	if (first && record__set_time(record, join(fields, 0, first - 1)) == LINE_BAD)
		return LINE_BAD;

	if (first < last && !is_numeric(field(fields, first))) {
		record->place = field(fields, first++);
		if (!slice__is_place(record->place))
			return record__refuse_text(record, record->place,
						   "is no CPU, core, socket or thread");
		first += first < last && slice__is_aggregate(record->place);
	}
	if (first < last && !fields->commas)
		return record__refuse(record, "too many fields before the count");

	record->unit = field(fields, last + 1);
	return record__set_value(record, join(fields, first, last), true);
}

static bool has_open_slash(struct slice name)
{
	bool open = false;

	for (size_t i = 0; i < name.len; i++)
		open ^= name.text[i] == '/';
	return open;
}

/* The last field of the event's name. */
static size_t find_event_end(const struct fields *fields, size_t first)
{
	size_t last = first;

	if (fields->usual) {
		while (last + 1 < fields->nr && has_open_slash(join(fields, first, last)))
			last++;
		return has_open_slash(join(fields, first, last)) ? first : last;
	}

	while (last + 1 < fields->nr && !is_numeric(field(fields, last + 1)))
		last++;
	return last + 1 < fields->nr ? last : first;
}

/* A spreadsheet splits pmu/a,b/ at its comma, and saves it with quotes or another separator. */
static struct slice event_name(struct record *record, const struct fields *fields, size_t first)
{
	size_t last = find_event_end(fields, first), len = 0;

	if (!fields->usual || join(fields, first, last).len >= sizeof(record->event_text))
		return join(fields, first, last);

	for (size_t i = first; i <= last; i++) {
		memcpy(record->event_text + len, fields->items[i].text, fields->items[i].len);
		len += fields->items[i].len;
		record->event_text[len++] = i < last ? ',' : '\0';
	}
	return (struct slice){ record->event_text, len - 1 };
}

static bool is_empty_from(const struct fields *fields, size_t at)
{
	for (; at < fields->nr; at++)
		if (fields->items[at].len)
			return false;
	return true;
}

/* A spreadsheet may have rounded it to "1.002E+09", which does no harm here. */
static bool read_running(struct record *record, struct slice text)
{
	struct number running;

	if (!number__parse(&running, text))
		return is_numeric(text) && memchr(text.text, '+', text.len);
	record->running_ns = running.whole;
	return !running.nanos;
}

/* Versions before 4.1 end the line at the event or its noise, as "cut -f 1-3" does. */
static enum line_kind read_tail(struct record *record, const struct fields *fields, size_t at)
{
	bool split_share;

	if (field(fields, at).len && !is_numeric(field(fields, at)) &&
	    !ends_in_percent(field(fields, at)) && *field(fields, at).text != '#')
		return record__refuse_cgroup(record, field(fields, at));
	/* With -G, an event that has no cgroup has an empty field. */
	at += !field(fields, at).len;

	if (ends_in_percent(field(fields, at))) {
		record->noise = slice__percentage(field(fields, at++));
	} else if (fields->commas && field(fields, at + 1).len == strlen("00%") &&
		   ends_in_percent(field(fields, at + 1)) && field(fields, at).len <= 3 &&
		   (is_empty_from(fields, at + 2) || is_digits(field(fields, at + 2)))) {
		record->noise = slice__percentage(join(fields, at, at + 1));
		at += 2;
	}
	if (is_empty_from(fields, at))
		return LINE_COUNT;

	if (!read_running(record, field(fields, at)))
		return record__refuse_text(record, field(fields, at),
					   "is not the time for which the event ran");
	if (is_empty_from(fields, ++at))
		return LINE_COUNT;

	split_share = fields->commas && is_digits(field(fields, at)) &&
		      is_digits(field(fields, at + 1)) && field(fields, at + 1).len == 2;
	record->share = slice__percentage(split_share ? join(fields, at, at + 1) :
							field(fields, at));
	if (record->share < 0)
		return record__refuse_text(record, field(fields, at),
					   "is not the percentage for which the event ran");
	record->is_unmistakable = true;
	return LINE_COUNT;
}

/* A second metric of an event has a line of its own, with the count's fields empty. */
static bool lacks_count(const struct fields *fields)
{
	size_t nr_empty = 0;

	for (size_t i = 0; i < fields->nr && i < 6 && nr_empty < 3; i++)
		nr_empty = fields->items[i].len ? 0 : nr_empty + 1;
	return nr_empty == 3;
}

/* Whether it has "EVENT [NOISE%] RUNNING SHARE", as no other program's output would. */
static bool has_perf_tail(const struct fields *fields)
{
	for (size_t i = 2; i + 2 < fields->nr; i++) {
		struct record record;

		if (!fields->items[i].len || is_numeric(fields->items[i]))
			continue;
		record__init(&record);
		if (read_tail(&record, fields, i + 1) == LINE_COUNT && record.is_unmistakable)
			return true;
	}
	return false;
}

/* Whether the fields from @value on are perf's "VALUE UNIT EVENT", whatever follows them. */
static bool has_perf_head(const struct fields *fields, size_t value)
{
	struct slice unit = field(fields, value + 1);
	struct record record;

	return (!unit.len || slice__is_unit(unit)) && field(fields, value + 2).len &&
	       slice__is_event(event_name(&record, fields, value + 2));
}

enum line_kind record__parse_csv(struct record *record, const char *line, const char *separator)
{
	struct fields fields;
	size_t value, event_end;

	split(&fields, line, separator);
	if (slice__is(field(&fields, 0), "summary") || lacks_count(&fields))
		return LINE_IGNORED;

	value = find_value(&fields);
	/* Empty fields cannot be told from padding if spaces separate them. */
	if (value == fields.nr && *separator == ' ' && *line == ' ')
		return LINE_IGNORED;
	if (value == fields.nr)
		return has_perf_tail(&fields) ?
			       record__refuse(record, "the count is not a number") :
			       LINE_FOREIGN;

	if (!has_perf_head(&fields, value) && !has_perf_tail(&fields))
		return LINE_FOREIGN;

	event_end = find_event_end(&fields, value + 2);
	record->event = event_name(record, &fields, value + 2);
	if (!slice__is_event(record->event))
		return record__refuse_text(record, record->event, "is not the name of an event");
	if (read_value(record, &fields, value) == LINE_BAD)
		return LINE_BAD;
	return read_tail(record, &fields, event_end + 1);
}

static const char *skip_back(const char *line, const char *at, bool digits)
{
	while (at > line && !isdigit((u8)at[-1]) == !digits)
		at--;
	return at;
}

/* Any separator shows itself in "SEP 1600993 SEP 100.00". @mark is that decimal mark. */
static bool separator_around_running(const char *line, const char *mark, char *separator)
{
	const char *share = skip_back(line, mark, true);
	const char *gap = skip_back(line, share, false);
	const char *running = skip_back(line, gap, true);
	size_t len = share - gap;

	if (share == mark || strspn(mark + 1, DIGITS) != 2 || len >= SEPARATOR_SIZE ||
	    memchr(gap, '"', len) || running == gap || (size_t)(running - line) < len ||
	    memcmp(running - len, gap, len))
		return false;

	memcpy(separator, gap, len);
	separator[len] = '\0';
	return true;
}

/* A line of a table can hold commas too, in its count and in its event's name. */
static bool is_count_with(const char *line, const char *separator)
{
	struct fields fields;
	struct slice unit;
	size_t value;

	split(&fields, line, separator);
	value = find_value(&fields);
	unit = field(&fields, value + 1);
	return (has_perf_head(&fields, value) || has_perf_tail(&fields)) &&
	       !memchr(unit.text, ' ', unit.len) && !memchr(unit.text, '/', unit.len);
}

bool csv__starts_with_error(const char *line)
{
	size_t len = strcspn(line, ",;\t|");
	char separator[] = { line[len], '\0' };
	struct fields fields;

	/* An error has no blank or small letter. A count that is commented out ends in a digit. */
	if (len < 2 || !line[len] || isdigit((u8)line[len - 1]) ||
	    strcspn(line, " abcdefghijklmnopqrstuvwxyz") < len)
		return false;

	split(&fields, line, separator);
	return has_perf_head(&fields, 0) || has_perf_tail(&fields);
}

bool csv__find_separator(const char *line, char separator[SEPARATOR_SIZE])
{
	/* perf's lines are short, and this search is not linear. */
	if (strnlen(line, 4096) == 4096)
		return false;

	for (const char *mark = line; (mark = strpbrk(mark, ".,")); mark++)
		if (separator_around_running(line, mark, separator) &&
		    is_count_with(line, separator))
			return true;

	for (size_t i = 0; i < ARRAY_SIZE(usual_separators); i++) {
		if (is_count_with(line, usual_separators[i])) {
			memcpy(separator, usual_separators[i], strlen(usual_separators[i]) + 1);
			return true;
		}
	}
	return false;
}
