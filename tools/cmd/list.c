// SPDX-License-Identifier: GPL-2.0
#include <string.h>
#include <unistd.h>

#include "cmd/commands.h"
#include "cmd/options.h"
#include "util/message.h"
#include "view/catalog_list.h"

static int print_list(const struct display *display, const struct catalog_query *query)
{
	struct out out;
	int err;

	out__init(&out, STDOUT_FILENO);
	catalog_list__print(&out, display, query);
	err = out__finish(&out);
	return err ? failure("cannot write the list: %s", strerror(-err)) : 0;
}

int cmd_list(int argc, char **argv)
{
	static const struct usage usage = {
		"list [FLAGS] [events|families|metrics|groups] [WORD]...",
		"Shows what the chip can count, or what matches every word. It needs no GPU.",
	};
	struct request request = {};
	struct display display = {};
	struct catalog_query query = {};
	const struct flag flags[] = {
		CHIP_FLAG(&request),
		CATALOG_FLAGS(&request),
		{ 0, "details", FLAG_BOOL, &query.details, NULL,
		  "show formulas and thresholds, as a search does" },
		{ 'j', "json", FLAG_BOOL, &query.json, NULL, "print one JSON object per line" },
		{},
	};
	int first = options__parse(argc, argv, &usage, flags);
	int err = first < 0 ? first : 0;

	if (!err) {
		query.words = argv + first;
		query.nr_words = argc - first;
		display.chip = options__offline_chip(&request);
		err = display.chip ? request__load_metrics(&request, &display) : -EINVAL;
	}
	if (!err)
		err = print_list(&display, &query);

	display__exit(&display);
	request__exit(&request);
	return status_of(err);
}
