/* SPDX-License-Identifier: GPL-2.0 */
#ifndef A4XX_MODEL_COMMANDS_H
#define A4XX_MODEL_COMMANDS_H

#include "gpu.h"

/* Does what @step does to registers and memory, once its time is over. */
void commands_execute(struct gpu *gpu, const struct step *step);

#endif
