/* SPDX-License-Identifier: GPL-2.0 */
#ifndef A4XX_MODEL_COUNTERS_H
#define A4XX_MODEL_COUNTERS_H

#include "gpu.h"

struct counter_layout {
	enum model_block block;
	unsigned int index;
	uint32_t select, enable, lo, hi;
};

/* RBBM_1 stands still whatever happens, because on 32 bits drm/msm warns if it jumps. */
static inline bool is_devfreqs(const struct counter_layout *layout)
{
	return layout->lo == REG_A4XX_RBBM_PERFCTR_RBBM_1_LO;
}

void counters_index(void);
const struct counter_layout *counter_with_select(uint32_t reg);
const struct counter_layout *counter_with_value(uint32_t reg);
/* @unfinished is a step whose counts have not all arrived, or NO_STEP. */
uint32_t counters_read(struct gpu *gpu, uint32_t reg, int unfinished);
/* Follows a write to any register. */
void counters_written(struct gpu *gpu, uint32_t reg);
void counters_reconnect(struct gpu *gpu);
void counters_scramble(struct gpu *gpu);

#endif
