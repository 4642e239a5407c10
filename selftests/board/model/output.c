// SPDX-License-Identifier: GPL-2.0
/*
 * "-device a4xx-output" carries the command's stdout and stderr to QEMU's
 * descriptors 3 and 4. It needs no driver, so it works across system sleep,
 * which virtio-serial does not on every kernel.
 */
#include "qemu/osdep.h"
#include "exec/address-spaces.h"
#include "hw/qdev-core.h"

#include "output.h"

#define FIRST_DESCRIPTOR 3

static struct stream {
	uint32_t words[OUTPUT_CHUNK / 4];
	size_t nr_words;
} streams[NR_OUTPUTS];

static uint64_t output_read(void *opaque, hwaddr address, unsigned int size)
{
	return 0;
}

static void output_write(void *opaque, hwaddr address, uint64_t value, unsigned int size)
{
	unsigned int index = address / sizeof(struct output_port);
	struct stream *stream = &streams[index];

	if (address % sizeof(struct output_port) == offsetof(struct output_port, send)) {
		ssize_t len = MIN(value, 4 * stream->nr_words);

		if (qemu_write_full(FIRST_DESCRIPTOR + index, stream->words, len) != len)
			perror("a4xx-output");
		stream->nr_words = 0;
	} else if (stream->nr_words < ARRAY_SIZE(stream->words)) {
		stream->words[stream->nr_words++] = cpu_to_le32(value);
	}
}

static const MemoryRegionOps output_ops = {
	.read = output_read,
	.write = output_write,
	.endianness = DEVICE_LITTLE_ENDIAN,
};

static void output_realize(DeviceState *dev, Error **errp)
{
	static MemoryRegion mmio;

	memory_region_init_io(&mmio, OBJECT(dev), &output_ops, NULL, "a4xx-output",
			      NR_OUTPUTS * sizeof(struct output_port));
	memory_region_add_subregion(get_system_memory(), OUTPUT_BASE, &mmio);
}

static void output_class_init(ObjectClass *class, void *data)
{
	DEVICE_CLASS(class)->realize = output_realize;
}

static const TypeInfo output_types[] = { {
	.name = "a4xx-output",
	.parent = TYPE_DEVICE,
	.class_init = output_class_init,
} };

DEFINE_TYPES(output_types)
