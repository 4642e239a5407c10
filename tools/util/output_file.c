// SPDX-License-Identifier: GPL-2.0
#include <fcntl.h>
#include <string.h>
#include <unistd.h>

#include "util/message.h"
#include "util/output_file.h"

int output_file__open(struct output_file *file, const char *path)
{
	int fd;

	if (!path || !strcmp(path, "-")) {
		*file = (struct output_file){ .name = path ? "stdout" : "stderr" };
		out__init(&file->out, path ? STDOUT_FILENO : STDERR_FILENO);
		return 0;
	}

	fd = open(path, O_WRONLY | O_CLOEXEC | O_CREAT | O_EXCL, 0666);
	*file = (struct output_file){ .name = path, .opened = true, .created = fd >= 0 };
	if (fd < 0 && errno == EEXIST)
		fd = open(path, O_WRONLY | O_CLOEXEC | O_CREAT, 0666);
	if (fd < 0)
		return failure("cannot write %s: %s", path, strerror(errno));

	out__init(&file->out, fd);
	return 0;
}

void output_file__begin(struct output_file *file)
{
	/* Pipes and devices cannot be truncated, and need not be. */
	if (!file->begun && file->opened && ftruncate(file->out.fd, 0) && errno != EINVAL)
		file->out.err = -errno;
	file->begun = true;
}

int output_file__close(struct output_file *file)
{
	int err;

	if (!file->begun) {
		file->out.len = 0;
		if (file->created)
			unlink(file->name);
	}

	err = out__finish(&file->out);
	if (file->opened && close(file->out.fd) && !err)
		err = -errno;
	return err ? failure("cannot write %s: %s", file->name, strerror(-err)) : 0;
}
