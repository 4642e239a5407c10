/* SPDX-License-Identifier: GPL-2.0 */
/* The library's own calls to drm/msm. */
#ifndef A4XX_PRELOAD_GEM_H
#define A4XX_PRELOAD_GEM_H

#include "preload/msm.h"
#include "preload/symbols.h"

/* A buffer that the GPU can reach. */
struct gem {
	int fd;
	u32 handle;
	u32 size;
	u32 address;
	u64 offset; /* for mmap() */
	void *memory; /* NULL until it is mapped */
};

extern void *real_ioctl;

/* The ioctl() that the program would have called. */
static inline int next_ioctl(int fd, unsigned long request, void *argument)
{
	int (*next)(int fd, unsigned long request, ...) = symbols__next(&real_ioctl, "ioctl");

	return next(fd, request, argument);
}

bool is_msm(int fd);

/* These return false if they fail. */
bool gem__create(struct gem *gem, int fd, u32 size);
bool gem__map(struct gem *gem, int protection);
/* Until the GPU has finished with it. */
bool gem__wait(const struct gem *gem, u64 timeout_ns);
/* Whether the handle is still this mapped buffer's: the program may have reopened the file. */
bool gem__is_open(const struct gem *gem);
void gem__unmap(struct gem *gem);
void gem__destroy(struct gem *gem);

#endif
