/* SPDX-License-Identifier: GPL-2.0 */
/* Counts what the preloaded library could not do, and says why at the end of the run. */
#ifndef A4XX_SOURCE_GL_SHORTFALL_H
#define A4XX_SOURCE_GL_SHORTFALL_H

#include "preload/protocol.h"

struct shortfall {
	bool has_command;
	bool has_library;
	u64 nr_loaded;
	bool has_context;
	u64 nr_frames;

	u64 nr_without_ring;
	u64 nr_lost_messages;
	/* Jobs */
	u64 nr_undecoded;
	u64 nr_spanning;
	u64 nr_stages_only;
	u64 nr_too_big;
	u64 nr_without_memory;
	u64 nr_without_counts;
};

void shortfall__add_job(struct shortfall *shortfall, const struct submit_message *submit,
			bool has_counts);
void shortfall__warn(const struct shortfall *shortfall);

#endif
