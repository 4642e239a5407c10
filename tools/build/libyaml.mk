# SPDX-License-Identifier: GPL-2.0
#
# libyaml, for job files in YAML.

ifneq ($(if $(NO_LIBYAML),,$(call has_package,yaml-0.1)),)
flags += -DHAVE_LIBYAML $(call package_flags,yaml-0.1)
libs += $(call package_libs,yaml-0.1)
else
$(call notice,No libyaml: building without YAML job files.)
sources := $(filter-out request/yaml.c,$(sources))
endif
