// SPDX-License-Identifier: GPL-2.0
#include "dma.h"

#include "sysemu/dma.h"
#include "violation.h"

bool gpu_fetch(struct gpu *gpu, uint32_t address, uint32_t *words, size_t nr)
{
	if (dma_memory_read(gpu->dma, address, words, 4 * nr, MEMTXATTRS_UNSPECIFIED)) {
		report_violation(gpu, VIOLATION_BAD_STREAM, "no memory at %#x", address);
		return false;
	}
	while (nr--)
		le32_to_cpus(&words[nr]);
	return true;
}

void gpu_store(struct gpu *gpu, uint32_t address, uint32_t word)
{
	if (address % 4 || stl_le_dma(gpu->dma, address, word, MEMTXATTRS_UNSPECIFIED))
		report_violation(gpu, VIOLATION_BAD_STREAM, "cannot write a word at %#x", address);
}
