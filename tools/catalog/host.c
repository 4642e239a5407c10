// SPDX-License-Identifier: GPL-2.0
#include <glob.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "catalog/host.h"
#include "util/file.h"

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

static struct host_fact {
	const char *name;
	double (*read)(void);
	bool is_cached;
	double value;
} facts[] = {
	{ "num_cpus", num_cpus },
	{ "num_cpus_online", num_cpus_online },
	{ "num_cores", num_cores },
	{ "num_dies", num_dies },
	{ "num_packages", num_packages },
	{ "smt_on", smt_on },
	{ "slots", slots_per_cycle },
	{ "has_pmem", has_pmem },
	{ "system_tsc_freq", system_tsc_freq },
};

static struct host_fact *find_fact(const char *name)
{
	for (size_t i = 0; i < ARRAY_SIZE(facts); i++)
		if (!strcasecmp(facts[i].name, name))
			return &facts[i];
	return NULL;
}

bool host__has_fact(const char *name)
{
	return find_fact(name);
}

double host__fact(const char *name)
{
	struct host_fact *fact = find_fact(name);

	if (!fact)
		return NAN;
	if (!fact->is_cached)
		fact->value = fact->read();
	fact->is_cached = true;
	return fact->value;
}

bool host__is_core_pmu(const char *pmu)
{
	char *path = xasprintf("/sys/bus/event_source/devices/%s/cpus", pmu);
	bool exists = *pmu && !access(path, F_OK);

	free(path);
	return exists;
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

double host__is_cpu(const char *id)
{
	const char *actual = getenv("PERF_CPUID") ?: cpu_id();
	size_t len = strlen(id);

	if (!*actual)
		return NAN;
	if (!strncmp(id, "0x", 2) && !strncmp(actual, "0x", 2))
		return midr_matches(strtoull(id, NULL, 16), strtoull(actual, NULL, 16));
	return !strncasecmp(actual, id, len) && (!actual[len] || actual[len] == '-');
}
