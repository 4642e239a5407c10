/* SPDX-License-Identifier: GPL-2.0 */
/* The buffers that hold a job's commands, as the CPU reads them. */
#ifndef A4XX_PM4_MEMORY_H
#define A4XX_PM4_MEMORY_H

#include <errno.h>

#include "pm4/packet.h"

/* In the GPU's address space. */
struct pm4_range {
	u32 address;
	u32 nr_words;
};

struct pm4_memory {
	/* NULL unless all of @range can be read. */
	const u32 *(*map)(struct pm4_memory *memory, struct pm4_range range);
};

static inline int map_buffer(struct pm4_memory *memory, struct pm4_range range, const u32 **words)
{
	if (!range.nr_words || range.nr_words > PM4_MAX_BUFFER_WORDS || range.address % 4)
		return -EPROTO;
	*words = memory->map(memory, range);
	return *words ? 0 : -EFAULT;
}

#endif
