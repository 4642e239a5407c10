// SPDX-License-Identifier: GPL-2.0
/* Text for people: rows side by side in a grid if they are narrow enough, else as lists. */
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "view/notes.h"
#include "view/view.h"

#define LIST_VALUE_WIDTH 18
#define GRID_VALUE_WIDTH 12
#define GRID_MAX_WIDTH 132
#define JOB_LABEL_WIDTH 45
#define NAME_MAX_WIDTH 40

static const struct mark {
	unsigned int flag;
	char sign; /* in a grid */
	const char *meaning;
} marks[] = {
	{ VALUE_IMPOSSIBLE, '!', "impossible: a share outside 0-100%" },
	{ VALUE_ESTIMATED, '~', "estimated" },
	{ VALUE_SPLIT, '&', "split: its events come from different passes" },
	{ VALUE_OVER_THRESHOLD, '*', "over its threshold" },
};

struct table {
	struct view view;
	const struct run *run;
	struct out *target;
	struct out text; /* of one row, so that no flush cuts into a line that is being trimmed */
	size_t nr_values;
	int name_width;
	int unit_width;
	bool grid;
	bool has_rows;
	bool has_selected_rows;
	bool has_inexact_rows;
	unsigned int grid_flags; /* those that the legend must explain */
};

static void write_padded(struct out *out, const char *text, int width, bool on_right)
{
	int columns = 0, padding;

	for (const char *at = text; *at; at++)
		columns += (*at & 0xc0) != 0x80;
	padding = width > columns ? width - columns : 0;

	out__printf(out, "%*s", on_right ? padding : 0, "");
	out__text(out, text);
	out__printf(out, "%*s", on_right ? 0 : padding, "");
}

static void end_line(struct out *out)
{
	while (out->len && out->data[out->len - 1] == ' ')
		out->len--;
	out__char(out, '\n');
}

static void write_heading(struct table *table, const struct row *row)
{
	const struct run *run = table->run;
	struct out *out = &table->text;

	out__str(out, "\n Counters");
	if (row__scope(row, run) && run->setup->chip_assumed)
		out__printf(out, ", taken to be an %s's (see --chip)", run->setup->chip->name);
	else if (row__scope(row, run))
		out__printf(out, " of the %s%s", run->setup->modelled ? "modelled " : "",
			    run->setup->chip->name);
	for (size_t i = 0; i < run->setup->nr_command; i++) {
		out__str(out, i ? " " : " for '");
		out__text(out, run->setup->command[i]);
	}
	out__str(out, run->setup->nr_command ? "'" : "");
	if (run->setup->label) {
		out__str(out, ", labelled '");
		out__text(out, run->setup->label);
		out__char(out, '\'');
	}
	if (run->plan->nr_passes > 1)
		out__printf(out, ", %u passes%s", run->plan->nr_passes,
			    run->plan->multiplexed ? " taking turns" : "");
	out__str(out, ":\n\n");
}

static void write_marks(struct out *out, const struct value *value, const struct row *row)
{
	if (value->reason) {
		out__str(out, "  ");
		out__text(out, value->reason);
		return;
	}

	if (row->nr_repeats > 1 && value->number != 0)
		out__printf(out, "  +- %.2f%%", 100 * value->stddev / fabs(value->number));
	else if (row->nr_repeats > 1)
		out__printf(out, "  +- %.3g", value->stddev);
	for (const struct mark *mark = marks; mark < marks + ARRAY_SIZE(marks); mark++) {
		if (!(value->flags & mark->flag))
			continue;
		if (mark->flag == VALUE_ESTIMATED)
			out__printf(out, "  (estimated from %.1f%%)", 100 * value->running);
		else
			out__printf(out, "  (%s)", mark->meaning);
	}
}

static void write_list(struct table *table, const struct row *row)
{
	const struct run *run = table->run;
	char text[VALUE_TEXT_SIZE];

	for (size_t i = 0; i < table->nr_values; i++) {
		const struct value *value = row__value(row, run, i);

		if (i && i == run->display->nr_terms && row->sample->kind == SAMPLE_TOTAL)
			out__char(&table->text, '\n');
		out__printf(&table->text, "%*s ", LIST_VALUE_WIDTH,
			    value__format(value, i < run->display->nr_terms, text));
		write_padded(&table->text, value->reason ? "" : run__unit(run, i),
			     table->unit_width, false);
		out__char(&table->text, ' ');
		write_padded(&table->text, run__name(run, i), table->name_width, false);
		write_marks(&table->text, value, row);
		end_line(&table->text);
	}
}

static void write_row_notes(struct out *out, const struct row *row)
{
	enum sample_kind kind = row->sample->kind;

	if ((kind == SAMPLE_JOB || kind == SAMPLE_PROCESS) && !row->sample->exact)
		out__str(out, "  (not exact)");
	if (row->sample->lost_jobs)
		out__printf(out, "  (with %" PRIu64 " lost jobs)", row->sample->lost_jobs);
	if (row->incomplete)
		out__printf(out, "  (incomplete: %s)", row->incomplete);
	end_line(out);
}

static double seconds(u64 ns)
{
	return (double)ns / NSEC_PER_SEC;
}

static void write_block(struct table *table, const struct row *row)
{
	const struct sample *sample = row->sample;
	struct out *out = &table->text;

	out__str(out, table->has_rows ? "\n " : " ");
	if (sample->kind == SAMPLE_INTERVAL) {
		out__printf(out, "%.6f s", seconds(run__offset(table->run, sample->end_ns)));
	} else if (sample->kind == SAMPLE_UNATTRIBUTED) {
		out__str(out, UNATTRIBUTED_COMM);
	} else {
		if (sample->kind == SAMPLE_JOB)
			out__printf(out, "job %" PRIu64 " of ", sample->job);
		out__text(out, sample->comm);
		out__printf(out, ", pid %d, ", sample->pid);
		if (sample->kind == SAMPLE_PROCESS)
			out__printf(out, "%" PRIu64 " jobs, ", row->nr_jobs);
		out__printf(out, "%.3f ms", 1e3 * seconds(sample__duration(sample)));
	}
	write_row_notes(out, row);
	write_list(table, row);
}

static int column_width(const struct run *run, size_t i)
{
	size_t width = strlen(run__name(run, i));

	return width > GRID_VALUE_WIDTH ? width : GRID_VALUE_WIDTH;
}

static void write_grid_titles(struct table *table, enum sample_kind kind)
{
	const struct run *run = table->run;
	struct out *out = &table->text;
	int indent = kind == SAMPLE_INTERVAL ? GRID_VALUE_WIDTH : JOB_LABEL_WIDTH;

	if (kind == SAMPLE_INTERVAL)
		out__printf(out, "%*s", indent, "seconds");
	else
		out__printf(out, "%8s %7s  %-15s %11s",
			    run->display->breakdown == SAMPLE_JOB ? "job" : "jobs", "pid", "comm",
			    "ms");
	for (size_t i = 0; i < table->nr_values; i++)
		write_padded(out, run__name(run, i), column_width(run, i) + 2, true);
	end_line(out);

	if (!table->unit_width)
		return;
	out__printf(out, "%*s", indent, "");
	for (size_t i = 0; i < table->nr_values; i++)
		write_padded(out, run__unit(run, i), column_width(run, i) + 2, true);
	end_line(out);
}

static void write_grid_label(struct table *table, const struct row *row)
{
	const struct sample *sample = row->sample;
	struct out *out = &table->text;

	if (sample->kind == SAMPLE_INTERVAL) {
		out__printf(out, "%*.6f", GRID_VALUE_WIDTH,
			    seconds(run__offset(table->run, sample->end_ns)));
		return;
	}

	if (sample->kind == SAMPLE_UNATTRIBUTED) {
		out__printf(out, "%8s %7s  %-15s", "-", "-", UNATTRIBUTED_COMM);
	} else {
		out__printf(out, "%8" PRIu64 " %7d  ",
			    sample->kind == SAMPLE_JOB ? sample->job : row->nr_jobs, sample->pid);
		write_padded(out, sample->comm, COMM_SIZE - 1, false);
	}
	out__printf(out, " %11.3f", 1e3 * seconds(sample__duration(sample)));
}

static char choose_sign(struct table *table, const struct value *value)
{
	for (size_t i = 0; i < ARRAY_SIZE(marks) && !value->reason; i++) {
		if (value->flags & marks[i].flag) {
			table->grid_flags |= marks[i].flag;
			return marks[i].sign;
		}
	}
	return ' ';
}

static void write_grid_row(struct table *table, const struct row *row)
{
	const struct run *run = table->run;
	char text[VALUE_TEXT_SIZE];
	bool has_estimates = false;

	if (!table->has_rows)
		write_grid_titles(table, row->sample->kind);
	write_grid_label(table, row);
	out__char(&table->text, ' ');
	for (size_t i = 0; i < table->nr_values; i++) {
		const struct value *value = row__value(row, run, i);

		out__printf(&table->text, " %*s%c", column_width(run, i),
			    value__format(value, i < run->display->nr_terms, text),
			    choose_sign(table, value));
	}

	for (size_t i = 0; i < table->nr_values; i++) {
		const struct value *value = row__value(row, run, i);

		if (value->reason || !(value->flags & VALUE_ESTIMATED))
			continue;
		out__printf(&table->text, "%s %.0f%%", has_estimates ? "," : "  (estimated from",
			    100 * value->running);
		has_estimates = true;
	}
	out__str(&table->text, has_estimates ? ")" : "");
	write_row_notes(&table->text, row);
}

static void write_legend(struct table *table)
{
	if (table->grid_flags || table->has_inexact_rows)
		out__char(&table->text, '\n');
	for (size_t i = 0; i < ARRAY_SIZE(marks); i++)
		if (table->grid_flags & marks[i].flag)
			out__printf(&table->text, " %c %s\n", marks[i].sign, marks[i].meaning);
	if (table->has_inexact_rows)
		out__str(&table->text,
			 " Jobs that overlapped another are not exact. Booting with\n"
			 " msm.num_hw_submissions=1 gives every job the GPU to itself.\n");
}

static int write_layout(struct table *table, const struct row *total)
{
	const struct run *run = table->run;
	struct view *view;
	int err, finish_err;

	if (run->display->layout == LAYOUT_LIST) {
		write_list(table, total);
		return 0;
	}

	view = run->display->layout == LAYOUT_SUMMARY ? summary_view__new(run, &table->text) :
							topdown_view__new(run, &table->text);
	err = view->row(view, total);
	finish_err = view->finish(view);
	return err ? err : finish_err;
}

static void write_footer(struct table *table, const struct row *total)
{
	struct out *out = &table->text;

	out__char(out, '\n');
	if (total->sample->end_ns) {
		out__printf(out, " %.6f seconds %s", seconds(sample__duration(total->sample)),
			    total->selected && !table->run->plan->selects_process ?
				    "in the selected jobs" :
				    "elapsed");
		if (total->nr_repeats > 1)
			out__printf(out, "; mean +- standard deviation of %u runs",
				    total->nr_repeats);
		out__str(out, ".\n");
	}

	if (total->selected)
		out__str(out, " Only the selected jobs are counted.\n");
	else if (table->has_selected_rows)
		out__str(out, " The total includes every process; other jobs are unattributed.\n");
	else if (row__scope(total, table->run))
		out__str(out, " This includes every process that used the GPU.\n");
	if (table->run->setup->modelled)
		out__str(
			out,
			" These numbers come from the virtual board's model, not from hardware.\n");
	notes__write_warnings(out, table->run, total);
}

static int write_total(struct table *table, const struct row *total)
{
	int err;

	if (table->has_rows) {
		write_legend(table);
		out__str(&table->text, "\n Total:\n\n");
	}
	err = write_layout(table, total);
	write_footer(table, total);
	return err;
}

static void write_breakdown_row(struct table *table, const struct row *row)
{
	if (table->grid)
		write_grid_row(table, row);
	else
		write_block(table, row);
	table->has_rows = true;
	table->has_selected_rows |= row->selected;
	if (row->sample->kind == SAMPLE_JOB || row->sample->kind == SAMPLE_PROCESS)
		table->has_inexact_rows |= !row->sample->exact;
}

static int table__row(struct view *view, const struct row *row)
{
	struct table *table = container_of(view, struct table, view);
	int err = 0;

	if (!table->has_rows)
		write_heading(table, row);
	if (row->sample->kind == SAMPLE_TOTAL)
		err = write_total(table, row);
	else
		write_breakdown_row(table, row);

	out__bytes(table->target, table->text.data, table->text.len);
	table->text.len = 0;
	return err;
}

static int table__finish(struct view *view)
{
	struct table *table = container_of(view, struct table, view);

	out__finish(&table->text);
	free(table);
	return 0;
}

static void widen(int *width, const char *text)
{
	int len = strnlen(text, NAME_MAX_WIDTH);

	if (*width < len)
		*width = len;
}

struct view *table_view__new(const struct run *run, struct out *out)
{
	struct table *table = xcalloc(1, sizeof(*table));
	size_t grid_width = run->display->breakdown == SAMPLE_INTERVAL ? GRID_VALUE_WIDTH :
									 JOB_LABEL_WIDTH;

	*table = (struct table){
		.view = { .row = table__row, .finish = table__finish },
		.run = run,
		.target = out,
		.nr_values = run->display->nr_terms + run->display->nr_metrics,
	};
	out__init(&table->text, OUT_MEMORY);
	for (size_t i = 0; i < table->nr_values; i++) {
		widen(&table->name_width, run__name(run, i));
		widen(&table->unit_width, run__unit(run, i));
		grid_width += column_width(run, i) + 2;
	}
	/* Only a list has room for each value's spread. */
	table->grid = grid_width <= GRID_MAX_WIDTH && run->plan->nr_repeats <= 1;
	return &table->view;
}
