// SPDX-License-Identifier: GPL-2.0
#include <stdlib.h>

#include "view/view.h"
#include "view/warnings.h"

struct warning_view {
	struct view view;
	struct view *next;
	const struct run *run;
};

static int warning_view__row(struct view *view, const struct row *row)
{
	struct warning_view *warning = container_of(view, struct warning_view, view);

	if (row->sample->kind == SAMPLE_TOTAL)
		warnings__report(NULL, warning->run, row);
	return warning->next->row(warning->next, row);
}

static int warning_view__finish(struct view *view)
{
	struct warning_view *warning = container_of(view, struct warning_view, view);
	int err = warning->next->finish(warning->next);

	free(warning);
	return err;
}

struct view *warning_view__new(const struct run *run, struct view *next)
{
	struct warning_view *warning = xcalloc(1, sizeof(*warning));

	warning->view = (struct view){ .row = warning_view__row, .finish = warning_view__finish };
	warning->next = next;
	warning->run = run;
	return &warning->view;
}
