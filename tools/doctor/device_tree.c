// SPDX-License-Identifier: GPL-2.0
/* Finds the GPU's node, in each of the forms that drm/msm accepts. */
#include <stdlib.h>
#include <string.h>

#include "doctor/checks.h"

#define MAX_DEPTH 6
#define PREFIX "qcom,adreno-"
#define REGISTERS "kgsl_3d0_reg_memory"
#define USE_THE_MODEL                                                                           \
	"Counting needs an Adreno 405, 420 or 430; list, plan, report and diff work anywhere. " \
	"To try the rest without one, boot the virtual board from the source tree:\n$ make demo"

/* Strings, each ended by a NUL. @data is NULL if the node has no such property. */
struct property {
	char *data;
	size_t len;
};

static struct property read_property(const struct system *system, const char *node,
				     const char *name)
{
	char *path = xasprintf(DEVICE_TREE "%s/%s", node, name);
	struct property property = {};

	property.data = system__read(system, path, &property.len);
	free(path);
	return property;
}

static bool node_lists(const struct system *system, const char *node, const char *name,
		       const char *wanted)
{
	struct property property = read_property(system, node, name);
	bool found = false;

	for (size_t at = 0; at < property.len; at += strlen(property.data + at) + 1)
		found |= !strcmp(property.data + at, wanted);
	free(property.data);
	return found;
}

static bool node_enabled(const struct system *system, const char *node)
{
	struct property status = read_property(system, node, "status");
	bool enabled = !status.data || !strcmp(status.data, "okay") || !strcmp(status.data, "ok");

	free(status.data);
	return enabled;
}

/* From a7xx on, the bytes are no longer digits. Those GPUs get 0. */
static unsigned int model_of_chip_id(u32 id)
{
	unsigned int core = id >> 24, major = id >> 16 & 0xff, minor = id >> 8 & 0xff;

	return core > 9 || major > 9 || minor > 9 ? 0 : core * 100 + major * 10 + minor;
}

/* "430.2", or a chip id in eight hex digits. */
static unsigned int model_of_compatible(const char *text)
{
	if (strspn(text, "0123456789") == 3 && text[3] == '.')
		return strtoul(text, NULL, 10);
	if (strspn(text, "0123456789abcdefABCDEF") == 8)
		return model_of_chip_id(strtoul(text, NULL, 16));
	return 0;
}

static unsigned int node_model(const struct system *system, const char *node)
{
	struct property compatible = read_property(system, node, "compatible");
	struct property chip_id = read_property(system, node, "qcom,chipid");
	const u8 *id = (const u8 *)chip_id.data;
	unsigned int model = 0;

	for (size_t at = 0; !model && at < compatible.len; at += strlen(compatible.data + at) + 1)
		if (!strncmp(compatible.data + at, PREFIX, strlen(PREFIX)))
			model = model_of_compatible(compatible.data + at + strlen(PREFIX));
	if (!model && id && chip_id.len == 4)
		model = model_of_chip_id((u32)id[0] << 24 | id[1] << 16 | id[2] << 8);

	free(compatible.data);
	free(chip_id.data);
	return model;
}

/* The path of the GPU's node below the tree's root, or NULL. An enabled node is preferred. */
static char *find_gpu_node(const struct system *system)
{
	size_t skip = strlen(system->root) + strlen(DEVICE_TREE);
	char *best = NULL;

	for (int depth = 1; depth <= MAX_DEPTH; depth++) {
		char *pattern = xasprintf(DEVICE_TREE "%.*s/compatible", 2 * depth, "/*/*/*/*/*/*");
		glob_t found;

		system__glob(system, pattern, &found);
		for (size_t i = 0; i < found.gl_pathc; i++) {
			char *node = found.gl_pathv[i] + skip;

			*strrchr(node, '/') = '\0';
			if (!node_lists(system, node, "compatible", "qcom,adreno") &&
			    !node_lists(system, node, "compatible", "qcom,kgsl-3d0"))
				continue;
			if (best && node_enabled(system, best))
				continue;
			free(best);
			best = xstrdup(node);
		}
		globfree(&found);
		free(pattern);
	}
	return best;
}

static bool check_node(struct doctor *doctor, const struct system *system, const char *node)
{
	unsigned int model = node_model(system, node), problems = doctor->nr[HEALTH_PROBLEM];

	if (model == 418)
		doctor__problem(doctor, USE_THE_MODEL,
				"%s is an Adreno 418, which mainline's drm/msm does not drive",
				node);
	else if (!model)
		doctor__problem(doctor, USE_THE_MODEL, "%s is an Adreno, but no 4xx", node);
	else if (model != 405 && model != 420 && model != 430)
		doctor__problem(doctor, USE_THE_MODEL, "%s is an Adreno %u, which is not supported",
				node, model);
	else if (!node_enabled(system, node))
		doctor__problem(
			doctor,
			"Set status = \"okay\" on that node in the board's device tree, and reboot.",
			"the Adreno %u at %s is disabled", model, node);
	else if (!node_lists(system, node, "reg-names", REGISTERS))
		doctor__problem(doctor,
				"Add reg-names = \"" REGISTERS "\" to that node, and reboot.",
				"the Adreno %u at %s does not name its registers", model, node);
	else
		doctor__ok(doctor, "Adreno %u at %s", model, node);
	return doctor->nr[HEALTH_PROBLEM] == problems;
}

bool check_device_tree(struct doctor *doctor, const struct system *system)
{
	char *node = find_gpu_node(system);
	bool usable = false;

	doctor->topic = "device tree";
	if (node)
		usable = check_node(doctor, system, node);
	else if (system__has(system, DEVICE_TREE))
		doctor__problem(
			doctor,
			"If the SoC has one, add a node as in msm8939.dtsi.\n" USE_THE_MODEL,
			"no Adreno GPU in the device tree");
	else
		doctor__problem(doctor, USE_THE_MODEL,
				"this machine has no device tree, and so no Adreno GPU");
	free(node);
	return usable;
}
