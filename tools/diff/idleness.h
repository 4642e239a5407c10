/* SPDX-License-Identifier: GPL-2.0 */
/* Finds a run in which the GPU did nothing, as when Mesa falls back to software rendering. */
#ifndef A4XX_DIFF_IDLENESS_H
#define A4XX_DIFF_IDLENESS_H

#include "core/sample.h"

/* Starts zeroed. */
struct idleness {
	bool is_idle; /* in at least one pass */
	bool pass_has_jobs;
	const char *software_renderer;
};

/* Takes each of a file's samples. */
void idleness__watch(struct idleness *idleness, const struct plan *plan,
		     const struct sample *sample);
/* Takes the total of what is compared, which a time window may have left without jobs. */
void idleness__check_total(struct idleness *idleness, const struct plan *plan,
			   const struct sample *total);
/* Reports the cause if the run was idle, and returns -EINVAL. */
int idleness__refuse(const struct idleness *idleness, const char *file);

#endif
