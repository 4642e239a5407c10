/* SPDX-License-Identifier: GPL-2.0 */
#ifndef A4XX_MODEL_VIOLATION_H
#define A4XX_MODEL_VIOLATION_H

#include "gpu.h"

G_GNUC_PRINTF(3, 4)
void report_violation(struct gpu *gpu, enum violation kind, const char *fmt, ...);

#endif
