/* SPDX-License-Identifier: GPL-2.0 */
#ifndef A4XX_MODEL_DMA_H
#define A4XX_MODEL_DMA_H

#include "gpu.h"

/* These report a violation if the GPU may not use that address. */
bool gpu_fetch(struct gpu *gpu, uint32_t address, uint32_t *words, size_t nr);
void gpu_store(struct gpu *gpu, uint32_t address, uint32_t word);
/* The CPU sees a store only after this. */
void gpu_flush_stores(struct gpu *gpu);

#endif
