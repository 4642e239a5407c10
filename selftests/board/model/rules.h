/* SPDX-License-Identifier: GPL-2.0 */
#ifndef A4XX_MODEL_RULES_H
#define A4XX_MODEL_RULES_H

#include "gpu.h"

void rules_check_cpu_read(struct gpu *gpu, uint32_t reg);
void rules_check_cpu_write(struct gpu *gpu, uint32_t reg, uint32_t value);
void rules_check_stream_read(struct gpu *gpu, uint32_t reg);
/* @drawing says that an earlier draw may still be running. */
void rules_check_stream_write(struct gpu *gpu, uint32_t reg, uint32_t value, bool drawing);

#endif
