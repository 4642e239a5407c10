/* SPDX-License-Identifier: GPL-2.0 */
/* The GPU's blocks as the HTML report and top draw them. */
#ifndef A4XX_VIEW_PIPELINE_H
#define A4XX_VIEW_PIPELINE_H

#include "catalog/chip.h"

struct pipeline_block {
	const char *name;
	const char *role;
	u8 id;
	const char *bottleneck; /* the verdict that blames it, or NULL */
	/* The metrics for its shares, in per cent: members of GROUP_PIPELINE. */
	const char *busy;
	const char *stall;
};

/* The blocks that @chip has, in the order in which work flows, and then NULL. */
const struct pipeline_block *pipeline__block(const struct chip *chip, size_t index);

#endif
