// SPDX-License-Identifier: GPL-2.0
#include "dma.h"

#include "sysemu/dma.h"
#include "violation.h"

bool gpu_fetch(struct gpu *gpu, uint32_t address, uint32_t *words, size_t nr)
{
	gpu_flush_stores(gpu);
	if (dma_memory_read(gpu->dma, address, words, 4 * nr, MEMTXATTRS_UNSPECIFIED)) {
		report_violation(gpu, VIOLATION_BAD_STREAM, "no memory at %#x", address);
		return false;
	}
	while (nr--)
		le32_to_cpus(&words[nr]);
	return true;
}

/* A translation for each word would be charged to the profiler's samples as their own cost. */
void gpu_store(struct gpu *gpu, uint32_t address, uint32_t word)
{
	struct burst *burst = &gpu->burst;

	if (burst->nr == ARRAY_SIZE(burst->words) || address != burst->address + 4 * burst->nr)
		gpu_flush_stores(gpu);
	if (!burst->nr)
		burst->address = address;
	burst->words[burst->nr++] = cpu_to_le32(word);
}

void gpu_flush_stores(struct gpu *gpu)
{
	struct burst *burst = &gpu->burst;

	if (!burst->nr)
		return;
	if (burst->address % 4 || dma_memory_write(gpu->dma, burst->address, burst->words,
						   4ULL * burst->nr, MEMTXATTRS_UNSPECIFIED))
		report_violation(gpu, VIOLATION_BAD_STREAM, "cannot write %u words at %#x",
				 burst->nr, burst->address);
	burst->nr = 0;
}
