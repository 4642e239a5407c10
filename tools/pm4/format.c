// SPDX-License-Identifier: GPL-2.0
#include "pm4/format.h"

#define R8G8B8A8_UNORM 0x1a

static const char *const color_formats[64] = {
	[0x01] = "A8_UNORM",
	[0x02] = "R8_UNORM",
	[0x03] = "R8_SNORM",
	[0x04] = "R8_UINT",
	[0x05] = "R8_SINT",
	[0x08] = "R4G4B4A4_UNORM",
	[0x0a] = "R5G5B5A1_UNORM",
	[0x0e] = "R5G6B5_UNORM",
	[0x0f] = "R8G8_UNORM",
	[0x10] = "R8G8_SNORM",
	[0x11] = "R8G8_UINT",
	[0x12] = "R8G8_SINT",
	[0x13] = "R16_UNORM",
	[0x14] = "R16_SNORM",
	[0x15] = "R16_FLOAT",
	[0x16] = "R16_UINT",
	[0x17] = "R16_SINT",
	[0x19] = "R8G8B8_UNORM",
	[0x1a] = "R8G8B8A8_UNORM",
	[0x1c] = "R8G8B8A8_SNORM",
	[0x1d] = "R8G8B8A8_UINT",
	[0x1e] = "R8G8B8A8_SINT",
	[0x1f] = "R10G10B10A2_UNORM",
	[0x22] = "R10G10B10A2_UINT",
	[0x27] = "R11G11B10_FLOAT",
	[0x28] = "R16G16_UNORM",
	[0x29] = "R16G16_SNORM",
	[0x2a] = "R16G16_FLOAT",
	[0x2b] = "R16G16_UINT",
	[0x2c] = "R16G16_SINT",
	[0x2d] = "R32_FLOAT",
	[0x2e] = "R32_UINT",
	[0x2f] = "R32_SINT",
	[0x34] = "R16G16B16A16_UNORM",
	[0x35] = "R16G16B16A16_SNORM",
	[0x36] = "R16G16B16A16_FLOAT",
	[0x37] = "R16G16B16A16_UINT",
	[0x38] = "R16G16B16A16_SINT",
	[0x39] = "R32G32_FLOAT",
	[0x3a] = "R32G32_UINT",
	[0x3b] = "R32G32_SINT",
	[0x3c] = "R32G32B32A32_FLOAT",
	[0x3d] = "R32G32B32A32_UINT",
	[0x3e] = "R32G32B32A32_SINT",
};

static const char *const depth_formats[4] = { "none", "Z16", "Z24S8", "Z32" };

const char *pm4_target__format(const struct pm4_target *target)
{
	const char *name = color_formats[target->color_format % ARRAY_SIZE(color_formats)];

	if (!target->color_format)
		return depth_formats[target->depth_format % ARRAY_SIZE(depth_formats)];
	if (target->color_format == R8G8B8A8_UNORM && target->srgb)
		return "R8G8B8A8_SRGB";
	return name ?: "unknown";
}
