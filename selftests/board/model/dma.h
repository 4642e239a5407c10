/* SPDX-License-Identifier: GPL-2.0 */
#ifndef A4XX_MODEL_DMA_H
#define A4XX_MODEL_DMA_H

#include "gpu.h"

/* Both report a violation if the GPU may not use that address. */
bool gpu_fetch(struct gpu *gpu, uint32_t address, uint32_t *words, size_t nr);
void gpu_store(struct gpu *gpu, uint32_t address, uint32_t word);

#endif
