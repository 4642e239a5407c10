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
	struct run run = { .chip = chip__default() };

	if (!catalog)
		catalog = catalog__new(run.chip, true);
	run.catalog = catalog;

	/* Whatever resolves must also plan. */
	if (!request__parse_counters(&request, request.counter_file, text) &&
	    !request__resolve(&request, &run, NULL) &&
	    (plan__make(&run, &request) || !run.nr_passes))
		abort();

	run.catalog = NULL;
	run__exit(&run);
	request__exit(&request);
	free(text);
	return 0;
}
