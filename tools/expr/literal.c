// SPDX-License-Identifier: GPL-2.0
#include <glob.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "expr/literal.h"
#include "util/file.h"
#include "util/message.h"

#define CPU_SYSFS "/sys/devices/system/cpu"
#define MIDR_VERSION 0x00f0000fULL /* the variant and the revision */

static double read_number(const char *path)
{
	char line[32];

	return file__read_line(path, line, sizeof(line)) ? NAN : strtod(line, NULL);
}

/* How many groups the CPUs form, where the topology file @list names each CPU's group. */
static double count_groups(const char *list)
{
	char *pattern = xasprintf(CPU_SYSFS "/cpu[0-9]*/topology/%s", list);
	unsigned int nr = 0;
	glob_t found;

	if (!glob(pattern, 0, NULL, &found)) {
		/* Count the CPUs that come first in their own lists. */
		for (size_t i = 0; i < found.gl_pathc; i++) {
			const char *path = found.gl_pathv[i];

			nr += read_number(path) == strtod(path + strlen(CPU_SYSFS "/cpu"), NULL);
		}
		globfree(&found);
	}
	free(pattern);
	return nr ? (double)nr : NAN;
}

/* The value of the first "@key : value" line of /proc/cpuinfo, or "". */
static const char *cpu_field(const char *key, char *line, size_t size)
{
	FILE *file = fopen("/proc/cpuinfo", "re");
	const char *value = "";

	if (!file)
		return value;
	while (!*value && fgets(line, size, file)) {
		line[strcspn(line, "\n")] = '\0';
		if (strcspn(line, "\t") == strlen(key) && !strncmp(line, key, strlen(key)) &&
		    strstr(line, ": "))
			value = strstr(line, ": ") + 2;
	}
	fclose(file);
	return value;
}

static double num_cpus(void)
{
	return sysconf(_SC_NPROCESSORS_CONF);
}

static double num_cpus_online(void)
{
	return sysconf(_SC_NPROCESSORS_ONLN);
}

static double num_cores(void)
{
	return count_groups("thread_siblings_list");
}

static double num_packages(void)
{
	return count_groups("core_siblings_list");
}

static double num_dies(void)
{
	double dies = count_groups("die_cpus_list");

	return isnan(dies) ? num_packages() : dies;
}

static double smt_on(void)
{
	return read_number(CPU_SYSFS "/smt/active") == 1;
}

/* A command's counts cover whole cores only where a core has one thread. */
static double core_wide(void)
{
	return !literal__value("smt_on", NULL);
}

static double slots_per_cycle(void)
{
	double value = NAN;
	glob_t found;

	if (!glob("/sys/bus/event_source/devices/*/caps/slots", 0, NULL, &found)) {
		value = read_number(found.gl_pathv[0]);
		globfree(&found);
	}
	return value > 0 ? value : NAN;
}

static double has_pmem(void)
{
	return !access("/sys/firmware/acpi/tables/NFIT", F_OK);
}

static double system_tsc_freq(void)
{
	char line[256];
	const char *rate = strstr(cpu_field("model name", line, sizeof(line)), "@ ");

	return rate && strstr(rate, "GHz") ? strtod(rate + 2, NULL) * 1e9 : NAN;
}

static struct literal {
	const char *name;
	double (*of_machine)(void);
	size_t in_chip; /* without @of_machine, the offset of its field */
	bool cached;
	double value;
} literals[] = {
	{ "num_sp", NULL, offsetof(struct chip, nr_sp) },
	{ "num_tp", NULL, offsetof(struct chip, nr_tp) },
	{ "num_rb", NULL, offsetof(struct chip, nr_rb) },
	{ "num_ccu", NULL, offsetof(struct chip, nr_ccu) },
	{ "bus_width", NULL, offsetof(struct chip, bytes_per_beat) },
	{ "num_cpus", num_cpus },
	{ "num_cpus_online", num_cpus_online },
	{ "num_cores", num_cores },
	{ "num_dies", num_dies },
	{ "num_packages", num_packages },
	{ "smt_on", smt_on },
	{ "core_wide", core_wide },
	{ "slots", slots_per_cycle },
	{ "has_pmem", has_pmem },
	{ "system_tsc_freq", system_tsc_freq },
};

static struct literal *find_literal(const char *name)
{
	for (size_t i = 0; i < ARRAY_SIZE(literals); i++)
		if (!strcasecmp(literals[i].name, name))
			return &literals[i];
	return NULL;
}

static void apply_override(char *setting)
{
	const char *name = strsep(&setting, "=");
	struct literal *literal = find_literal(name + (*name == '#'));
	char *end = NULL;
	double value = setting ? strtod(setting, &end) : NAN;

	if (!literal || !isfinite(value) || end == setting || *end) {
		pr_warn(LITERALS_VARIABLE ": ignoring '%s': write LITERAL=NUMBER", name);
		return;
	}
	literal->value = value;
	literal->cached = true;
}

static void apply_overrides(void)
{
	const char *variable = getenv(LITERALS_VARIABLE);
	static bool applied;
	char *settings;

	if (applied || !variable || !*variable)
		return;
	applied = true;

	settings = xstrdup(variable);
	for (char *rest = settings; rest;)
		apply_override(strsep(&rest, ","));
	free(settings);
}

bool literal__exists(const char *name)
{
	return find_literal(name);
}

double literal__value(const char *name, const struct chip *chip)
{
	struct literal *literal = find_literal(name);

	apply_overrides();
	if (!literal)
		return NAN;
	if (literal->cached)
		return literal->value;
	if (!literal->of_machine)
		return chip ? (double)*(const unsigned int *)((const char *)chip +
							      literal->in_chip) :
			      NAN;

	literal->value = literal->of_machine();
	literal->cached = true;
	return literal->value;
}

/* In perf's form: a MIDR on arm64, and "GenuineIntel-6-55-4" on x86. Empty if unknown. */
static const char *cpu_id(void)
{
	static char id[128];
	char lines[4][256];
	const char *vendor;

	if (*id || !file__read_line(CPU_SYSFS "/cpu0/regs/identification/midr_el1", id, sizeof(id)))
		return id;

	vendor = cpu_field("vendor_id", lines[0], sizeof(*lines));
	if (*vendor)
		snprintf(id, sizeof(id), "%.32s-%lu-%lX-%lX", vendor,
			 strtoul(cpu_field("cpu family", lines[1], sizeof(*lines)), NULL, 10),
			 strtoul(cpu_field("model", lines[2], sizeof(*lines)), NULL, 10),
			 strtoul(cpu_field("stepping", lines[3], sizeof(*lines)), NULL, 10));
	return id;
}

/* A MIDR also stands for the later revisions of its core. */
static bool midr_matches(u64 wanted, u64 actual)
{
	return !((wanted ^ actual) & ~MIDR_VERSION) &&
	       (actual & MIDR_VERSION) >= (wanted & MIDR_VERSION);
}

double literal__is_cpu(const char *id)
{
	const char *actual = getenv("PERF_CPUID") ?: cpu_id();
	size_t len = strlen(id);

	if (!*actual)
		return NAN;
	if (!strncmp(id, "0x", 2) && !strncmp(actual, "0x", 2))
		return midr_matches(strtoull(id, NULL, 16), strtoull(actual, NULL, 16));
	return !strncasecmp(actual, id, len) && (!actual[len] || actual[len] == '-');
}
