/* SPDX-License-Identifier: GPL-2.0 */
#ifndef A4XX_MODEL_DECODER_H
#define A4XX_MODEL_DECODER_H

#include "gpu.h"

/* Fills gpu->job with the steps of the next job in the ring. Returns the cycles that they take. */
uint64_t decode_job(struct gpu *gpu);

#endif
