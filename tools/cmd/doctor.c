// SPDX-License-Identifier: GPL-2.0
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "cmd/commands.h"
#include "cmd/options.h"
#include "cmd/signals.h"
#include "doctor/checks.h"
#include "doctor/validate.h"
#include "util/message.h"

#define DEFAULT_REPORT "a4xx-validation.txt"

#ifdef HAVE_LIBPERF
#define can_count true
#else
#define can_count false
#define count_with_signals NULL
#define try_counting(doctor) abort()
#define validate(doctor) (-EOPNOTSUPP)
#endif

struct examination {
	const char *root;
	const char *report;
	bool validate;
	bool json;
};

static void check_build(struct doctor *doctor)
{
	doctor->topic = "a4xx-perf";
	if (can_count)
		doctor__ok(doctor, "version " VERSION);
	else
		doctor__problem(doctor, "Rebuild it with KSRC set to a kernel source tree.",
				"version " VERSION " was built without libperf, and cannot count");
#ifndef HAVE_LIBBPF
	doctor__warn(doctor, "Install libbpf's headers, clang and bpftool, and rebuild it.",
		     "built without libbpf, so there is no --per-job or --per-process");
	doctor->bpf_ruled_out = true;
#endif
#ifndef HAVE_NCURSES
	doctor__warn(doctor, "Install ncurses' headers, and rebuild it.",
		     "built without ncurses, so there is no top");
#endif
}

static void check_machine(struct doctor *doctor, const struct system *system)
{
	char model[128];

	system__line(system, DEVICE_TREE "/model", model, sizeof(model));
	doctor->modelled = strstr(model, "a4xx virtual board");
	doctor->topic = "machine";
	if (*model)
		doctor__note(doctor, "%s%s", model,
			     doctor->modelled ? ": every count is modelled, not measured" : "");
}

static void check_all(struct doctor *doctor, const char *root)
{
	struct system system;
	bool has_gpu;

	system__init(&system, root ? root : "");
	check_machine(doctor, &system);
	has_gpu = check_device_tree(doctor, &system);
	check_gpu_driver(doctor, &system, has_gpu);
	check_kernel(doctor, &system);
	check_module(doctor, &system, has_gpu);
	check_permissions(doctor, &system);
	check_bpf(doctor, &system);
	system__exit(&system);

	/* A copy of another system's files says nothing of the program that runs there. */
	if (root)
		return;
	check_build(doctor);
	if (can_count && !doctor->nr[HEALTH_PROBLEM])
		try_counting(doctor);
}

static void sum_up(struct doctor *doctor, const char *preface)
{
	unsigned int problems = doctor->nr[HEALTH_PROBLEM], warnings = doctor->nr[HEALTH_WARNING];

	doctor__say(doctor, "%s%u problem%s, %u warning%s.%s", preface, problems,
		    problems == 1 ? "" : "s", warnings, warnings == 1 ? "" : "s",
		    doctor->modelled ? " The GPU is modelled: this says nothing of silicon." : "");
}

/* An earlier report may be the only record of a fault, so it is kept as FILE.old. */
static int open_report(const char *path)
{
	char *old = xasprintf("%s.old", path);
	struct stat file;
	int fd = -1;

	if (lstat(path, &file) || !S_ISREG(file.st_mode) || !file.st_size || !rename(path, old))
		fd = open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
	if (fd < 0)
		fd = failure("cannot create %s: %s", path, strerror(errno));
	free(old);
	return fd;
}

static int write_report(struct doctor *doctor, int fd, const char *path)
{
	struct out file;
	int err;

	out__init(&file, fd);
	out__bytes(&file, doctor->report.data, doctor->report.len);
	err = out__finish(&file);
	if (close(fd) && !err)
		err = -errno;
	if (err)
		return failure("cannot write %s: %s", path, strerror(-err));
	doctor__say(doctor, "The report is in %s: attach it to a bug.", path);
	return 0;
}

static int examine(struct doctor *doctor, const struct examination *exam)
{
	int fd = exam->report ? open_report(exam->report) : 0;
	int err = 0;

	if (fd < 0)
		return fd;

	check_all(doctor, exam->root);
	if (exam->validate)
		err = doctor->nr[HEALTH_PROBLEM] ? -ENODEV : validate(doctor);

	if (err == -ENODEV)
		sum_up(doctor, "Nothing was validated; mend the problems first: ");
	else
		sum_up(doctor, err ? "The validation did not finish: " : "");
	if (exam->report && write_report(doctor, fd, exam->report))
		return -EIO;
	return err || doctor->nr[HEALTH_PROBLEM] ? -EIO : 0;
}

static int check_request(struct examination *exam, const char *operand)
{
	struct stat root;

	if (operand)
		return bad_request("doctor takes no operand, such as '%s'", operand);
	if (exam->root && exam->validate)
		return bad_request("--validate needs the running system, so it takes no --root");
	if (exam->root && (stat(exam->root, &root) || !S_ISDIR(root.st_mode)))
		return bad_request("--root: %s is no directory", exam->root);
	if (exam->report && !strcmp(exam->report, "-"))
		return bad_request("-o takes a file: the findings are on stdout already");
	if (exam->validate && !can_count)
		return failure("this build has no --validate: it needs libperf");

	if (exam->validate && !exam->report)
		exam->report = DEFAULT_REPORT;
	return 0;
}

int cmd_doctor(int argc, char **argv)
{
	static const struct usage usage = {
		"doctor [--validate] [FLAGS]",
		"Checks that this board can count, and gives a remedy for each problem.",
	};
	struct examination exam = {};
	const struct flag flags[] = { { 0, "validate", FLAG_BOOL, &exam.validate, NULL,
					"also test the counters against known GLES scenes" },
				      { 'o', "output", FLAG_TEXT, &exam.report, "FILE",
					"write a report (with --validate: " DEFAULT_REPORT ")" },
				      { 'j', "json", FLAG_BOOL, &exam.json, NULL,
					"print one JSON object per finding" },
				      { 0, "root", FLAG_TEXT, &exam.root, "DIR",
					"check a copy of another system's files" },
				      {} };
	int first = options__parse(argc, argv, &usage, flags);
	int err = first < 0 ? first : check_request(&exam, argv[first]);
	struct doctor doctor;

	if (err)
		return status_of(err);

	doctor__init(&doctor, exam.json);
	doctor.count = count_with_signals;
	err = examine(&doctor, &exam);
	return status_of(doctor__exit(&doctor) ? -EIO : err);
}
