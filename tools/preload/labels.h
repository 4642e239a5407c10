/* SPDX-License-Identifier: GPL-2.0 */
/* Turns the markers and shaders of a decoded job into labels. */
#ifndef A4XX_PRELOAD_LABELS_H
#define A4XX_PRELOAD_LABELS_H

#include "preload/protocol.h"

/* Sets all that the stream says of the job. */
void labels__describe_job(struct submit_message *submit, const struct pm4_job *job);
/* A message with its labels and registers, and sums of 0, for the caller to free; or NULL. */
struct counts_message *labels__new_counts(const struct pm4_job *job, struct pm4_memory *memory,
					  const struct pm4_sampling *sampling);

#endif
