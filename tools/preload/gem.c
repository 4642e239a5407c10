// SPDX-License-Identifier: GPL-2.0
#include <errno.h>
#include <string.h>
#include <sys/mman.h>

#include "preload/channel.h"
#include "preload/gem.h"

void *real_ioctl;

static bool ask(int fd, unsigned long request, void *argument)
{
	int result;

	do {
		result = next_ioctl(fd, request, argument);
	} while (result && (errno == EINTR || errno == EAGAIN));
	return !result;
}

bool is_msm(int fd)
{
	char name[8] = "";
	struct drm_version version = { .name = name, .name_len = sizeof(name) - 1 };

	return ask(fd, DRM_IOCTL_VERSION, &version) && !strcmp(name, "msm");
}

/* 0 if it fails, which is neither an address nor an offset. */
static u64 get_info(const struct gem *gem, u32 what)
{
	struct drm_msm_gem_info info = { .handle = gem->handle, .info = what };

	return ask(gem->fd, DRM_IOCTL_MSM_GEM_INFO, &info) ? info.value : 0;
}

static void close_handle(const struct gem *gem)
{
	struct drm_gem_close request = { .handle = gem->handle };

	ask(gem->fd, DRM_IOCTL_GEM_CLOSE, &request);
}

bool gem__create(struct gem *gem, int fd, u32 size)
{
	struct drm_msm_gem_new request = { .size = size, .flags = MSM_BO_WC };

	if (!ask(fd, DRM_IOCTL_MSM_GEM_NEW, &request))
		return false;

	*gem = (struct gem){ .fd = fd, .handle = request.handle, .size = size };
	gem->address = get_info(gem, MSM_INFO_GET_IOVA);
	if (gem->address && gem__map(gem, PROT_READ | PROT_WRITE))
		return true;
	close_handle(gem);
	return false;
}

bool gem__map(struct gem *gem, int protection)
{
	void *memory;

	if (gem->memory)
		return true;
	gem->offset = get_info(gem, MSM_INFO_GET_OFFSET);
	if (!gem->offset)
		return false;

	memory = mmap(NULL, gem->size, protection, MAP_SHARED, gem->fd, gem->offset);
	gem->memory = memory == MAP_FAILED ? NULL : memory;
	return gem->memory;
}

bool gem__wait(const struct gem *gem, u64 timeout_ns)
{
	u64 deadline = monotonic_ns() + timeout_ns;
	struct drm_msm_gem_cpu_prep request = {
		.handle = gem->handle,
		.op = MSM_PREP_READ | (timeout_ns ? 0 : MSM_PREP_NOSYNC),
		.timeout = { deadline / NSEC_PER_SEC, deadline % NSEC_PER_SEC },
	};

	return ask(gem->fd, DRM_IOCTL_MSM_GEM_CPU_PREP, &request);
}

bool gem__is_open(const struct gem *gem)
{
	return is_msm(gem->fd) && get_info(gem, MSM_INFO_GET_OFFSET) == gem->offset;
}

void gem__unmap(struct gem *gem)
{
	if (gem->memory)
		munmap(gem->memory, gem->size);
	gem->memory = NULL;
}

void gem__destroy(struct gem *gem)
{
	if (gem__is_open(gem))
		close_handle(gem);
	gem__unmap(gem);
}
