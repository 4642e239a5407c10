# SPDX-License-Identifier: GPL-2.0
#
# libperf: the system's if there is one, else built from the kernel source.

needs_libperf := source/live/% source/bpf/% source/system/% doctor/validate/% cmd/stat.c cmd/record.c cmd/counting.c \
		 cmd/signals.c doctor/trial.c

ifeq ($(NO_LIBPERF),)
ifneq ($(call has_package,libperf),)
have_libperf := y
flags += $(call package_flags,libperf)
libs += $(call package_libs,libperf)
else ifneq ($(wildcard $(KSRC)/tools/lib/perf/evsel.c),)
have_libperf := y
libperf := $(obj)/libperf
flags += -isystem $(KSRC)/tools/lib/perf/include
libs += $(libperf)/libperf.a $(libperf)/libapi.a

$(obj)/liba4xx-perf.a: | $(libperf)/libperf.a

# Its makefile takes CFLAGS, O and LDFLAGS for its own, so it sees none of ours.
$(libperf)/libperf.a: $(obj)/settings
	@rm -rf $(@D) && mkdir -p $(@D)
	$(call say,MAKE)env -i PATH="$$PATH" $(MAKE) -s -C $(KSRC)/tools/lib/perf OUTPUT=$(@D)/ \
		CC='$(CC)' AR='$(AR)' LD='$(CC) -nostdlib' $(if $(ARCH),ARCH=$(ARCH)) WERROR=0 \
		EXTRA_CFLAGS='-w $(CPPFLAGS) $(CFLAGS)' $@ $(@D)/libapi.a
endif
endif

ifdef have_libperf
flags += -DHAVE_LIBPERF
else
$(call notice,No libperf: building the offline subcommands only. Set KSRC to a kernel source tree.)
sources := $(filter-out $(needs_libperf),$(sources))
endif
