/* SPDX-License-Identifier: GPL-2.0 */
/* Follows the buffers that Mesa makes, so that a job's can be read. The caller locks. */
#ifndef A4XX_PRELOAD_BUFFERS_H
#define A4XX_PRELOAD_BUFFERS_H

#include "pm4/decoder.h"
#include "preload/gem.h"

void buffers__created(int fd, u32 handle, u64 size);
void buffers__placed(int fd, u32 handle, u64 address);
void buffers__closed(int fd, u32 handle);
/* Whether drm/msm has made a buffer through @fd. */
bool buffers__knows(int fd);

/* The memory of one submit. */
struct submit_memory {
	struct pm4_memory memory;
	struct gem **gems; /* by address */
	size_t nr_gems;
	struct pm4_range *cmds;
};

/* Returns false if the submit's cmds cannot be read. Needs submit_memory__exit() either way. */
bool submit_memory__init(struct submit_memory *memory, int fd,
			 const struct drm_msm_gem_submit *submit);
void submit_memory__exit(struct submit_memory *memory);

#endif
