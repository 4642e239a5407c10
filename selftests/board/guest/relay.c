// SPDX-License-Identifier: GPL-2.0
/* usage: relay out|err. Copies stdin to the host, through the board's output device. */
#include <err.h>
#include <fcntl.h>
#include <stdint.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "../model/output.h"

int main(int argc, char **argv)
{
	volatile struct output_port *port;
	uint32_t words[OUTPUT_CHUNK / 4];
	ssize_t len;

	port = mmap(NULL, NR_OUTPUTS * sizeof(*port), PROT_WRITE, MAP_SHARED,
		    open("/dev/mem", O_RDWR | O_SYNC), OUTPUT_BASE);
	if (port == MAP_FAILED)
		err(1, "/dev/mem");
	if (argc > 1 && !strcmp(argv[1], "err"))
		port++;

	while ((len = read(STDIN_FILENO, words, sizeof(words))) > 0) {
		for (int i = 0; 4 * i < len; i++)
			port->data = words[i];
		port->send = len;
	}
	return 0;
}
