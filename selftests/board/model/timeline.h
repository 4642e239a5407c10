/* SPDX-License-Identifier: GPL-2.0 */
#ifndef A4XX_MODEL_TIMELINE_H
#define A4XX_MODEL_TIMELINE_H

#include "gpu.h"

/* Brings the model up to the present. */
void timeline_advance(struct gpu *gpu);
/* Starts the next job in the ring, if the GPU is free. */
void timeline_kick(struct gpu *gpu);
/* Keeps what the job has counted so far, and forgets it. */
void timeline_abort(struct gpu *gpu);
/* The model must be up to date. */
void timeline_set_rate(struct gpu *gpu, unsigned int mhz);
struct uptime timeline_nanoseconds(const struct gpu *gpu);

#endif
