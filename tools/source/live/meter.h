/* SPDX-License-Identifier: GPL-2.0 */
/* What a column has counted so far. A count is the difference between two meters. */
#ifndef A4XX_SOURCE_LIVE_METER_H
#define A4XX_SOURCE_LIVE_METER_H

#include "core/sample.h"

struct meter {
	u64 value;
	u64 enabled_ns;
	u64 running_ns;
	/*
	 * Most GPU events grow with work, not with time. Their weights are the GPU's busy
	 * cycles, and those during which this column was counted.
	 */
	bool weighed_by_work;
	u64 busy;
	u64 running_busy;
	bool unknown; /* the machine has no such event, which is what has_event() asks */
};

struct count meter__since(const struct meter *now, const struct meter *before);

#endif
