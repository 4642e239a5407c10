// SPDX-License-Identifier: GPL-2.0
#include <stdlib.h>
#include <string.h>

#include "util/wrap.h"
#include "view/findings.h"
#include "view/notes.h"

#define UNIT_WIDTH 11

struct findings_view {
	struct view view;
	const struct run *run;
	struct out *out;
	void (*write)(struct out *out, const struct run *run, const struct row *total);
};

static int findings_view__row(struct view *view, const struct row *row)
{
	struct findings_view *findings = container_of(view, struct findings_view, view);

	if (row->sample->kind == SAMPLE_TOTAL)
		findings->write(findings->out, findings->run, row);
	return findings->out->err;
}

static int findings_view__finish(struct view *view)
{
	free(container_of(view, struct findings_view, view));
	return 0;
}

struct view *findings_view__new(const struct run *run, struct out *out,
				void (*write)(struct out *out, const struct run *run,
					      const struct row *total))
{
	struct findings_view *findings = xcalloc(1, sizeof(*findings));

	*findings = (struct findings_view){ { .row = findings_view__row,
					      .finish = findings_view__finish },
					    run,
					    out,
					    write };
	return &findings->view;
}

void findings__end_value(struct out *out, const struct value *value, const struct row *row)
{
	if (value->reason) {
		out__str(out, "  ");
		out__text(out, value->reason);
		out__char(out, '\n');
		return;
	}

	if (row->nr_repeats > 1)
		out__printf(out, "  +- %.3g", value->stddev);
	if (value->flags & VALUE_IMPOSSIBLE)
		out__str(out, "  (impossible)");
	else if (value->flags & VALUE_OVER_THRESHOLD)
		out__str(out, "  (over its threshold)");
	if (value->flags & VALUE_ESTIMATED)
		out__printf(out, "  (estimated from %.1f%%)", 100 * value->running);
	if (value->flags & VALUE_SPLIT)
		out__str(out, "  (split across passes)");
	out__char(out, '\n');
}

void findings__write_value(struct out *out, const struct run *run, const struct row *row,
			   size_t index)
{
	const struct value *value = row__value(row, run, index);
	const char *unit = value->reason ? "" : run__unit(run, index);
	char text[VALUE_TEXT_SIZE];

	out__printf(out, "%12s ", value__format(value, index < run->display->nr_terms, text));
	out__text(out, unit);
	out__printf(out, "%*s ", UNIT_WIDTH - (int)strnlen(unit, UNIT_WIDTH), "");
	out__text(out, run__name(run, index));
	findings__end_value(out, value, row);
}

void findings__write_advice(struct out *out, const struct verdict *verdict)
{
	if (verdict->advice)
		out__paragraph(out, 1, "Try: %s", verdict->advice);
}
