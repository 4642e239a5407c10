// SPDX-License-Identifier: GPL-2.0
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

#include "preload/buffers.h"

/* The kernel hands out the lowest free handle, so an array has few gaps. */
struct device {
	struct device *next;
	int fd;
	struct gem *gems;
	size_t nr_gems;
};

static struct device *devices;

static struct device *find_device(int fd)
{
	struct device *device = devices;

	while (device && device->fd != fd)
		device = device->next;
	return device;
}

static struct gem *find_gem(const struct device *device, u32 handle)
{
	return device && handle < device->nr_gems && device->gems[handle].size ?
		       &device->gems[handle] :
		       NULL;
}

static struct device *add_device(int fd)
{
	struct device *device = calloc(1, sizeof(*device));

	if (device) {
		*device = (struct device){ devices, fd };
		devices = device;
	}
	return device;
}

void buffers__created(int fd, u32 handle, u64 size)
{
	struct device *device = find_device(fd) ?: add_device(fd);

	buffers__closed(fd, handle);
	if (!device || size > UINT32_MAX)
		return;

	if (handle >= device->nr_gems) {
		size_t nr = 2 * (size_t)handle + 1;
		struct gem *gems = reallocarray(device->gems, nr, sizeof(*gems));

		if (!gems)
			return;
		memset(gems + device->nr_gems, 0, (nr - device->nr_gems) * sizeof(*gems));
		device->gems = gems;
		device->nr_gems = nr;
	}
	device->gems[handle] = (struct gem){ .fd = fd, .handle = handle, .size = size };
}

void buffers__placed(int fd, u32 handle, u64 address)
{
	struct gem *gem = find_gem(find_device(fd), handle);

	if (gem && address <= UINT32_MAX)
		gem->address = address;
}

void buffers__closed(int fd, u32 handle)
{
	struct gem *gem = find_gem(find_device(fd), handle);

	if (gem) {
		gem__unmap(gem);
		*gem = (struct gem){};
	}
}

bool buffers__knows(int fd)
{
	return find_device(fd);
}

static int by_address(const void *a, const void *b)
{
	const struct gem *const *left = a, *const *right = b;

	return ((*left)->address > (*right)->address) - ((*left)->address < (*right)->address);
}

static int holds_address(const void *key, const void *item)
{
	const struct gem *gem = *(struct gem *const *)item;
	u32 address = *(const u32 *)key;

	return address < gem->address ? -1 : address - gem->address >= gem->size;
}

static const u32 *map_range(struct pm4_memory *base, struct pm4_range range)
{
	struct submit_memory *memory = container_of(base, struct submit_memory, memory);
	struct gem **found = bsearch(&range.address, memory->gems, memory->nr_gems,
				     sizeof(*memory->gems), holds_address);
	u32 offset = found ? range.address - (*found)->address : 0;

	if (!found || range.nr_words > ((*found)->size - offset) / sizeof(u32) ||
	    !gem__map(*found, PROT_READ))
		return NULL;
	return (const u32 *)(*found)->memory + offset / sizeof(u32);
}

bool submit_memory__init(struct submit_memory *memory, int fd,
			 const struct drm_msm_gem_submit *submit)
{
	const struct drm_msm_gem_submit_bo *bos = (const void *)(uintptr_t)submit->bos;
	const struct drm_msm_gem_submit_cmd *cmds = (const void *)(uintptr_t)submit->cmds;
	const struct device *device = find_device(fd);

	*memory = (struct submit_memory){
		.memory.map = map_range,
		.gems = calloc(submit->nr_bos + 1, sizeof(*memory->gems)),
		.cmds = calloc(submit->nr_cmds + 1, sizeof(*memory->cmds)),
	};
	if (!memory->gems || !memory->cmds || !bos || !cmds)
		return false;

	for (u32 i = 0; i < submit->nr_bos; i++) {
		struct gem *gem = find_gem(device, bos[i].handle);

		if (gem && gem->address)
			memory->gems[memory->nr_gems++] = gem;
	}
	qsort(memory->gems, memory->nr_gems, sizeof(*memory->gems), by_address);

	for (u32 i = 0; i < submit->nr_cmds; i++) {
		u32 index = cmds[i].submit_idx;
		const struct gem *gem = index < submit->nr_bos ?
						find_gem(device, bos[index].handle) :
						NULL;

		/* With relocations, the addresses are not in the stream yet. */
		if (!gem || !gem->address || cmds[i].type != MSM_SUBMIT_CMD_BUF ||
		    cmds[i].nr_relocs || cmds[i].submit_offset >= gem->size)
			return false;
		memory->cmds[i] = (struct pm4_range){ gem->address + cmds[i].submit_offset,
						      cmds[i].size / sizeof(u32) };
	}
	return true;
}

void submit_memory__exit(struct submit_memory *memory)
{
	free(memory->gems);
	free(memory->cmds);
}
