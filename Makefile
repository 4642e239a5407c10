# SPDX-License-Identifier: GPL-2.0
#
# make, make tool and make module only build. demo, the test targets, lint
# and bench also install the Debian packages that they need.

O ?= build
override O := $(abspath $(O))
KDIR ?= /lib/modules/$(shell uname -r)/build

MAKEFLAGS += --no-print-directory

all: tool $(if $(wildcard $(KDIR)/Makefile),module)
	$(if $(wildcard $(KDIR)/Makefile),,@echo 'No kernel build tree in $(KDIR): set KDIR to build the module.')

# If "sudo make install" made the man pages' directory, only root could clean it.
tool:
	@$(MAKE) -C tools O=$(O)
	@mkdir -p $(O)/man
	@touch $(O)/tools/built

# Before 6.13, Kbuild writes beside the sources, so it is given links to them.
module:
	@test -f $(KDIR)/Makefile || { \
		echo 'No kernel build tree in $(KDIR): install the headers, or set KDIR.' >&2; exit 1; }
	@mkdir -p $(O)/module/driver
	@ln -sfn $(CURDIR)/Kbuild $(CURDIR)/uapi $(O)/module/
	@ln -sf $(CURDIR)/driver/*.[ch] $(O)/module/driver/
	@$(MAKE) -C $(KDIR) M=$(O)/module modules
	@cp -p $(O)/module/a4xx_pmu.ko $(O)/

demo test test-kernels test-all soak lint:
	@selftests/scripts/$@

bench:
	@selftests/bench/run

clean:
	rm -rf $(O)

-include tools/packaging/targets.mk

# Kbuild would take our O for its own.
MAKEOVERRIDES := $(filter-out O=%,$(MAKEOVERRIDES))
unexport O

.PHONY: all tool module demo test test-kernels test-all soak lint bench clean
