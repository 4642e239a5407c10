// SPDX-License-Identifier: GPL-2.0
#include <math.h>
#include <stdlib.h>
#include <sys/param.h>

#include "view/notes.h"
#include "view/threshold.h"
#include "view/value_table.h"
#include "view/values.h"

#define LIST_VALUE_WIDTH 18
#define GRID_VALUE_WIDTH 12
#define GRID_MAX_WIDTH 132
#define NAME_MAX_WIDTH 40

/* The gravest first. A threshold's marks follow these. */
static const struct {
	unsigned int flag;
	struct threshold_mark mark;
} flag_marks[] = {
	{ VALUE_IMPOSSIBLE, { '!', "impossible: a share outside 0-100%" } },
	{ VALUE_ESTIMATED, { '~', "estimated" } },
	{ VALUE_SPLIT, { '&', "split: its events come from different passes" } },
};

#define NR_FLAG_MARKS ARRAY_SIZE(flag_marks)

static const struct threshold_mark *mark_at(size_t index)
{
	return index < NR_FLAG_MARKS ? &flag_marks[index].mark :
				       &threshold_marks[index - NR_FLAG_MARKS];
}

/* A bit for each mark that value @index has. */
static unsigned int marks_of(const struct run *run, const struct row *row, size_t index)
{
	const struct value *value = row__value(row, run, index);
	const struct display *display = run->display;
	unsigned int marks = 0;

	for (size_t i = 0; i < NR_FLAG_MARKS; i++)
		if (value->flags & flag_marks[i].flag)
			marks |= BIT(i);
	if (value->flags & VALUE_OVER_THRESHOLD)
		marks |= BIT(NR_FLAG_MARKS +
			     (threshold__mark(display->metrics[index - display->nr_terms]) -
			      threshold_marks));
	return value->reason ? 0 : marks;
}

static void write_marks(const struct run *run, const struct row *row, size_t index, struct out *out)
{
	const struct value *value = row__value(row, run, index);

	if (value->reason) {
		out__str(out, "  ");
		out__text(out, value->reason);
		return;
	}

	if (row->nr_repeats > 1 && value->number != 0)
		out__printf(out, "  +- %.2f%%", 100 * value->stddev / fabs(value->number));
	else if (row->nr_repeats > 1)
		out__printf(out, "  +- %.3g", value->stddev);
	for (unsigned int marks = marks_of(run, row, index); marks; marks &= marks - 1) {
		const struct threshold_mark *mark = mark_at(__builtin_ctz(marks));

		if (mark->sign == '~')
			out__printf(out, "  (estimated from %.1f%%)", 100 * value->running);
		else
			out__printf(out, "  (%s)", mark->meaning);
	}
}

void value_table__write_list(const struct value_table *table, const struct row *row,
			     struct out *out)
{
	const struct run *run = table->run;
	char text[VALUE_TEXT_SIZE];

	for (size_t i = 0; i < table->nr_values; i++) {
		const struct value *value = row__value(row, run, i);

		if (i && i == run->display->nr_terms && row->sample->kind == SAMPLE_TOTAL)
			out__char(out, '\n');
		out__printf(out, "%*s ", LIST_VALUE_WIDTH,
			    value__format(value, i < run->display->nr_terms, text));
		out__padded(out, value->reason ? "" : run__unit(run, i), -table->unit_width);
		out__char(out, ' ');
		out__padded(out, run__name(run, i), -table->name_width);
		write_marks(run, row, i, out);
		out__end_line(out);
	}
}

static double end_in_seconds(const struct run *run, const struct sample *sample)
{
	return (double)run__offset(run, sample->end_ns) / NSEC_PER_SEC;
}

static void write_heading(const struct value_table *table, const struct row *row, struct out *out)
{
	const struct sample *sample = row->sample;
	char buffer[KEY_TEXT_SIZE];
	unsigned int columns = 0;

	if (sample->kind == SAMPLE_INTERVAL) {
		out__printf(out, "%.6f s", end_in_seconds(table->run, sample));
		return;
	}
	if (sample->kind == SAMPLE_UNATTRIBUTED) {
		out__str(out, UNATTRIBUTED_COMM);
		return;
	}

	for_each_key(key, kinds[sample->kind].columns)
		columns |= BIT(*key);
	for (enum key key = KEY_NONE; key < NR_KEYS; key++) {
		if (!(columns & BIT(key)) || sample__key(sample, key).type == KEY_IS_UNKNOWN)
			continue;
		out__str(out, key_formats[key].before);
		out__text(out, sample__key_text(sample, key, buffer) ?: NO_REGION);
		out__str(out, key_formats[key].after);
	}
	if (sample->kind == SAMPLE_FRAME)
		out__printf(out, "%.3f ms from swap to swap, ", to_ms(sample__duration(sample)));
	out__printf(out, "%.3f ms%s", to_ms(row->gpu_ns),
		    sample->kind == SAMPLE_FRAME ? " on the GPU" : "");
}

/* The columns that say which row it is; their titles if there is no @row. */
static void write_label(const struct value_table *table, const struct row *row, struct out *out)
{
	const enum key *columns = kinds[table->kind].columns;
	char buffer[KEY_TEXT_SIZE];
	bool is_labelled = false;

	if (table->kind == SAMPLE_INTERVAL) {
		if (row)
			out__printf(out, "%*.6f", GRID_VALUE_WIDTH,
				    end_in_seconds(table->run, row->sample));
		else
			out__padded(out, "seconds", GRID_VALUE_WIDTH);
		return;
	}

	for_each_key(key, columns) {
		const struct key_format *format = &key_formats[*key];

		if (!plan__has_key(table->run->plan, *key))
			continue;
		out__printf(out, "%*s", (key != columns) + (format->width < 0), "");
		out__padded(out,
			    row ? row__key_cell(row, *key, &is_labelled, buffer) : format->name,
			    format->width);
	}

	if (table->kind == SAMPLE_FRAME && row && row->sample->kind == SAMPLE_FRAME)
		out__printf(out, " %11.3f", to_ms(sample__duration(row->sample)));
	else if (table->kind == SAMPLE_FRAME)
		out__printf(out, " %11s", row ? "-" : "frame ms");
	if (row)
		out__printf(out, " %11.3f", to_ms(row->gpu_ns));
	else
		out__printf(out, " %11s", table->kind == SAMPLE_FRAME ? "GPU ms" : "ms");
}

static int column_width(const struct run *run, size_t i)
{
	return MAX(strlen(run__name(run, i)), GRID_VALUE_WIDTH);
}

void value_table__begin(struct value_table *table, enum sample_kind kind, struct out *out)
{
	const struct run *run = table->run;
	size_t start = out->len;
	int indent;

	table->kind = kind;
	write_label(table, NULL, out);
	indent = out->len - start;
	for (size_t i = 0; i < table->nr_values; i++)
		out__padded(out, run__name(run, i), column_width(run, i) + 2);

	/* Only a list has room for each value's spread. */
	table->is_grid = out->len - start <= GRID_MAX_WIDTH && run->plan->nr_repeats <= 1;
	if (!table->is_grid) {
		out->len = start;
		return;
	}

	out__end_line(out);
	if (!table->unit_width)
		return;
	out__printf(out, "%*s", indent, "");
	for (size_t i = 0; i < table->nr_values; i++)
		out__padded(out, run__unit(run, i), column_width(run, i) + 2);
	out__end_line(out);
}

static void write_cells(struct value_table *table, const struct row *row, struct out *out)
{
	const struct run *run = table->run;
	char text[VALUE_TEXT_SIZE];
	bool has_estimates = false;

	out__char(out, ' ');
	for (size_t i = 0; i < table->nr_values; i++) {
		unsigned int marks = marks_of(run, row, i);

		table->used_marks |= marks & -marks;
		out__printf(out, " %*s%c", column_width(run, i),
			    value__format(row__value(row, run, i), i < run->display->nr_terms,
					  text),
			    marks ? mark_at(__builtin_ctz(marks))->sign : ' ');
	}

	for (size_t i = 0; i < table->nr_values; i++) {
		const struct value *value = row__value(row, run, i);

		if (value->reason || !(value->flags & VALUE_ESTIMATED))
			continue;
		out__printf(out, "%s %.0f%%", has_estimates ? "," : "  (estimated from",
			    100 * value->running);
		has_estimates = true;
	}
	out__str(out, has_estimates ? ")" : "");
}

void value_table__write_row(struct value_table *table, const struct row *row, struct out *out)
{
	if (table->is_grid) {
		write_label(table, row, out);
		write_cells(table, row, out);
	} else {
		out__char(out, ' ');
		write_heading(table, row, out);
	}
	row__write_notes(row, out);
	out__end_line(out);
	if (!table->is_grid)
		value_table__write_list(table, row, out);
}

void value_table__write_legend(const struct value_table *table, struct out *out)
{
	for (size_t i = 0; i < NR_FLAG_MARKS + NR_THRESHOLD_MARKS; i++)
		if (table->used_marks & BIT(i))
			out__printf(out, " %c %s\n", mark_at(i)->sign, mark_at(i)->meaning);
}

void value_table__init(struct value_table *table, const struct run *run)
{
	*table = (struct value_table){ run, run->display->nr_terms + run->display->nr_metrics };
	for (size_t i = 0; i < table->nr_values; i++) {
		table->name_width = MAX(table->name_width,
					(int)strnlen(run__name(run, i), NAME_MAX_WIDTH));
		table->unit_width = MAX(table->unit_width,
					(int)strnlen(run__unit(run, i), NAME_MAX_WIDTH));
	}
}
