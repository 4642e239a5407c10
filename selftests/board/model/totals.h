/* SPDX-License-Identifier: GPL-2.0 */
#ifndef A4XX_MODEL_TOTALS_H
#define A4XX_MODEL_TOTALS_H

#include "gpu.h"

/* All that @event has counted since boot, with the running step's share so far. */
uint64_t totals_now(struct gpu *gpu, enum model_event event);
/* What a draw or an injection has yet to count, if nothing waits for it: half of its amount. */
uint64_t totals_unfinished(struct gpu *gpu, int step, enum model_event event);
void totals_add_step(struct gpu *gpu, const struct step *step);
/* For time in which no step runs. */
void totals_add_cycles(struct gpu *gpu, uint64_t cycles, bool busy);

#endif
