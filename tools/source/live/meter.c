// SPDX-License-Identifier: GPL-2.0
#include <sys/param.h>

#include "source/live/meter.h"

static u64 advance(u64 now, u64 before)
{
	return now > before ? now - before : 0;
}

struct count meter__since(const struct meter *now, const struct meter *before)
{
	struct count count = {
		.value = advance(now->value, before->value),
		.enabled = advance(now->enabled_ns, before->enabled_ns),
		.running = advance(now->running_ns, before->running_ns),
	};

	if (now->unknown)
		return (struct count){};

	if (now->weighed_by_work && now->busy > before->busy) {
		bool whole = count.running == count.enabled;

		count.enabled = now->busy - before->busy;
		count.running = whole ? count.enabled :
					advance(now->running_busy, before->running_busy);
	} else if (now->weighed_by_work) {
		/* An idle GPU leaves only time, in a unit that is lost when added to cycles. */
		count.enabled = howmany(count.enabled, NSEC_PER_MSEC);
		count.running = howmany(count.running, NSEC_PER_MSEC);
	}

	/* The clock of a task's event stands still while it sleeps, and nothing is missed. */
	if (!count.enabled)
		return (struct count){ count.value, 1, 1 };
	count.running = MIN(count.running, count.enabled);
	return count;
}
