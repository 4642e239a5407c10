// SPDX-License-Identifier: GPL-2.0
#include <inttypes.h>

#include "util/base.h"
#include "util/progress.h"

#define SILENT_NS (500 * NSEC_PER_MSEC)
#define REDRAW_NS (100 * NSEC_PER_MSEC)

void progress__bytes(const char *what, u64 start_ns, u64 done, u64 total)
{
	static u64 drawn_ns;
	u64 now = now_ns();

	if (now - start_ns < SILENT_NS || now - drawn_ns < REDRAW_NS)
		return;

	drawn_ns = now;
	if (total && done <= total)
		progress__show("%3" PRIu64 "%% of %s", 100 * done / total, what);
	else
		progress__show("%" PRIu64 " MB of %s", done / 1000000, what);
}
