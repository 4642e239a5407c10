// SPDX-License-Identifier: GPL-2.0
/* A counter file, through the parser, the look-up of its names and the planner. */
#include <stdlib.h>

#include "plan/plan.h"

int LLVMFuzzerTestOneInput(const u8 *data, size_t size);

int LLVMFuzzerTestOneInput(const u8 *data, size_t size)
{
	static struct catalog *catalog;
	struct request request = { .counter_file = "input" };
	char *text = xstrndup((const char *)data, size);
	struct display display = { .chip = chip__default() };
	struct plan plan = {};

	if (!catalog)
		catalog = catalog__new(display.chip, true);
	display.catalog = catalog;

	/* Whatever resolves must also plan. */
	if (!request__parse_counters(&request, request.counter_file, text) &&
	    !request__resolve(&request, &display, NULL) &&
	    (plan__make(&plan, &display, &request) || !plan.nr_passes))
		abort();

	display.catalog = NULL;
	display__exit(&display);
	plan__exit(&plan);
	request__exit(&request);
	free(text);
	return 0;
}
