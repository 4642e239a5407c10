// SPDX-License-Identifier: GPL-2.0
/* A comparison as a table, CSV or JSON. */
#include <string.h>

#include "diff/comparison.h"
#include "util/json_writer.h"
#include "view/values.h"

#define VALUE_WIDTH 16
#define NR_CSV_COLUMNS 8

static const char *const side_names[] = { [BEFORE] = "before", [AFTER] = "after" };

static bool is_modelled(const struct comparison *comparison)
{
	return comparison->sides[BEFORE].input.run.setup->modelled ||
	       comparison->sides[AFTER].input.run.setup->modelled;
}

static unsigned int flags_of(const struct change *change)
{
	return change->figures[BEFORE].value.flags | change->figures[AFTER].value.flags;
}

static void print_text_heading(const struct comparison *comparison, struct out *out)
{
	out__char(out, '\n');
	for (int side = BEFORE; side < NR_SIDES; side++) {
		out__printf(out, " %6s: ", side_names[side]);
		out__text(out, comparison->sides[side].input.lines.name);
		if (comparison->sides[side].nr_repeats > 1)
			out__printf(out, ", the mean of %u runs",
				    comparison->sides[side].nr_repeats);
		if (comparison->sides[side].flaw)
			out__printf(out, " (%s)", comparison->sides[side].flaw);
		out__char(out, '\n');
	}

	out__str(out, comparison->nr_differences ? "\n The runs differ in:\n" : "");
	for (size_t i = 0; i < comparison->nr_differences; i++) {
		const struct difference *difference = &comparison->differences[i];

		out__str(out, "   ");
		out__text(out, difference->key);
		for (int side = BEFORE; side < NR_SIDES; side++) {
			out__str(out, side == BEFORE ? ": " : " -> ");
			out__text(out,
				  difference->texts[side] ? difference->texts[side] : "(none)");
		}
		out__char(out, '\n');
	}
}

static void print_text_change(const struct change *change, struct out *out)
{
	char text[VALUE_TEXT_SIZE];

	for (int side = BEFORE; side < NR_SIDES; side++)
		out__printf(out, " %*s", VALUE_WIDTH,
			    value__format(&change->figures[side].value, change->is_term, text));
	if (change->reason)
		out__printf(out, " %10s  ", "n/a");
	else
		out__printf(out, " %+9.2f%%  ", change->percent);

	out__text(out, change->name);
	if (*change->unit) {
		out__str(out, " [");
		out__text(out, change->unit);
		out__char(out, ']');
	}
	if (change->noise != NOISE_UNKNOWN)
		out__str(out, change->noise == NOISE_EXCEEDED ? "  (exceeds the noise)" :
								"  (within the noise)");
	out__str(out, flags_of(change) & VALUE_ESTIMATED ? "  (estimated)" : "");
	out__str(out, flags_of(change) & VALUE_SPLIT ? "  (split over passes)" : "");
	out__str(out, flags_of(change) & VALUE_IMPOSSIBLE ? "  (impossible share)" : "");
	if (change->reason) {
		out__str(out, "  ");
		out__text(out, change->reason);
	}
	out__char(out, '\n');
}

static void print_text(const struct comparison *comparison, struct out *out)
{
	bool knows_noise = false;

	print_text_heading(comparison, out);
	out__printf(out, "\n %*s %*s %10s\n", VALUE_WIDTH, side_names[BEFORE], VALUE_WIDTH,
		    side_names[AFTER], "change");
	for (size_t i = 0; i < comparison->nr_changes; i++) {
		print_text_change(&comparison->changes[i], out);
		knows_noise |= comparison->changes[i].noise != NOISE_UNKNOWN;
	}

	out__char(out, '\n');
	if (!knows_noise)
		out__str(out, " Single runs: record with -r to learn which changes are real.\n");
	if (is_modelled(comparison))
		out__str(out,
			 " Modelled numbers come from the virtual board, not from hardware.\n");
}

static void print_csv_change(const struct change *change, const char *separator, struct out *out)
{
	out__csv_cell(out, change->is_term ? "event" : "metric", separator);
	out__str(out, separator);
	out__csv_cell(out, change->name, separator);
	out__str(out, separator);
	out__csv_cell(out, change->unit, separator);
	for (int side = BEFORE; side < NR_SIDES; side++) {
		out__str(out, separator);
		value__write_csv(out, &change->figures[side].value, change->is_term);
	}
	out__str(out, separator);
	if (!change->reason)
		out__number(out, change->percent);
	out__str(out, separator);
	if (change->noise != NOISE_UNKNOWN)
		out__csv_cell(out, change->noise == NOISE_EXCEEDED ? "true" : "false", separator);
	out__str(out, separator);
	out__csv_cell(out, change->reason ? change->reason : "", separator);
	out__char(out, '\n');
}

static void print_csv_record(const char *const cells[NR_CSV_COLUMNS], const char *separator,
			     struct out *out)
{
	for (size_t i = 0; i < NR_CSV_COLUMNS; i++) {
		out__str(out, i ? separator : "");
		out__csv_cell(out, cells[i] ? cells[i] : "", separator);
	}
	out__char(out, '\n');
}

static void print_csv(const struct comparison *comparison, const char *separator, struct out *out)
{
	static const char *const titles[NR_CSV_COLUMNS] = { "kind",	     "name",  "unit",
							    "before",	     "after", "change",
							    "exceeds_noise", "reason" };

	print_csv_record(titles, separator, out);
	for (size_t i = 0; i < comparison->nr_changes; i++)
		print_csv_change(&comparison->changes[i], separator, out);

	for (size_t i = 0; i < comparison->nr_differences; i++) {
		const struct difference *difference = &comparison->differences[i];
		const char *cells[NR_CSV_COLUMNS] = { "header", difference->key, NULL,
						      difference->texts[BEFORE],
						      difference->texts[AFTER] };

		print_csv_record(cells, separator, out);
	}
}

static void print_json_change(const struct change *change, struct jsonw *writer)
{
	jsonw__object(writer, change->name);
	for (int side = BEFORE; side < NR_SIDES; side++)
		value__write_json(writer, side_names[side], &change->figures[side].value,
				  change->is_term);
	if (!change->is_term)
		jsonw__string(writer, "unit", change->unit);

	if (change->reason) {
		jsonw__null(writer, "change");
		jsonw__string(writer, "reason", change->reason);
	} else {
		jsonw__double(writer, "change", change->percent);
	}
	if (change->noise == NOISE_UNKNOWN)
		jsonw__null(writer, "exceeds_noise");
	else
		jsonw__bool(writer, "exceeds_noise", change->noise == NOISE_EXCEEDED);
	value__write_json_flags(writer, flags_of(change));
	jsonw__end_object(writer);
}

static void print_json_changes(const struct comparison *comparison, bool terms,
			       struct jsonw *writer)
{
	jsonw__object(writer, terms ? "events" : "metrics");
	for (size_t i = 0; i < comparison->nr_changes; i++)
		if (comparison->changes[i].is_term == terms)
			print_json_change(&comparison->changes[i], writer);
	jsonw__end_object(writer);
}

static void print_json(const struct comparison *comparison, struct out *out)
{
	struct jsonw writer = { out };

	jsonw__object(&writer, NULL);
	for (int side = BEFORE; side < NR_SIDES; side++) {
		const struct side *from = &comparison->sides[side];

		jsonw__object(&writer, side_names[side]);
		jsonw__string(&writer, "file", from->input.lines.name);
		jsonw__u64(&writer, "repeats", from->nr_repeats);
		jsonw__bool(&writer, "modelled", from->input.run.setup->modelled);
		if (from->flaw)
			jsonw__string(&writer, "incomplete", from->flaw);
		jsonw__end_object(&writer);
	}

	jsonw__object(&writer, "header");
	for (size_t i = 0; i < comparison->nr_differences; i++) {
		jsonw__object(&writer, comparison->differences[i].key);
		for (int side = BEFORE; side < NR_SIDES; side++)
			jsonw__string(&writer, side_names[side],
				      comparison->differences[i].texts[side]);
		jsonw__end_object(&writer);
	}
	jsonw__end_object(&writer);

	print_json_changes(comparison, true, &writer);
	print_json_changes(comparison, false, &writer);
	jsonw__end_object(&writer);
	jsonw__end_line(&writer);
}

void comparison__print(const struct comparison *comparison, const struct view_format *format,
		       struct out *out)
{
	if (format->json)
		print_json(comparison, out);
	else if (format->separator)
		print_csv(comparison, view_format__separator(format), out);
	else
		print_text(comparison, out);
}
