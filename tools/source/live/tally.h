/* SPDX-License-Identifier: GPL-2.0 */
/* What a column has counted so far. A count is the difference between two tallies. */
#ifndef A4XX_SOURCE_LIVE_TALLY_H
#define A4XX_SOURCE_LIVE_TALLY_H

#include "core/sample.h"

struct tally {
	u64 value;
	u64 enabled_ns;
	u64 running_ns;
	/* In a multiplexed run: the GPU's busy cycles, and those during this column's turns. */
	bool takes_turns;
	u64 busy;
	u64 running_busy;
};

struct count tally__since(const struct tally *now, const struct tally *before);

#endif
